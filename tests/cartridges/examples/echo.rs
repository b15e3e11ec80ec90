//! Logs each frame's input, and counts its starts in save memory. L and R together
//! make it panic.
#![no_std]
#![no_main]

use axel8_sdk::input::{self, Buttons};
use axel8_sdk::{Console, Rgb, log, save, system};

axel8_sdk::entry!(main);
axel8_sdk::manifest!(
    r#"(version: 1, title: "</title></script><!--<script>alert(1)</script> &amp; {script} é", save_id: Some("</script>"))"#
);

fn main(Console { mut screen, .. }: Console) {
    save::set(0, save::get(0) + 1);
    log!("start {} {} {:?}", save::get(0), system::Parameter::read().as_str(), system::data());
    screen.set_palette(&[Rgb::hex(0x2060A0)]);
    loop {
        let (pads, pointer) = ([0, 1].map(|pad| input::pad(pad).held), input::pointer());
        assert!(!pads[0].contains(Buttons::L | Buttons::R), "both shoulders");
        let clicks = pointer.buttons.held.bits();
        log!("{} {} {} {} {clicks}", pads[0].bits(), pads[1].bits(), pointer.x, pointer.y);
        screen.present();
    }
}
