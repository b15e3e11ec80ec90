//! Tests of the test harness. They take the place of a new project's `src/tests.rs`.

use axel8_sdk::input::{self, PointerButtons};
use axel8_sdk::math::{Fixed, Vec2};
use axel8_sdk::{Buttons, Console, Rgb, clock, log, save, system, testing};
use core::hint::black_box;

axel8_sdk::tests!(a_dot);

fn a_dot(Console { mut screen, .. }: Console) {
    screen.palette_mut()[200] = Rgb::new(255, 128, 0);
    screen.set_pixel(3, 4, 200);
    testing::assert_screenshot(&mut screen, "dot");
}

mod pass {
    use super::*;

    axel8_sdk::tests!(reset, reset_again, input, late_input, cycles, a_raised_limit);
    axel8_sdk::tests!(checks_take_no_time, wrapping_on_purpose);

    fn reset(Console { mut screen, .. }: Console) {
        assert_eq!((clock::frame(), save::get(0), screen.pixel(0, 0)), (0, 0, Some(0)));
        assert!(input::pad(0).held.is_empty());
        save::set(0, 1);
        screen.clear(1);
        testing::hold(Buttons::A);
        screen.present();
        log!("chatter");
    }

    fn reset_again(console: Console) {
        reset(console);
    }

    fn input(Console { mut screen, .. }: Console) {
        testing::hold_on_pad(2, Buttons::B | Buttons::UP);
        testing::point(7, 8, PointerButtons::LEFT);
        screen.present();
        assert_eq!(input::pad(2).pressed, Buttons::B | Buttons::UP);
        let pointer = input::pointer();
        assert_eq!((pointer.x, pointer.y, pointer.buttons.held), (7, 8, PointerButtons::LEFT));
        testing::hold_on_pad(2, Buttons::B);
        screen.present();
        assert_eq!((input::pad(2).held, input::pad(2).released), (Buttons::B, Buttons::UP));
    }

    fn late_input(Console { mut screen, .. }: Console) {
        testing::hold(Buttons::A);
        while clock::frame() < 3 {}
        assert!(input::pad(0).held.is_empty());
        screen.present();
        assert!(input::pad(0).pressed(Buttons::A));
    }

    fn cycles(_: Console) {
        assert!(testing::cycles(|| ()) < 40);
        let waited = testing::cycles(|| {
            let start = clock::cycles_used();
            while clock::cycles_used() - start < 2_500_000 {}
        });
        assert!((2_500_000..2_500_100).contains(&waited), "{waited}");
    }

    /// With checks on, each picture is late by a frame or two.
    fn checks_take_no_time(Console { mut screen, .. }: Console) {
        fn is_slowly_true() -> bool {
            (0..100_000).all(|step| black_box(step) >= 0)
        }
        for picture in 1..=3 {
            let cycles = testing::cycles(|| debug_assert!(is_slowly_true()));
            assert!(cycles < 40, "{cycles}");
            debug_assert!(clock::cycles_used() > 0);
            screen.present();
            assert_eq!((clock::frame(), clock::frames_late()), (picture, 0));
        }
    }

    fn wrapping_on_purpose(_: Console) {
        let (most, step) = black_box((Fixed::MAX, Fixed::from_bits(1)));
        assert_eq!(most.wrapping_add(step), Fixed::MIN);
        assert_eq!(Fixed::MIN.wrapping_sub(step), most);
        assert_eq!(Fixed::from_int(256).wrapping_mul(Fixed::from_int(257)), Fixed::from_int(256));
        assert_eq!(Fixed::from_int(-128) * Fixed::from_int(256), Fixed::MIN);
        assert_eq!(Fixed::from_ratio(-65_536, 2), Fixed::MIN);
    }

    fn a_raised_limit(Console { mut screen, .. }: Console) {
        testing::set_cycle_limit(2_000_000_000);
        (0..1_100).for_each(|_| screen.present());
    }
}

/// These pass as they are shipped. They are in the order of their names.
mod caught {
    use super::*;

    axel8_sdk::tests!(a_byte, a_debug_assertion, fixed_division, fixed_from_int, fixed_product);
    axel8_sdk::tests!(fixed_sum, late, vectors);

    fn a_byte(_: Console) {
        black_box(black_box(0u8) - 1); // Caught: subtract with overflow
    }

    fn a_debug_assertion(_: Console) {
        debug_assert!(black_box(false), "never"); // Caught: never
    }

    fn fixed_division(_: Console) {
        black_box(black_box(Fixed::MAX) / Fixed::HALF); // Caught: divide a `Fixed` with overflow
    }

    fn fixed_from_int(_: Console) {
        black_box(Fixed::from_int(black_box(32_768))); // Caught: make a `Fixed` with overflow
    }

    fn fixed_product(_: Console) {
        let far = black_box(Fixed::from_int(200));
        black_box(far * far); // Caught: multiply a `Fixed` with overflow
    }

    fn fixed_sum(_: Console) {
        let mut sum = black_box(Fixed::MAX);
        sum += Fixed::ONE; // Caught: add to a `Fixed` with overflow
        black_box(sum);
    }

    /// It gets to its mistake only by way of the pad and an assertion about cycles.
    fn late(Console { mut screen, .. }: Console) {
        testing::hold(Buttons::LEFT);
        screen.present();
        assert!(testing::cycles(|| debug_assert!((0..99).all(|step| black_box(step) < 99))) < 40);
        let way = input::pad(0).axis(Buttons::LEFT, Buttons::RIGHT);
        black_box(i32::MIN + way); // Caught: add with overflow
    }

    fn vectors(_: Console) {
        let far = black_box(Vec2::from_ints(200, 0));
        black_box(far.dot(far)); // Caught: multiply a `Fixed` with overflow
    }
}

mod namesakes {
    use super::*;

    axel8_sdk::tests!(a_black, black_again, white);

    fn a_black(Console { mut screen, .. }: Console) {
        testing::assert_screenshot(&mut screen, "plain");
    }

    fn black_again(console: Console) {
        a_black(console);
    }

    fn white(Console { mut screen, .. }: Console) {
        screen.palette_mut()[0] = Rgb::new(255, 255, 255);
        testing::assert_screenshot(&mut screen, "plain");
    }
}

mod fail {
    use super::*;

    axel8_sdk::tests!(a_bad_name, a_panic, an_endless_loop, an_exit, endless_sleep);
    axel8_sdk::tests!(a_fault, measuring_across_pictures);

    fn a_bad_name(Console { mut screen, .. }: Console) {
        testing::assert_screenshot(&mut screen, "../outside");
    }

    fn a_fault(_: Console) {
        fn dive(depth: u32) -> u32 {
            if black_box(false) { 0 } else { dive(depth + 1) ^ *black_box(&depth) }
        }
        black_box(dive(0));
    }

    fn a_panic(_: Console) {
        log!("last words");
        panic!("on purpose");
    }

    fn an_endless_loop(_: Console) {
        testing::set_cycle_limit(3_000_000);
        loop {}
    }

    fn an_exit(_: Console) {
        system::exit(3);
    }

    fn endless_sleep(Console { mut screen, .. }: Console) {
        loop {
            screen.present();
        }
    }

    fn measuring_across_pictures(Console { mut screen, .. }: Console) {
        testing::cycles(|| screen.present());
    }
}
