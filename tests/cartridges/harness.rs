//! Tests of the test harness. They take the place of a new project's `src/tests.rs`.

use axel8_sdk::input::{self, PointerButtons};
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

    fn a_raised_limit(Console { mut screen, .. }: Console) {
        testing::set_cycle_limit(2_000_000_000);
        (0..1_100).for_each(|_| screen.present());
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
