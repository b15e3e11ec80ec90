// The tree that a flame graph draws, made from a breakdown's list of nodes.

/** @import { CallNode, Reference } from "./data" */

/**
 * A function under its callers. Its cycles are those of one picture.
 * @typedef {object} Branch
 * @property {string} name
 * @property {boolean} own
 * @property {boolean} inlined
 * @property {number} total
 * @property {number} filling
 * @property {Map<string, Branch>} children
 */

/**
 * Unless libraries are opened up, one shows only as the function that the author's code called.
 * Where it calls the author's code back, it is left out.
 * @param {Reference} costs
 * @param {boolean} opensLibraries
 * @returns {Branch}
 */
export function growTree({ call_tree: nodes, pictures, total_cycles }, opensLibraries) {
  const showsAll = opensLibraries || !nodes.some((node) => node.own);
  const leadsToOwn = findWaysToOwnCode(nodes);
  const root = { name: "", own: true, inlined: false, total: total_cycles / pictures, filling: 0, children: new Map() };
  /** The branch that takes the nodes of each depth, or none under a library. @type {(Branch | null)[]} */
  const parents = [root];
  nodes.forEach(({ depth, name, own, inlined, total, filling }, index) => {
    const parent = parents[depth] ?? null;
    const isPassedThrough = !showsAll && !own && leadsToOwn[index];
    parents[depth + 1] = parent;
    if (!parent || isPassedThrough) return;
    const branch = parent.children.get(name) ?? { name, own, inlined, total: 0, filling: 0, children: new Map() };
    parent.children.set(name, branch);
    branch.total += total / pictures;
    branch.filling += filling / pictures;
    parents[depth + 1] = showsAll || own ? branch : null;
  });
  return root;
}

/** For each node, whether the author's code lies anywhere under it. @param {CallNode[]} nodes */
function findWaysToOwnCode(nodes) {
  const found = nodes.map(() => false);
  /** @type {number[]} */
  const callers = [];
  nodes.forEach(({ depth, own }, index) => {
    callers.splice(depth);
    if (own) callers.forEach((caller) => (found[caller] = true));
    callers.push(index);
  });
  return found;
}
