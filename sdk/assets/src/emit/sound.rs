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

/// The function that reads what [`Module::notes`] writes, while the cartridge compiles. It makes few
/// calls, since the compiler allows a constant only so many.
pub(super) fn unpacker() -> TokenStream {
    quote! {
        const fn unpack_notes<const COUNT: usize>(
            bytes: &[u8],
            players: &[&'static ::axel8_sdk::sound::Instrument],
        ) -> [::axel8_sdk::sound::Note; COUNT] {
            use ::axel8_sdk::sound::{Note, Pitch};
            const fn word([a, b, c, d]: [u8; 4]) -> u32 {
                a as u32 | (b as u32) << 8 | (c as u32) << 16 | (d as u32) << 24
            }
            let records = bytes.as_chunks::<4>().0.as_chunks::<5>().0;
            let blank =
                Note { start: 0, frames: 0, pitch: Pitch(0), volume: 0, instrument: players[0] };
            let mut notes = [blank; COUNT];
            let mut index = 0;
            while index < COUNT {
                let [start, frames, pitch, [volume, ..], player] = records[index];
                notes[index] = Note {
                    start: word(start),
                    frames: word(frames),
                    pitch: Pitch(word(pitch)),
                    volume,
                    instrument: players[word(player) as usize],
                };
                index += 1;
            }
            notes
        }
    }
}

impl Module<'_> {
    pub(super) fn effect(&mut self, Effect { notes, frames }: &Effect) -> Definition {
        let notes = self.notes(notes);
        Definition {
            doc: "A sound effect.".into(),
            kind: quote!(::axel8_sdk::sound::Effect),
            value: quote!(::axel8_sdk::sound::Effect { frames: #frames, notes: #notes }),
        }
    }

    pub(super) fn music(&mut self, music: &Music) -> Definition {
        let tracks: Vec<_> = music.tracks.iter().map(|notes| self.notes(notes)).collect();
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

    /// Notes go in a file, since as expressions a long piece would add seconds to every build.
    fn notes(&mut self, notes: &[Note]) -> TokenStream {
        let mut sounds = Vec::new();
        let mut bytes = Vec::new();
        for note in notes {
            let known = sounds.iter().position(|&sound| sound == note.player.sound);
            let place = known.unwrap_or_else(|| {
                sounds.push(note.player.sound);
                sounds.len() - 1
            });
            let words =
                [note.start, note.held_for(), note.pitch.0, note.volume.into(), place as u32];
            bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
        }
        if notes.is_empty() {
            return quote!(&[]);
        }
        let count = notes.len();
        let file = self.blob(bytes);
        let players = sounds.into_iter().map(|sound| self.player(sound));
        quote!(&unpack_notes::<#count>(#file, &[#(&#players),*]))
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
