//! Tiled's layers, objects and refusals, on one small level.

use super::{Exhibit, Folder, HOLE, Pixel, assert_same, show};
use base64::prelude::*;
use flate2::read::ZlibEncoder;
use std::io::{self, Read};

/// Tile 1 plain, mirrored, upside down and transposed; then 300, nothing, 319 and 0.
const DATA: &str = "2,2147483650,1073741826,536870914,\n301,0,320,1";

const XML: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="2" tileheight="2">
 <tileset firstgid="1" source="sets/tiles.tsx"/>
 <layer id="1" name="ground" width="4" height="2"><data encoding="csv">DATA</data></layer>
 <objectgroup id="2" name="things" offsetx="10">
  <object id="1" name="Tom &amp; Jo" type="player" x="8" y="8"><point/></object>
  <object id="2" class="wasp nest" x="1" y="2" width="4" height="2" rotation="90">
   <properties>
    <property name="maxSpeed" type="float" value="1.5"/>
    <property name="type">two
lines</property>
   </properties>
  </object>
  <object id="3" template="sets/nest.tx" x="0" y="6">
   <properties><property name="maxSpeed" type="int" value="3"/></properties>
  </object>
  <object id="4" x="1" y="1"><polyline points="0,0 2.2,-3"/></object>
 </objectgroup>
</map>"##;

const JSON: &str = r##"{
 "type": "map", "orientation": "orthogonal", "infinite": false,
 "width": 4, "height": 2, "tilewidth": 2, "tileheight": 2,
 "tilesets": [{"firstgid": 1, "source": "sets\/tiles.tsx"}],
 "layers": [
  {"type": "tilelayer", "name": "ground", "visible": true, "opacity": 1, "x": 0, "y": 0, "width": 4, "height": 2, "data": [DATA]},
  {"type": "objectgroup", "name": "things", "offsetx": 10, "objects": [
   {"id": 1, "name": "Tom & Jo", "type": "player", "x": 8, "y": 8, "point": true},
   {"id": 2, "class": "wasp nest", "x": 1, "y": 2, "width": 4, "height": 2, "rotation": 90, "properties": [
    {"name": "maxSpeed", "type": "float", "value": 1.5}, {"name": "type", "type": "string", "value": "two\nlines"}]},
   {"id": 3, "template": "sets/nest.tx", "x": 0, "y": 6, "properties": [{"name": "maxSpeed", "type": "int", "value": 3}]},
   {"id": 4, "x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": 2.2, "y": -3}]}]}]
}"##;

const TILE_SET: &str = r##"<tileset name="tiles" tilewidth="2" tileheight="2" tilecount="320" columns="20">
 <image source="tiles.png" width="40" height="32"/>
 <tile id="5" type="WaspNest"><properties><property name="glow" type="color" value="#ff102030"/></properties></tile>
</tileset>"##;

const TEMPLATE: &str = r#"<template><tileset firstgid="11" source="tiles.tsx"/>
 <object name="nest" gid="2147483664" width="2" height="2">
  <properties><property name="awake" type="bool" value="true"/></properties>
 </object>
</template>"#;

const FIELDS: &str = r#"maps: {"level": (file: "level.tmx", layer: "Ground", flips: [7])},
    objects: {"things": (file: "level.tmx")}"#;

/// Tile 1 is `ab` over `cd`. Tiles 0, 300 and 319 are `x`, `y` and `z` all over.
fn color(symbol: u8) -> Pixel {
    [symbol, 0, 0, 255]
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.png("sets/tiles.png", (40, 32), |x, y| match y / 2 * 20 + x / 2 {
        1 | 7 => color(b'a' + (y % 2 * 2 + x % 2) as u8),
        0 => color(b'x'),
        300 => color(b'y'),
        319 => color(b'z'),
        _ => HOLE,
    });
    folder
        .write("sets/tiles.tsx", TILE_SET)
        .write("sets/nest.tx", TEMPLATE)
        .write("level.tmx", XML.replace("DATA", DATA));
    folder
}

pub(super) fn exhibits() -> Vec<Exhibit> {
    let folder = folder();
    folder.write("level.csv", "1,-2147483647,1073741825,536870913\n300,-1,319,0\n");
    let exported = r#"sprites: {"tiles": (file: "sets/tiles.png", size: (2, 2))},
        maps: {"level": (tiles: "tiles", file: "level.csv", flips: [7])}"#;
    let draw = r#"let mut level = LEVEL.clone();
        level.set_flipped(1, 1, 7, Flip::turned(1));
        screen.tile_map(0, 0, &LEVEL);
        screen.tile_map(0, 4, &level);
        log!("{:?} {} {}", [(1, 0), (0, 1), (1, 1)].map(|(x, y)| LEVEL.get(x, y)), LEVEL.flip(1, 0) == Flip::X, LEVEL.find(1).count());"#;
    let list = r#"for thing in THINGS {
            let axel8_sdk::MapObject { kind, id, name, x, y, width, height, angle, tile, points } = thing;
            let tile = tile.map(|(tile, flip)| (tile, flip == Flip::X));
            log!("{id} {name:?} {x} {y} {width} {height} {} {tile:?} {points:?}", angle.degrees());
            if let Kind::WaspNest { max_speed, r#type, awake, glow } = kind {
                log!("{max_speed:.1} {type:?} {awake:?} {:?}", glow.map(|color| color.blue));
            }
        }
        assert!(matches!([THINGS[0].kind, THINGS[3].kind], [Kind::Player, Kind::Other]));"#;
    vec![
        Exhibit::new("level", folder.convert(FIELDS), draw),
        Exhibit::new("exported", folder.convert(exported), draw),
        Exhibit::new("things", folder.convert(FIELDS), list),
    ]
}

#[test]
fn a_level_and_its_export_as_csv_are_the_same_map() {
    for name in ["level", "exported"] {
        let shown = show(name);
        let rows = [
            "abbacdac", "cddcabbd", "yy..zzxx", "yy..zzxx", "abbacdac", "cddcabbd", "yycazzxx",
            "yydbzzxx",
        ];
        shown.assert_looks(&rows, color);
        assert_eq!(shown.log, "[Some(1), Some(300), None] true 4\n");
    }
}

#[test]
fn objects_have_their_places_and_typed_properties_with_those_of_templates_and_tiles() {
    let expected = [
        r#"1 "Tom & Jo" 18 8 0 0 0 None []"#,
        r#"2 "" 8 3 4 2 90 None []"#,
        r#"1.5 Some("two\nlines") None None"#,
        r#"3 "nest" 10 4 2 2 0 Some((5, true)) []"#,
        r#"3.0 None Some(true) Some(48)"#,
        r#"4 "" 11 1 0 0 0 None [(11, 1), (13, -2)]"#,
    ];
    assert_eq!(show("things").log.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn json_and_other_line_ends_change_nothing() {
    let folder = folder();
    let clean = folder.convert(FIELDS);
    folder.write("LEVEL.TMJ", JSON.replace("DATA", DATA));
    assert_same(&folder.convert(&FIELDS.replace("level.tmx", "LEVEL.TMJ")), &clean);
    folder
        .write("level.tmx", format!("\u{FEFF}{}", XML.replace("DATA", DATA).replace('\n', "\r\n")));
    assert_same(&folder.convert(FIELDS), &clean);
}

#[test]
fn every_file_that_a_level_leads_to_is_an_input() {
    let folder = folder();
    let inputs = folder.convert(FIELDS).inputs;
    for name in ["level.tmx", "sets/tiles.tsx", "sets/tiles.png", "sets/nest.tx"] {
        assert!(inputs.contains(&folder.path(name)), "{name}");
    }
}

#[test]
fn what_would_look_different_or_is_too_big_is_refused() {
    let mut bomb = Vec::new();
    ZlibEncoder::new(io::repeat(0).take(1 << 20), Default::default())
        .read_to_end(&mut bomb)
        .unwrap();
    let bomb = format!(r#""base64" compression="zlib">{}"#, BASE64_STANDARD.encode(bomb));
    let picture = r#"<group name="ground"><imagelayer name="sky"/></group><layer "#;
    let far = r#"<layer name="ground" parallaxx="0.5" width="1" height="1"><data encoding="csv">1</data></layer><layer "#;
    let ground = r#"name="ground""#;
    for (file, old, new, cause) in [
        ("level.tmx", "orthogonal", "isometric", "it is isometric"),
        ("level.tmx", ground, r#"name="ground" opacity="0.5""#, "\"ground\" is partly transparent"),
        ("level.tmx", ground, r##"name="ground" tintcolor="#ff0000""##, "is tinted"),
        ("level.tmx", ground, r#"name="ground" offsety="3""#, "has an offset"),
        (
            "level.tmx",
            ground,
            r#"name="floor""#,
            r#"no layer "Ground": choose from ["floor", "things"]"#,
        ),
        ("level.tmx", "<layer ", picture, "\"ground/sky\" is a picture"),
        ("level.tmx", "<layer ", far, "differ in their parallax"),
        (
            "level.tmx",
            r#"tileheight="2""#,
            r#"tileheight="1""#,
            "not a tile of the map's 2 x 1 pixels",
        ),
        ("level.tmx", "DATA", "1,1,1,1,1,1,1,999", "tile 998 of \"tiles\", at column 3, row 1"),
        ("level.tmx", r#""csv">DATA"#, &bomb, "its size is 8 cells"),
        (
            "level.tmx",
            r#"width="4" height="2"><"#,
            r#"width="9999" height="9999"><"#,
            "over 8388608 cells",
        ),
        ("level.tmx", "<layer ", &"<group>".repeat(9999), "nests over 128 deep"),
        ("level.tmx", "</map>", "", "the file is cut short"),
        ("level.tmx", r#"type="int" value="3""#, r#"value="3""#, "give them one type"),
        ("level.tmx", "1.5", "40000", "\"maxSpeed\" is too big"),
        ("sets/tiles.tsx", "tiles.png", "lost.png", "there is no file \"lost.png\""),
        ("sets/tiles.tsx", "<image", r#"<tileoffset x="0" y="1"/><image"#, "has a drawing offset"),
        ("sets/tiles.tsx", "<image", r#"<tile id="1"><animation/></tile><image"#, "is animated"),
    ] {
        let text = if file == "level.tmx" { XML } else { TILE_SET };
        folder()
            .write(file, text.replace(old, new).replace("DATA", DATA))
            .assert_refused(FIELDS, cause);
    }
    // A layer that is only for the game's rules may look like anything.
    let faint =
        XML.replace(ground, r#"name="ground" opacity="0.5" visible="0""#).replace("DATA", DATA);
    folder().write("level.tmx", faint).convert(&FIELDS.replace("flips: [7]", "drawn: false"));
}

#[test]
fn damaged_files_never_panic() {
    for name in ["level.tmx", "sets/tiles.tsx"] {
        folder().assert_survives_damage(name, FIELDS);
    }
}
