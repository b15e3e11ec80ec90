//! How each interpreter passes in the workload and the rounds, and gets the checksum back.
#![no_std]
#![no_main]

/// AXEL-8: two words of data in, and the log out.
#[cfg(target_arch = "riscv32")]
mod axel8 {
    axel8_sdk::entry!(main);

    fn main(_: axel8_sdk::Console) {
        let word =
            |index: usize| u32::from_le_bytes(axel8_sdk::system::data().as_chunks().0[index]);
        axel8_sdk::log!("{}", axel8_workloads::run(word(0), word(1)));
    }
}

/// ckb-vm: `a0` and `a1` in, and `a1` out, at the exit call.
#[cfg(target_arch = "riscv64")]
#[unsafe(no_mangle)]
extern "C" fn _start(workload: u32, rounds: u32) -> ! {
    let checksum = axel8_workloads::run(workload, rounds);
    // SAFETY: system call 93 ends the program.
    unsafe {
        core::arch::asm!("ecall", in("a7") 93, in("a0") 0, in("a1") checksum, options(noreturn))
    }
}

/// wasmi: an exported function.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn run(workload: u32, rounds: u32) -> u32 {
    axel8_workloads::run(workload, rounds)
}

#[cfg(not(target_arch = "riscv32"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // The meter ends this.
    loop {
        core::hint::spin_loop();
    }
}
