//! Shows where the cycles of an AXEL-8 cartridge go: counts in, reports out.
//!
//! A [`Recording`] runs the machine and counts cycles by address and calling context. A [`Program`]
//! knows the names of the addresses. Together they give a [`Profile`], which is plain data, and the
//! functions in [`report`] print it. The crate opens no files.

mod analysis;
mod backtrace;
mod breakpoints;
pub mod profile;
mod program;
mod recording;
mod register_reads;
pub mod report;

pub use axel8_profiler_core::code::SourceLine;
pub use backtrace::backtrace;
pub use breakpoints::{Breakpoints, Stop, Watch};
pub use profile::Profile;
pub use program::{Program, StackFrame};
pub use recording::{NoSuchPicture, Recording};
pub use register_reads::{RegisterRead, run_to_register_read};
