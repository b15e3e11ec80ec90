//! Calling contexts: the chains of calls that led to some code.

use rustc_hash::FxHashMap;
use std::iter;

/// Calls deeper than this stay in their caller's context.
const MAX_CHAIN: usize = 100;

/// A chain of calls, by its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Context(u32);

impl Context {
    /// No calls at all.
    pub const ROOT: Self = Self(0);

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as usize
    }
}

/// Every context met so far, as a tree.
#[derive(Debug, Default)]
pub(crate) struct Contexts {
    /// For each context after the root, the one it came from and the address of the call.
    origins: Vec<(Context, u32)>,
    numbers: FxHashMap<(Context, u32), Context>,
}

impl Contexts {
    /// The context after the call at `address`.
    ///
    /// A chain holds each call once, which keeps recursion of any depth to a few contexts. Totals
    /// are still exact, as they count a function once however often it is on the stack.
    pub fn after_call(&mut self, caller: Context, address: u32) -> Context {
        if self.calls(caller).any(|call| call == address) || self.calls(caller).count() == MAX_CHAIN
        {
            return caller;
        }
        *self.numbers.entry((caller, address)).or_insert_with(|| {
            self.origins.push((caller, address));
            Context(self.origins.len() as u32)
        })
    }

    /// The addresses of the calls that led to `context`, innermost first.
    pub fn calls(&self, context: Context) -> impl Iterator<Item = u32> {
        let origin = |context: Context| Some(self.origins[context.0.checked_sub(1)? as usize]);
        iter::successors(origin(context), move |&(caller, _)| origin(caller)).map(|(_, call)| call)
    }
}
