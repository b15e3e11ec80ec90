//! The tree that flame graphs draw.

use super::names::{Frame, Names};
use crate::profile::Node;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Past this many nodes, a new callee counts as part of its caller.
const MAX_NODES: usize = 200_000;

#[derive(Debug, Default)]
struct Branch {
    parent: usize,
    function: usize,
    inlined: bool,
    self_cycles: u64,
    total: u64,
    children: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct CallTree {
    /// Parents come before their children.
    branches: Vec<Branch>,
    numbers: FxHashMap<(usize, usize), usize>,
}

impl CallTree {
    pub const ROOT: usize = 0;

    pub fn new() -> Self {
        Self { branches: vec![Branch::default()], numbers: FxHashMap::default() }
    }

    /// The node that `frames` lead to from `node`.
    pub fn descend(&mut self, mut node: usize, frames: &[Frame]) -> usize {
        for &Frame { function, inlined, .. } in frames {
            let (parent, next) = (node, self.branches.len());
            if next >= MAX_NODES && parent != Self::ROOT {
                node = self.numbers.get(&(parent, function)).copied().unwrap_or(parent);
                continue;
            }
            node = *self.numbers.entry((parent, function)).or_insert(next);
            if node == next {
                self.branches.push(Branch { parent, function, inlined, ..Branch::default() });
                self.branches[parent].children.push(node);
            }
        }
        node
    }

    pub fn add(&mut self, node: usize, cycles: u64) {
        self.branches[node].self_cycles += cycles;
        self.branches[node].total += cycles;
    }

    /// Each node, followed by its callees with the dearest first.
    pub fn into_nodes(mut self, names: &Names) -> Vec<Node> {
        for node in (1..self.branches.len()).rev() {
            let Branch { parent, total, .. } = self.branches[node];
            self.branches[parent].total += total;
        }
        let (mut nodes, mut waiting) = (Vec::new(), vec![(Self::ROOT, 0)]);
        while let Some((node, level)) = waiting.pop() {
            let mut children = std::mem::take(&mut self.branches[node].children);
            children.sort_by_key(|&child| Reverse(self.branches[child].total));
            waiting.extend(children.iter().rev().map(|&child| (child, level + 1)));
            if node != Self::ROOT {
                let Branch { function, inlined, self_cycles, total, .. } = self.branches[node];
                let name = names.functions[function].clone();
                nodes.push(Node { depth: level - 1, name, inlined, self_cycles, total });
            }
        }
        nodes
    }
}
