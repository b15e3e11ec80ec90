//! Formats that people bring and that the machine cannot use, so that each is refused by name.

use super::extension;
use crate::files::FileError;
use std::fs::File;
use std::io::Read;
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Wanted {
    Picture,
    Font,
    Sound,
}

/// What a format is called, the ends of its files' names, and bytes that lie at a place in them.
/// An ending counts only if the format has no such bytes, since files get renamed.
type Format = (&'static str, &'static [&'static str], Option<(usize, &'static [u8])>);

const PICTURES: &[Format] = &[
    ("a JPEG picture", &[], Some((0, b"\xFF\xD8\xFF"))),
    ("a GIF picture", &[], Some((0, b"GIF8"))),
    ("a BMP picture", &[], Some((0, b"BM"))),
    ("a WebP picture", &[], Some((8, b"WEBP"))),
    ("a TIFF picture", &[], Some((0, b"II*\0"))),
    ("a TIFF picture", &[], Some((0, b"MM\0*"))),
    ("a Photoshop document", &[], Some((0, b"8BPS"))),
    ("a GIMP document", &[], Some((0, b"gimp xcf"))),
    ("an SVG drawing", &["svg"], None),
    ("a paint program's own document", &["kra", "ora", "pdn", "pxo", "piskel", "pyxel"], None),
];

const FONTS: &[Format] = &[
    ("a web font", &[], Some((0, b"wOF"))),
    ("a PCF font", &[], Some((0, b"\x01fcp"))),
    ("a console font", &["psf", "psfu"], None),
    ("a BMFont or a Windows bitmap font", &["fnt", "fon"], None),
    ("a packed file", &["gz", "zip"], None),
];

const RECORDINGS: &[Format] = &[
    ("a WAV recording", &[], Some((8, b"WAVE"))),
    ("an AIFF recording", &[], Some((8, b"AIF"))),
    ("an Ogg recording", &[], Some((0, b"OggS"))),
    ("a FLAC recording", &[], Some((0, b"fLaC"))),
    ("an MP3 recording", &["mp3"], None),
    ("an AAC recording", &["m4a", "aac"], None),
];

const TRACKERS: &[Format] = &[
    ("a tracker module", &["mod", "xm", "s3m", "it", "mptm", "ftm", "fur", "dmf", "uge"], None),
    ("music for another machine's sound chip", &["nsf", "vgm", "vgz", "sid", "spc", "gbs"], None),
];

impl Wanted {
    /// Groups of formats, each with what to do instead.
    fn refusals(self) -> &'static [(&'static [Format], &'static str)] {
        match self {
            Self::Picture => &[(PICTURES, "save it as a PNG or an Aseprite file")],
            Self::Font => &[(FONTS, "use a TrueType, OpenType or BDF font, or a PNG grid")],
            Self::Sound => &[
                (
                    RECORDINGS,
                    "the machine is a synthesiser and plays no samples, so write the sound as \
                     `notes` for an instrument, or bring music as a MIDI file",
                ),
                (TRACKERS, "export it as a MIDI file, and give its tracks instruments in cart.ron"),
            ],
        }
    }
}

/// Fails if a file is in a format that is known and of no use here. It reads only the start.
pub fn refuse_foreign(path: &Path, wanted: Wanted) -> Result<(), FileError> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
    read.map_err(|error| FileError::Unreadable { name: path.display().to_string(), error })?;
    let ending = extension(path);
    let matches = |(_, endings, mark): &&Format| match *mark {
        Some((place, mark)) => start.get(place..).is_some_and(|rest| rest.starts_with(mark)),
        None => endings.contains(&&*ending),
    };
    for (formats, cure) in wanted.refusals() {
        if let Some((name, ..)) = formats.iter().find(matches) {
            return Err(FileError::invalid(path.display(), format_args!("it is {name}: {cure}")));
        }
    }
    Ok(())
}
