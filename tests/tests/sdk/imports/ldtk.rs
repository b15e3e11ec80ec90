//! LDtk's projects.

use super::{Exhibit, Folder, HOLE, Pixel, assert_same, show};
use serde_json::{Value, json};

const FIELDS: &str = r#"
    maps: {
        "look": (file: "world.ldtk", level: "Cave"),
        "walls": (file: "world.ldtk", level: "Cave", layer: "Walls", drawn: false),
    },
    objects: {"things": (file: "world.ldtk", level: "Cave")}"#;

fn color(symbol: u8) -> Pixel {
    [symbol, 0, 0, 255]
}

fn layer(name: &str, kind: &str, fields: Value) -> Value {
    let mut layer = json!({
        "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 1, "__gridSize": 2, "__opacity": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 9, "layerDefUid": 1, "visible": true,
        "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": [],
    });
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn cave() -> Value {
    let tile = |column: i32, tile: i32, flips: i32| json!({"px": [2 * column, 0], "src": [1 + 3 * tile, 1], "f": flips, "t": tile, "a": 1});
    let field =
        |name, kind, value: Value| json!({"__identifier": name, "__type": kind, "__value": value});
    let door = json!({
        "__identifier": "Locked_door", "__pivot": [0.5, 1], "iid": "d1", "px": [5, 8], "width": 2, "height": 4,
        "fieldInstances": [
            field("keys", "Int", json!(2)),
            field("item", "LocalEnum.Item", json!(null)),
            field("patrol", "Array<Point>", json!([{"cx": 1, "cy": 0}, {"cx": 2, "cy": 3}])),
        ],
    });
    json!({"identifier": "Cave", "layerInstances": [
        layer("Things", "Entities", json!({"entityInstances": [door]})),
        layer("Moss", "Tiles", json!({"gridTiles": [tile(2, 1, 1)]})),
        layer("Walls", "IntGrid", json!({
            "intGridCsv": [4, 0, 1],
            "autoLayerTiles": [tile(0, 0, 0), tile(0, 1, 0), tile(1, 0, 2), tile(2, 0, 3)],
        })),
    ]})
}

fn project(cave: Value) -> String {
    let set = json!({"uid": 9, "identifier": "Rock", "relPath": "rock.png", "tileGridSize": 2, "padding": 1, "spacing": 1, "pxWid": 7});
    json!({"defs": {"tilesets": [set]}, "levels": [{"identifier": "Sky", "layerInstances": []}, cave]}).to_string()
}

pub(super) fn folder() -> Folder {
    let folder = Folder::new();
    let rows = ["-------", "-ab-x.-", "-cd-..-", "-------"];
    folder.png("rock.png", (7, 4), |x, y| match rows[y as usize].as_bytes()[x as usize] {
        b'.' => HOLE,
        symbol => color(symbol),
    });
    folder.write("world.ldtk", project(cave()));
    folder
}

pub(super) fn exhibits() -> Vec<Exhibit> {
    let code = r#"screen.tile_map(0, 0, &LOOK);
        screen.tile_map(0, 2, &WALLS);
        log!("{:?} {:?}", [0, 1, 2].map(|x| LOOK.get(x, 0)), [0, 1, 2].map(|x| WALLS.get(x, 0)));
        LOOK.clone().set_flipped(0, 0, 1, LOOK.flip(2, 0));
        log!("{:?} {} {}", THINGS[0].kind, THINGS[0].x, THINGS[0].y);"#;
    vec![Exhibit::new("ldtk", folder().convert(FIELDS), code)]
}

#[test]
fn a_level_has_its_stacked_tiles_its_values_and_its_entities() {
    let shown = show("ldtk");
    shown.assert_looks(&["xbcddx", "cdabba"], color);
    let expected = [
        "[Some(1), Some(0), Some(1)] [Some(4), None, Some(1)]",
        "LockedDoor { item: None, keys: 2, patrol: [(2, 0), (4, 6)] } 4 4",
    ];
    assert_eq!(shown.log.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_level_in_a_file_of_its_own_is_the_same() {
    let folder = folder();
    let clean = folder.convert(FIELDS);
    let stub = json!({"identifier": "Cave", "externalRelPath": "world/Cave.ldtkl", "layerInstances": null});
    folder.write("world.ldtk", project(stub)).write("world/Cave.ldtkl", cave().to_string());
    let apart = folder.convert(FIELDS);
    assert_same(&apart, &clean);
    assert!(apart.inputs.contains(&folder.path("world/Cave.ldtkl")));
}

#[test]
fn what_would_look_different_is_refused() {
    for (old, new, cause) in [
        ("Cave", "Pit", r#"choose from ["Sky", "Pit"]"#),
        (r#""__opacity":1"#, r#""__opacity":0.5"#, "is partly transparent"),
        (r#""a":1"#, r#""a":0.5"#, "has partly transparent tiles"),
        (r#""px":[2,0]"#, r#""px":[3,0]"#, "off its grid"),
        (r#""__pxTotalOffsetX":0"#, r#""__pxTotalOffsetX":4"#, "has an offset"),
        (r#""rock.png""#, "null", "\"Rock\" has no picture"),
    ] {
        folder()
            .write("world.ldtk", project(cave()).replace(old, new))
            .assert_refused(FIELDS, cause);
    }
}

#[test]
fn damaged_files_never_panic() {
    folder().assert_survives_damage("world.ldtk", FIELDS);
}
