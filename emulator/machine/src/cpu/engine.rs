//! The choice of interpreter.

/// A way to run the CPU. All give the same results and cycle counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// One instruction at a time. It runs anywhere.
    Stepper,
    /// Handlers that jump from one to the next. It is several times as fast.
    Threaded,
}

/// This host or this build cannot run the threaded engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the threaded engine needs an optimised build for AArch64, for x86-64 with LZCNT and BMI2, \
     or for WebAssembly with tail calls"
)]
pub struct EngineUnavailable;

impl Engine {
    /// The fastest that can run here.
    pub fn fastest() -> Self {
        if const { cfg!(threaded) } && host_is_fit() { Self::Threaded } else { Self::Stepper }
    }
}

/// Whether the host has the instructions that the handlers are compiled with.
fn host_is_fit() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        let cpu = raw_cpuid::CpuId::new();
        cpu.get_extended_processor_and_feature_identifiers().is_some_and(|it| it.has_lzcnt())
            && cpu.get_extended_feature_info().is_some_and(|it| it.has_bmi2())
    }
    #[cfg(not(target_arch = "x86_64"))]
    true
}
