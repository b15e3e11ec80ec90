//! Where the linker puts statics, and what it says when they do not fit.

use crate::{log_of, scratch};
use axel8_sdk::spec::memory::PALETTE;
use axel8_tests::boot;
use std::path::PathBuf;

/// Builds a cartridge with a static of zeros and one of ones, each given as its size and its
/// alignment, and a constant. It logs where the first two lie, and where its stack does.
fn build(name: &str, [zeros, ones]: [(u32, u32); 2], constant: u32) -> Result<PathBuf, String> {
    let declare = |name, (size, alignment), value| {
        format!(
            "#[repr(align({alignment}))] struct {name}([AtomicU8; {size}]);
             static {name}_: {name} = {name}([const {{ AtomicU8::new({value}) }}; {size}]);"
        )
    };
    let main = format!(
        "#![no_std] #![no_main]
         use core::{{hint::black_box, sync::atomic::{{AtomicU8, Ordering}}}};
         {} {}
         static CONSTANT: [u8; {constant}] = [1; {constant}];
         axel8_sdk::entry!(main);
         fn main(_: axel8_sdk::Console) {{
             let local = black_box(&CONSTANT);
             for (bytes, value) in black_box([(&ZEROS_.0[..], 0), (&ONES_.0[..], 1)]) {{
                 assert!(bytes.iter().all(|byte| byte.load(Ordering::Relaxed) == value));
                 axel8_sdk::log!(\"{{}}\", bytes.as_ptr().addr());
             }}
             axel8_sdk::log!(\"{{}}\", (&raw const local).addr());
         }}",
        declare("ZEROS", zeros, 0),
        declare("ONES", ones, 1),
    );
    scratch::build(name, &main, &Default::default())
}

#[test]
fn statics_end_just_below_the_palette_at_any_alignment() {
    for statics in
        [[(3, 1), (5, 1)], [(1, 1), (9, 256)], [(70, 1024), (3, 2)], [(40_001, 4), (7, 64)]]
    {
        let log = log_of(&mut boot(&build("aligned", statics, 1).unwrap(), "", None));
        let addresses: Vec<u32> = log.lines().map(|line| line.parse().unwrap()).collect();
        let mut end = 0;
        for (address, (size, alignment)) in addresses.iter().zip(statics) {
            assert!(address % alignment == 0 && addresses[2] < *address, "{statics:?}: {log}");
            end = end.max(address + size.next_multiple_of(alignment));
        }
        let widest = statics[0].1.max(statics[1].1).max(16);
        assert!((PALETTE.start - widest + 1..=PALETTE.start).contains(&end), "{statics:?}: {log}");
    }
}

#[test]
fn a_cartridge_that_is_too_big_does_not_build() {
    for (zeros, ones, constant, memory) in [
        (45_570, 1, 1, "RAM"),
        (25_000, 25_000, 1, "RAM"),
        (1, 70_000, 1, "RAM"),
        (2_000_000, 1, 1, "RAM"),
        (1, 1, 4 << 20, "ROM"),
    ] {
        let errors = build("too-big", [(zeros, 1), (ones, 1)], constant).unwrap_err();
        assert_eq!(errors.matches("too big for").count(), 1, "{errors}");
        assert!(errors.contains(&format!("the cartridge is too big for {memory}")), "{errors}");
    }
}
