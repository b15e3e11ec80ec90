//! Calling contexts: the chains of calls that led to some code.

use crate::HashMap;
use alloc::vec::Vec;
use core::iter;
use serde::{Deserialize, Serialize};

/// Calls deeper than this stay in their caller's context.
const MAX_CHAIN: usize = 100;
/// Stands in a chain, as if it were a call, for entering a zone that only fills the time left.
const FILLING: u32 = 0;

/// A chain of calls, by its number.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Context(u32);

impl Context {
    /// No calls at all.
    pub const ROOT: Self = Self(0);

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as usize
    }
}

/// The context that another came from, and the address of the call.
type Origin = (Context, u32);

/// Every context met so far, as a tree.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Origin>", into = "Vec<Origin>")]
pub(crate) struct Contexts {
    /// For each context after the root.
    origins: Vec<Origin>,
    numbers: HashMap<Origin, Context>,
}

impl Contexts {
    /// The context after the call at `address`.
    ///
    /// A chain holds each call once, which keeps recursion of any depth to a few contexts. Totals
    /// are still exact, as they count a function once however often it is on the stack.
    pub fn after_call(&mut self, caller: Context, address: u32) -> Context {
        if self.chain(caller).any(|call| call == address) || self.chain(caller).count() == MAX_CHAIN
        {
            return caller;
        }
        *self.numbers.entry((caller, address)).or_insert_with(|| {
            self.origins.push((caller, address));
            Context(self.origins.len() as u32)
        })
    }

    /// The context for what `context` does inside a zone that only fills the time left.
    pub fn start_filling(&mut self, context: Context) -> Context {
        self.after_call(context, FILLING)
    }

    /// Undoes [`start_filling`](Self::start_filling), if that is what led to `context`.
    pub fn stop_filling(&self, context: Context) -> Context {
        match self.origin(context) {
            Some((before, FILLING)) => before,
            _ => context,
        }
    }

    pub fn is_filling(&self, context: Context) -> bool {
        self.chain(context).any(|call| call == FILLING)
    }

    /// The addresses of the calls that led to `context`, outermost first.
    pub fn calls(&self, context: Context) -> Vec<u32> {
        let mut calls: Vec<u32> = self.chain(context).filter(|&call| call != FILLING).collect();
        calls.reverse();
        calls
    }

    pub fn call_sites(&self) -> impl Iterator<Item = u32> {
        self.origins.iter().map(|&(_, call)| call).filter(|&call| call != FILLING)
    }

    fn origin(&self, context: Context) -> Option<Origin> {
        Some(self.origins[context.number().checked_sub(1)?])
    }

    fn chain(&self, context: Context) -> impl Iterator<Item = u32> {
        let origins = iter::successors(self.origin(context), |&(caller, _)| self.origin(caller));
        origins.map(|(_, call)| call)
    }
}

impl From<Vec<Origin>> for Contexts {
    fn from(origins: Vec<Origin>) -> Self {
        let numbers = origins.iter().copied().zip((1..).map(Context)).collect();
        Self { origins, numbers }
    }
}

impl From<Contexts> for Vec<Origin> {
    fn from(contexts: Contexts) -> Self {
        contexts.origins
    }
}
