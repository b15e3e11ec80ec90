//! One small font, in each format.

use super::{Exhibit, Folder, HOLE, Pixel, show};

const WHITE: Pixel = [255; 4];
/// Each is six rows: five above the baseline, and one below. All have a column of space after them.
const LETTERS: [(char, [&str; 6]); 3] = [
    ('W', ["#.......#", "#...#...#", "#...#...#", ".#.#.#.#.", "..#...#..", "........."]),
    ('j', [".#", "..", ".#", ".#", ".#", "#."]),
    ('Я', [".##", "#.#", ".##", "#.#", "#.#", "..."]),
];

fn ink(rows: [&str; 6]) -> impl Iterator<Item = (usize, usize)> {
    (0..6).flat_map(move |y| rows[y].match_indices('#').map(move |(x, _)| (x, y)))
}

pub(super) fn bdf() -> String {
    let mut text =
        "STARTFONT 2.1\nCOMMENT made up\nFONT test\nSIZE 6 75 75\nFONTBOUNDINGBOX 10 8 -1 -2\n\
        STARTPROPERTIES 4\nFONT_ASCENT 5\nFONT_DESCENT 2\nCHARSET_REGISTRY \"ISO10646\"\n\
        CHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 4\n\
        STARTCHAR unnamed\nENCODING -1 7\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\n"
            .to_owned();
    for (character, rows) in LETTERS {
        // Each has a blank column before it, to the left of the pen.
        let width = rows[0].len() + 1;
        text += &format!(
            "STARTCHAR x\nENCODING {}\nSWIDTH 500 0\nDWIDTH {width} 0\nBBX {width} 6 -1 -1\nBITMAP\n",
            character as u32
        );
        for row in rows {
            let bits: u16 = row.match_indices('#').map(|(x, _)| 0x4000 >> x).sum();
            text += &format!("{}\n", &format!("{bits:04X}")[..width.div_ceil(8) * 2]);
        }
        text += "ENDCHAR\n";
    }
    text + "ENDFONT\n"
}

/// A pixel font of 8 pixels to the em: each pixel is a square contour of 128 units.
pub(super) fn truetype() -> Vec<u8> {
    let words = |words: &[i32]| {
        words.iter().flat_map(|&word| (word as i16).to_be_bytes()).collect::<Vec<u8>>()
    };
    let mut outlines = Vec::new();
    let mut places = vec![0, 0];
    let mut metrics = vec![512, 0];
    let mut groups = Vec::new();
    for (id, (character, rows)) in (1..).zip(LETTERS) {
        let width = rows[0].len() as i32;
        let corners = |(x, y)| {
            [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(right, up)| [x as i32 + right, 4 - y as i32 + up])
        };
        let points: Vec<[i32; 2]> = ink(rows).flat_map(corners).collect();
        let count = points.len() as i32;
        outlines.extend(words(&[count / 4, 0, -128, width * 128, 640]));
        outlines.extend(words(&(3..count).step_by(4).chain([0]).collect::<Vec<_>>()));
        outlines.extend(vec![1; points.len()]);
        for axis in 0..2 {
            let mut last = 0;
            let moves = points
                .iter()
                .map(|point| 128 * (point[axis] - std::mem::replace(&mut last, point[axis])));
            outlines.extend(words(&moves.collect::<Vec<_>>()));
        }
        places.push(outlines.len() as i32 / 2);
        metrics.extend([(width + 1) * 128, 0]);
        groups.extend([0, character as i32, 0, character as i32, 0, id]);
    }
    let tables = [
        (b"cmap", words(&[&[0, 1, 3, 10, 0, 12, 12, 0, 0, 52, 0, 0, 0, 3], &groups[..]].concat())),
        (b"glyf", outlines),
        (b"head", words(&[&[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1024][..], &[0; 17]].concat())),
        (b"hhea", words(&[&[1, 0, 640, -128, 128][..], &[0; 12], &[4]].concat())),
        (b"hmtx", words(&metrics)),
        (b"loca", words(&places)),
        (b"maxp", words(&[0, 0x5000, 4])),
    ];
    let mut file = words(&[1, 0, 7, 0, 0, 0]);
    let mut place = 12 + 16 * 7;
    for (tag, table) in &tables {
        file.extend([&tag[..], &words(&[0, 0, 0, place, 0, table.len() as i32])].concat());
        place += table.len() as i32;
    }
    [file, tables.map(|(_, table)| table).concat()].concat()
}

/// Cells of 11 x 6, in which each letter starts one pixel in.
fn grid(folder: &Folder, name: &str, ink_color: Pixel, ground: Pixel) {
    folder.png(name, (33, 6), |x, y| {
        let is_ink = ink(LETTERS[x as usize / 11].1)
            .any(|at| (at.0 + 1, at.1) == (x as usize % 11, y as usize));
        if is_ink { ink_color } else { ground }
    });
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .write("a.bdf", bdf())
        .write("TYPED.BDF", bdf().replace('\n', " \r\n\r\n"))
        .write("a.ttf", truetype());
    grid(&folder, "clear.png", [9, 99, 9, 255], HOLE);
    grid(&folder, "paper.png", [0, 0, 0, 255], WHITE);
    folder
}

const FONTS: [&str; 5] = [
    r#"file: "a.bdf""#,
    r#"file: "TYPED.BDF", characters: "jWЯ""#,
    r#"file: "a.ttf", pixels: 8"#,
    r#"file: "clear.png", size: (11, 6), characters: "WjЯ""#,
    r#"file: "paper.png", size: (11, 6), characters: "Wj\nЯ""#,
];

pub(super) fn exhibits() -> Vec<Exhibit> {
    let folder = folder();
    let exhibit = |(index, font)| {
        let assets = folder
            .convert(&format!(r##"colors: {{"white": "#fff"}}, fonts: {{"font": ({font})}}"##));
        let code = r#"let end = screen.text_with(0, 0, "jWЯ\nЯj", TextStyle::new(WHITE).font(&FONT));
            log!("{end} {} {}", FONT.width("jWЯ"), FONT.line_height());"#;
        Exhibit::new(format!("font{index}"), assets, code)
    };
    FONTS.iter().enumerate().map(exhibit).collect()
}

#[test]
fn each_format_gives_the_same_letters_and_widths() {
    let line = |letters: &[usize], y: usize| {
        let row: String = letters
            .iter()
            .map(|&letter| format!("{}.", LETTERS[letter].1.get(y).unwrap_or(&"")))
            .collect();
        format!("{row:.<17}")
    };
    let rows: Vec<String> =
        (0..7).map(|y| line(&[1, 0, 2], y)).chain((0..6).map(|y| line(&[2, 1], y))).collect();
    for (index, font) in FONTS.iter().enumerate() {
        let shown = show(&format!("font{index}"));
        shown.assert_looks(&rows.iter().map(|row| &**row).collect::<Vec<_>>(), |_| WHITE);
        assert_eq!(shown.log, "7 17 7\n", "{font}");
    }
}

#[test]
fn what_would_look_different_or_is_too_big_is_refused() {
    let folder = folder();
    folder.png("shaded.png", (3, 1), |x, _| [x as u8, 0, 0, 255]);
    folder.write("koi.bdf", bdf().replace("ISO10646", "KOI8"));
    folder.write("huge.bdf", bdf().replace("BBX 10 6", "BBX 9999 9999"));
    folder.write("short.bdf", &bdf()[..300]);
    for (font, cause) in [
        (r#"file: "a.ttf""#, "as in `pixels: 8`"),
        (r#"file: "a.ttf", pixels: 8, characters: "Wxy""#, "it has no \"xy\""),
        (r#"file: "clear.png""#, "a picture needs the `size`"),
        (
            r#"file: "clear.png", size: (11, 6), characters: "abcd""#,
            "3 cells, and `characters` has 4",
        ),
        (r#"file: "shaded.png", size: (1, 1)"#, "3 colours, and a font has one"),
        (r#"file: "koi.bdf""#, "encoded as KOI8-1"),
        (r#"file: "huge.bdf""#, "the limit is 127 pixels"),
        (r#"file: "short.bdf""#, "short.bdf"),
    ] {
        folder.assert_refused(&format!(r#"fonts: {{"font": ({font})}}"#), cause);
    }
}

#[test]
fn damaged_files_never_panic() {
    folder().assert_survives_damage("a.bdf", r#"fonts: {"a": (file: "a.bdf")}"#);
    folder().assert_survives_damage(
        "a.ttf",
        r#"fonts: {"a": (file: "a.ttf", pixels: 8, characters: "WjЯ")}"#,
    );
}
