//! Draws each case in `--data` as one picture.
#![no_std]
#![no_main]

mod case;

use axel8_sdk::{Console, system};

axel8_sdk::entry!(main);

fn main(Console { mut screen, .. }: Console) {
    for words in system::data().as_chunks().0.as_chunks::<{ case::WORDS }>().0 {
        case::Case::from_words(words.map(i32::from_le_bytes)).draw(&mut screen);
        screen.present();
    }
    screen.present();
}
