//! Lists of colours.

use super::{Folder, assert_same};

const COLORS: [[u8; 3]; 3] = [[0x10, 0x10, 0x20], [0xE0, 0x40, 0x40], [0xF0, 0xF0, 0xE0]];

#[test]
fn each_format_gives_its_colours_in_order() {
    let folder = Folder::new();
    folder.png("clean.png", (3, 1), |x, _| {
        let [red, green, blue] = COLORS[x as usize];
        [red, green, blue, 255]
    });
    let clean = folder.convert(r#"palette: "clean.png""#);
    assert_eq!(clean.code.matches("Rgb :: new").count(), 3);

    let entries = COLORS.map(|color| [&color[..], &[0]].concat()).concat();
    let riff = [&b"RIFF\x1C\0\0\0PAL data\x10\0\0\0\0\x03\x03\0"[..], &entries].concat();
    let table = [COLORS.as_flattened(), &[0; 253 * 3], &[0, 3, 255, 255]].concat();
    for (name, bytes) in [
        ("lospec.hex", &b"101020\r\nE04040\r\nf0f0e0\r\n"[..]),
        ("TYPED.HEX", b"\xEF\xBB\xBF#101020 \n\n#e04040\n#F0F0E0"),
        ("gimp.gpl", b"GIMP Palette\nName: Three\nColumns: 0\n#\n 16  16  32\tInk\n224 64 64 Red: 2\n240\t240\t224\n"),
        ("jasc.pal", b"JASC-PAL\r\n0100\r\n3\r\n16 16 32\r\n224 64 64\r\n240 240 224 255\r\n"),
        ("paint.txt", b";paint.net Palette File\n;Colors: 3\nFF101020\nFFe04040\nFFf0f0e0\n"),
        ("microsoft.pal", &riff),
        ("adobe.act", &table),
    ] {
        assert_same(&folder.write(name, bytes).convert(&format!("palette: {name:?}")), &clean);
    }
}

#[test]
fn a_mistake_in_a_palette_is_placed() {
    for (name, text, cause) in [
        ("a.hex", "101020\n10102\n", "a.hex:2:1: \"10102\" is not a colour"),
        ("a.gpl", "GIMP Palette\n1 2 256\n", "a.gpl:2:1: expected red, green and blue"),
        ("a.pal", "JASC-PAL\n0100\n2\n1 2 3\n", "a.pal:3:1: expected the count of its 1 colours"),
        ("a.pal", "RIFF....PAL data", "not a whole RIFF palette"),
        ("a.hex", "\n", "it has no colours"),
        ("a.hex", &"123456\n".repeat(257), "no room"),
    ] {
        Folder::new().write(name, text).assert_refused(&format!("palette: {name:?}"), cause);
    }
}
