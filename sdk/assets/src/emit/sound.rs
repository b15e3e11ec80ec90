//! Instruments, effects and music.

use super::{Definition, Module, option};
use crate::model::sound::{Effect, Instrument, Music, Note, Sound};
use axel8_sdk::sound::{self as sdk, Wave};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub(super) fn instrument(Instrument { settings, table, wobble }: &Instrument) -> Definition {
    let sdk::Instrument { duty, volume, pan, attack, decay, sustain, release, slide, .. } =
        settings;
    let wave = wave(settings.wave);
    let table = option(table.map(|levels| quote!(&[#(#levels),*])));
    Definition {
        doc: "An instrument.".into(),
        kind: quote!(::axel8_sdk::sound::Instrument),
        value: quote!(::axel8_sdk::sound::Instrument {
            wave: #wave, table: #table, duty: #duty, volume: #volume, pan: #pan,
            attack: #attack, decay: #decay, sustain: #sustain, release: #release,
            slide: #slide, wobble: &[#(#wobble),*],
        }),
    }
}

fn wave(wave: Wave) -> TokenStream {
    let variant = format_ident!("{}", format!("{wave:?}"));
    quote!(::axel8_sdk::sound::Wave::#variant)
}

impl Module<'_> {
    pub(super) fn effect(&self, Effect { notes, frames }: &Effect) -> Definition {
        let notes = self.notes(notes);
        Definition {
            doc: "A sound effect.".into(),
            kind: quote!(::axel8_sdk::sound::Effect),
            value: quote!(::axel8_sdk::sound::Effect { frames: #frames, notes: #notes }),
        }
    }

    pub(super) fn music(&self, music: &Music) -> Definition {
        let tracks = music.tracks.iter().map(|notes| self.notes(notes));
        let frames = music.frames.round() as u32;
        let repeat_from = option(music.repeat_from.map(|frame| frame.round() as u32));
        let repeat_excess = music.repeat_excess();
        Definition {
            doc: "A piece of music.".into(),
            kind: quote!(::axel8_sdk::sound::Music),
            value: quote!(::axel8_sdk::sound::Music {
                tracks: &[#(#tracks),*], frames: #frames, repeat_from: #repeat_from,
                repeat_excess: #repeat_excess,
            }),
        }
    }

    fn notes(&self, notes: &[Note]) -> TokenStream {
        let notes = notes.iter().map(|note @ Note { start, volume, .. }| {
            let frames = note.held_for();
            let pitch = note.pitch.0;
            let instrument = self.player(note.player.sound);
            quote!(::axel8_sdk::sound::Note {
                start: #start, frames: #frames, pitch: ::axel8_sdk::sound::Pitch(#pitch),
                volume: #volume, instrument: &#instrument,
            })
        });
        quote!(&[#(#notes),*])
    }

    fn player(&self, sound: Sound) -> TokenStream {
        match sound {
            Sound::Plain(shape) => {
                let wave = wave(shape);
                quote!(const { ::axel8_sdk::sound::Instrument::new(#wave) })
            }
            Sound::Declared(id) => {
                let name = self.name(id);
                quote!(#name)
            }
        }
    }
}
