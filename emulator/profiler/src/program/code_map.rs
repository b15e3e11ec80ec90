//! Boiling the debug information down to the names and lines of the code that ran.

use super::{Paths, Program, Scope, as_written};
use axel8_profiler_core::code::{self, CodeMap, Role, SourceLine, Symbol};
use axel8_sdk::spec::memory::ROM;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Program<'_> {
    /// The map of these addresses.
    pub(crate) fn code_map(&self, addresses: BTreeSet<u32>) -> CodeMap {
        let found: Vec<Vec<Scope>> = addresses.iter().map(|&it| self.scopes(it)).collect();
        let mut builder = Builder::new(&self.paths, found.iter().flatten());
        for (address, scopes) in addresses.into_iter().zip(found) {
            let scopes = scopes.into_iter().filter_map(|scope| builder.number(scope)).collect();
            builder.map.scopes.insert(address, scopes);
        }
        let table = |(&address, symbol): (&u32, &Symbol)| {
            (address, Symbol { name: as_written(&symbol.name).into(), bytes: symbol.bytes })
        };
        builder.map.tables = self.symbols.objects.range(ROM.start..).map(table).collect();
        builder.map
    }
}

/// A function's name as the compiler gave it, its file, and whether it is inlined.
type Occurrence = (Arc<str>, Option<Arc<str>>, bool);

struct Builder<'a> {
    paths: &'a Paths,
    map: CodeMap,
    /// The file that each function is written in.
    homes: FxHashMap<Arc<str>, Arc<str>>,
    /// Macros and trait methods of the SDK have other names, and are known by these files.
    sdk_files: FxHashSet<Arc<str>>,
    /// The number and the role of each function, or none if profiles leave it out.
    occurrences: FxHashMap<Occurrence, Option<(usize, Role)>>,
    function_numbers: FxHashMap<Arc<str>, usize>,
    line_numbers: FxHashMap<(SourceLine, Option<usize>), usize>,
}

impl<'a> Builder<'a> {
    fn new<'b>(paths: &'a Paths, scopes: impl Iterator<Item = &'b Scope>) -> Self {
        let mut homes = FxHashMap::default();
        let mut sdk_files = FxHashSet::default();
        for scope in scopes.filter(|scope| scope.has_line()) {
            let Some(SourceLine { file, .. }) = &scope.line else { continue };
            if !homes.contains_key(&scope.function) {
                homes.insert(scope.function.clone(), file.clone());
                sdk_files.extend(scope.is_sdk().then(|| file.clone()));
            }
        }
        Self {
            paths,
            map: CodeMap::default(),
            homes,
            sdk_files,
            occurrences: FxHashMap::default(),
            function_numbers: FxHashMap::default(),
            line_numbers: FxHashMap::default(),
        }
    }

    fn number(&mut self, mut scope: Scope) -> Option<code::Scope> {
        // With line 0, the compiler records whichever file the instruction before was from.
        if let Some(SourceLine { file, line: 0 }) = &mut scope.line
            && let Some(home) = self.homes.get(&scope.function)
        {
            *file = home.clone();
        }
        let file = scope.line.as_ref().map(|line| line.file.clone());
        let occurrence = (scope.function.clone(), file, scope.inlined);
        let known = self.occurrences.get(&occurrence).copied();
        let (function, role) = known.unwrap_or_else(|| {
            let found = (!scope.is_part_of_caller()).then(|| self.function(&scope));
            *self.occurrences.entry(occurrence).or_insert(found)
        })?;
        let line = scope.line.map(|line| self.line(line, function));
        Some(code::Scope { function, line, inlined: scope.inlined, role })
    }

    fn function(&mut self, scope: &Scope) -> (usize, Role) {
        let name = scope.name();
        let number = *self.function_numbers.entry(name.clone()).or_insert_with(|| {
            self.map.functions.push(name);
            self.map.functions.len() - 1
        });
        let is_sdk = scope.line.as_ref().is_some_and(|line| self.sdk_files.contains(&line.file));
        let role = scope.library_role();
        // A C library that was built with the cartridge has debug information like the author's.
        let is_routine = !matches!(role, Role::Library | Role::Operator);
        (number, if scope.is_own() && !is_sdk && !is_routine { Role::Own } else { role })
    }

    /// Each function has a line 0 of its own.
    fn line(&mut self, line: SourceLine, function: usize) -> usize {
        let key = (line.clone(), (line.line == 0).then_some(function));
        *self.line_numbers.entry(key).or_insert_with(|| {
            self.map.lines.push((self.paths.shown_line(&line), function));
            self.map.lines.len() - 1
        })
    }
}
