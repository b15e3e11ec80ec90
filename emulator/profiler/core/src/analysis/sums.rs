//! Adding up the counts by function, line, class and instruction.

use super::Counted;
use crate::breakdown::{Class, Function, Instruction, Line};
use crate::code::charged_depth;
use crate::{CodeMap, HashMap};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use axel8_machine::{Tally, isa};
use core::cmp::Reverse;

/// What one function or line has cost.
#[derive(Clone, Copy, Debug, Default)]
struct Cost {
    /// In its own instructions.
    direct: u64,
    /// In them and in the libraries that it uses, or none if it is a library that others use.
    charged: u64,
    /// The part of `charged` that only filled the time left.
    filling: u64,
    total: u64,
    calls: u64,
    inlined: bool,
    own: bool,
    /// The last stack that it was found on, so that recursion counts once.
    last_stack: usize,
}

impl Cost {
    fn add_total(&mut self, stack: usize, cycles: u64) {
        if core::mem::replace(&mut self.last_stack, stack) != stack {
            self.total += cycles;
        }
    }

    fn charge(&mut self, cycles: u64, is_filling: bool) {
        self.charged += cycles;
        self.filling += if is_filling { cycles } else { 0 };
    }
}

pub(super) struct Sums<'a> {
    map: &'a CodeMap,
    stacks: usize,
    /// By the map's numbers.
    functions: Vec<Cost>,
    lines: Vec<Cost>,
    /// What each line has been charged for each library function that it uses.
    library_use: HashMap<(usize, usize), u64>,
    classes: BTreeMap<&'static str, Tally>,
    instructions: HashMap<u32, Tally>,
}

impl<'a> Sums<'a> {
    pub fn new(map: &'a CodeMap) -> Self {
        Self {
            map,
            stacks: 0,
            functions: vec![Cost::default(); map.functions.len()],
            lines: vec![Cost::default(); map.lines.len()],
            library_use: HashMap::default(),
            classes: BTreeMap::new(),
            instructions: HashMap::default(),
        }
    }

    pub fn add(&mut self, counted: &Counted) {
        let &Counted { stack, tally, is_filling, .. } = counted;
        let cycles = tally.cycles();
        let charged = charged_depth(stack);
        self.stacks += 1;
        for (depth, scope) in stack.iter().enumerate() {
            let function = &mut self.functions[scope.function];
            function.inlined |= scope.inlined;
            let line = scope.line.map(|line| &mut self.lines[line]);
            for cost in [function].into_iter().chain(line) {
                cost.own |= scope.is_own();
                cost.add_total(self.stacks, cycles);
                if depth == charged {
                    cost.charge(cycles, is_filling);
                }
                if depth + 1 == stack.len() {
                    cost.direct += cycles;
                }
            }
        }
        if let Some((line, library)) = stack[charged].line.zip(stack.get(charged + 1)) {
            *self.library_use.entry((line, library.function)).or_default() += cycles;
        }
        *self.classes.entry(class_name(counted.instruction.operation.class())).or_default() +=
            tally;
        *self.instructions.entry(counted.address).or_default() += tally;
    }

    pub fn add_calls(&mut self, target: u32, calls: u64) {
        if let Some(callee) = self.map.scopes_at(target).first() {
            self.functions[callee.function].calls += calls;
        }
    }

    pub fn functions(&self) -> Vec<Function> {
        let function = |(number, cost): (usize, &Cost)| Function {
            name: self.map.functions[number].clone(),
            self_cycles: cost.direct,
            total: cost.total,
            calls: cost.calls,
            inlined: cost.inlined,
            own: cost.own,
            charged: cost.charged,
            filling: cost.filling,
        };
        let mut functions: Vec<Function> = used(&self.functions).map(function).collect();
        functions.sort_by_key(|function| Reverse((function.self_cycles, function.total)));
        functions
    }

    pub fn lines(&self) -> Vec<Line> {
        let uses = self.library_use.iter();
        let main_uses = uses.filter(|&(&(line, _), &cycles)| 2 * cycles > self.lines[line].charged);
        let callees: HashMap<usize, usize> = main_uses.map(|(&pair, _)| pair).collect();
        let line = |(number, cost): (usize, &Cost)| {
            let (source, function) = &self.map.lines[number];
            Line {
                source: source.clone(),
                function: self.map.functions[*function].clone(),
                self_cycles: cost.charged,
                total: cost.total,
                own: cost.own,
                direct: cost.direct,
                filling: cost.filling,
                callee: callees.get(&number).map(|&callee| self.map.functions[callee].clone()),
            }
        };
        let mut lines: Vec<Line> = used(&self.lines).map(line).collect();
        lines.sort_by_key(|line| Reverse((line.self_cycles, line.total)));
        lines
    }

    pub fn classes(&self) -> Vec<Class> {
        let class = |(&name, tally): (_, &Tally)| Class {
            name,
            runs: tally.runs,
            cycles: tally.cycles(),
            by_width: tally.by_width,
        };
        let mut classes: Vec<Class> = self.classes.iter().map(class).collect();
        classes.sort_by_key(|class| Reverse(class.cycles));
        classes
    }

    pub fn instructions(&self) -> Vec<Instruction> {
        let instruction = |(&address, tally): (_, &Tally)| Instruction {
            address,
            runs: tally.runs,
            cycles: tally.cycles(),
        };
        let mut instructions: Vec<_> = self.instructions.iter().map(instruction).collect();
        instructions.sort_unstable_by_key(|it| (Reverse(it.cycles), it.address));
        instructions
    }
}

fn used(costs: &[Cost]) -> impl Iterator<Item = (usize, &Cost)> {
    costs.iter().enumerate().filter(|(_, cost)| cost.total + cost.calls > 0)
}

fn class_name(class: isa::Class) -> &'static str {
    match class {
        isa::Class::Arithmetic => "add, compare",
        isa::Class::Logic | isa::Class::BitCount => "logic, shift",
        isa::Class::Multiply => "multiply",
        isa::Class::Divide => "divide",
        isa::Class::Load(_) => "load",
        isa::Class::Store(_) => "store",
        isa::Class::Branch => "branch",
        isa::Class::Jump => "jump, call",
        isa::Class::Fence | isa::Class::Trap => "fence",
    }
}
