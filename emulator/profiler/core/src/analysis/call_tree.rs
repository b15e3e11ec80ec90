//! The tree that flame graphs draw.

use crate::breakdown::Node;
use crate::code::Scope;
use crate::{CodeMap, HashMap};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

/// Past this many nodes, a new callee counts as part of its caller.
const MAX_NODES: usize = 200_000;

#[derive(Debug, Default)]
struct Branch {
    parent: usize,
    function: usize,
    inlined: bool,
    own: bool,
    self_cycles: u64,
    total: u64,
    filling: u64,
    children: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct CallTree {
    /// Parents come before their children.
    branches: Vec<Branch>,
    numbers: HashMap<(usize, usize), usize>,
}

impl CallTree {
    pub const ROOT: usize = 0;

    pub fn new() -> Self {
        Self { branches: vec![Branch::default()], numbers: HashMap::default() }
    }

    /// The node that `scopes` lead to from `node`.
    pub fn descend(&mut self, mut node: usize, scopes: &[Scope]) -> usize {
        for scope @ &Scope { function, inlined, .. } in scopes {
            let parent = node;
            let next = self.branches.len();
            if next >= MAX_NODES && parent != Self::ROOT {
                node = self.numbers.get(&(parent, function)).copied().unwrap_or(parent);
                continue;
            }
            node = *self.numbers.entry((parent, function)).or_insert(next);
            if node == next {
                let own = scope.is_own();
                self.branches.push(Branch { parent, function, inlined, own, ..Branch::default() });
                self.branches[parent].children.push(node);
            }
        }
        node
    }

    pub fn add(&mut self, node: usize, cycles: u64, is_filling: bool) {
        self.branches[node].self_cycles += cycles;
        self.branches[node].total += cycles;
        self.branches[node].filling += if is_filling { cycles } else { 0 };
    }

    /// Each node, followed by its callees with the dearest first.
    pub fn into_nodes(mut self, map: &CodeMap) -> Vec<Node> {
        for node in (1..self.branches.len()).rev() {
            let Branch { parent, total, filling, .. } = self.branches[node];
            self.branches[parent].total += total;
            self.branches[parent].filling += filling;
        }
        let mut nodes = Vec::new();
        let mut waiting = vec![(Self::ROOT, 0)];
        while let Some((node, level)) = waiting.pop() {
            let mut children = core::mem::take(&mut self.branches[node].children);
            children.sort_by_key(|&child| Reverse(self.branches[child].total));
            waiting.extend(children.iter().rev().map(|&child| (child, level + 1)));
            if node != Self::ROOT {
                let Branch { function, inlined, self_cycles, total, own, filling, .. } =
                    self.branches[node];
                let name = map.functions[function].clone();
                nodes.push(Node {
                    depth: level - 1,
                    name,
                    inlined,
                    self_cycles,
                    total,
                    own,
                    filling,
                });
            }
        }
        nodes
    }
}
