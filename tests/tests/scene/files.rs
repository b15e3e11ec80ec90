//! Model files: one shape gives one model in every format, and a bad file gives its cause.

use crate::shapes::{self, Face, PAINTS, block, obj, y_up};
use crate::stage::{convert, own_colors};
use axel8_assets::Conversion;
use base64::Engine;
use serde_json::{Value, json};

fn model(name: &str, bytes: &[u8], fields: &str) -> Result<Conversion, String> {
    let fields = format!("kept_colors: 64, models: {{ \"thing\": (file: {name:?}, {fields}) }}");
    convert(&fields, &[(name, bytes)]).map_err(|error| error.to_string())
}

/// What a stored model without parts shows, as its layout is documented: for each face of the finest
/// level, its brightest colour and its corners in 16ths of a cell.
fn stored_faces(conversion: &Conversion) -> Vec<([u8; 3], Vec<[i32; 3]>)> {
    let bytes = &conversion.blobs.last().unwrap().1[..];
    let word =
        |bytes: &[u8], at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let shadow = &bytes[9 + 16 * 8..];
    let body = &shadow[11 + word(shadow, 9)..];
    let mut level = &body[11..];
    while level[0] != 0 {
        level = &level[4 + 3 * usize::from(level[1]) + 16 * word(level, 2)..];
    }
    let corner = |number: &u8| {
        [0, 1, 2].map(|axis| {
            let offset = f64::from(level[4 + 3 * usize::from(*number) + axis] as i8)
                * word(bytes, 0) as f64
                / 128.0;
            ((f64::from(word(body, 2 * axis) as i16) + offset) / 16.0).round() as i32
        })
    };
    let records = level[4 + 3 * usize::from(level[1])..].chunks(16).take(word(level, 2));
    let mut faces = Vec::new();
    for face in records.filter(|record| record[5] > 0) {
        let mut corners: Vec<_> = face[6..][..face[5].into()].iter().map(corner).collect();
        corners.sort();
        let brightest = bytes[9 + usize::from(face[4]) + 3];
        faces.push((own_colors(conversion)[usize::from(brightest)], corners));
    }
    faces.sort();
    faces
}

fn expected(faces: &[Face]) -> Vec<([u8; 3], Vec<[i32; 3]>)> {
    let face = |face: &Face| {
        let mut corners: Vec<_> =
            face.corners.iter().map(|corner| corner.map(|part| (part * 16.0) as i32)).collect();
        corners.sort();
        (PAINTS[face.paint], corners)
    };
    let mut faces: Vec<_> = faces.iter().map(face).collect();
    faces.sort();
    faces
}

/// A box with a different paint on each side, off its origin, so that any wrong axis shows.
fn lopsided() -> Vec<Face> {
    block("box", [-0.5, -1.0, 0.0], [1.5, 2.0, 0.5], 0)
}

/// A glTF document with a primitive for each face, in a node within a node, and its buffer.
fn gltf(faces: &[Face]) -> (Value, Vec<u8>) {
    // The outer node moves it by 1 along x, and the inner one doubles it and turns it a quarter round y.
    let local = |place| {
        let [x, y, z] = y_up(place);
        [-z / 2.0, y / 2.0, (x - 1.0) / 2.0].map(|part| part as f32)
    };
    let buffer: Vec<u8> = faces
        .iter()
        .flat_map(|face| &face.corners)
        .flat_map(|&corner| local(corner))
        .flat_map(f32::to_le_bytes)
        .collect();
    let each = |entry: &dyn Fn(usize) -> Value| (0..faces.len()).map(entry).collect::<Vec<_>>();
    let material = |paint: &[u8; 3]| json!({ "pbrMetallicRoughness": { "baseColorFactor": [paint[0] / 255, paint[1] / 255, paint[2] / 255, 1] } });
    let half = 0.5_f64.sqrt();
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "translation": [1, 0, 0], "children": [1] },
            { "name": "box", "mesh": 0, "scale": [2, 2, 2], "rotation": [0, half, 0, half] },
        ],
        "meshes": [{ "primitives": each(&|face| json!({ "attributes": { "POSITION": face }, "material": faces[face].paint, "mode": 6 })) }],
        "materials": PAINTS.iter().map(material).collect::<Vec<_>>(),
        "accessors": each(&|face| json!({ "bufferView": 0, "byteOffset": 48 * face, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-9, -9, -9], "max": [9, 9, 9] })),
        "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
        "buffers": [{ "byteLength": buffer.len() }],
    });
    (document, buffer)
}

fn embedded((mut document, buffer): (Value, Vec<u8>)) -> Vec<u8> {
    let text = base64::engine::general_purpose::STANDARD.encode(buffer);
    document["buffers"][0]["uri"] = json!(format!("data:application/octet-stream;base64,{text}"));
    document.to_string().into()
}

fn words(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect()
}

fn glb((document, buffer): (Value, Vec<u8>)) -> Vec<u8> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let head = words(&[2, 28 + text.len() + buffer.len(), text.len()]);
    [b"glTF", &head[..], b"JSON", &text, &words(&[buffer.len()]), b"BIN\0", &buffer].concat()
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &words(&[body.len(), 0])[..], body].concat()
}

/// A `.vox` file of one object, whose voxels are x, y, z and a paint, and then any `more` chunks.
fn vox(size: [usize; 3], voxels: &[[u8; 4]], more: &[u8]) -> Vec<u8> {
    let voxels: Vec<_> = voxels.iter().flat_map(|&[x, y, z, paint]| [x, y, z, paint + 1]).collect();
    let mut palette: Vec<_> =
        PAINTS.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    palette.resize(1024, 0);
    let chunks = [
        chunk(b"SIZE", &words(&size)),
        chunk(b"XYZI", &[words(&[voxels.len() / 4]), voxels].concat()),
        more.to_vec(),
        chunk(b"RGBA", &palette),
    ]
    .concat();
    [b"VOX ", &words(&[150])[..], b"MAIN", &words(&[0, chunks.len()]), &chunks].concat()
}

/// A transform node with one attribute in its frame, over a shape.
fn vox_scene(key: &str, value: &str, child: usize) -> Vec<u8> {
    let frame =
        [&words(&[1, key.len()])[..], key.as_bytes(), &words(&[value.len()]), value.as_bytes()]
            .concat();
    let transform = [words(&[0, 0, child, usize::MAX, 0, 1]), frame].concat();
    [chunk(b"nTRN", &transform), chunk(b"nSHP", &words(&[1, 0, 1, 0, 0]))].concat()
}

#[test]
fn every_format_gives_the_shape_and_colours_that_its_editor_shows() {
    let faces = lopsided();
    let inside_out: Vec<_> = faces
        .iter()
        .map(|face| Face { corners: face.corners.iter().rev().copied().collect(), ..*face })
        .collect();
    for (name, bytes) in [
        ("a.obj", obj(&faces).into_bytes()),
        ("A.OBJ", format!("\u{FEFF}# Notes\n\n{}", obj(&faces)).replace('\n', "\r\n").into()),
        ("inside-out.obj", obj(&inside_out).into()),
        ("a.gltf", embedded(gltf(&faces))),
        ("a.glb", glb(gltf(&faces))),
    ] {
        assert_eq!(stored_faces(&model(name, &bytes, "").unwrap()), expected(&faces), "{name}");
    }
    let (mut document, buffer) = gltf(&faces);
    document["buffers"][0]["uri"] = json!("my%20box.bin");
    let files = [("a.gltf", &document.to_string().into_bytes()[..]), ("my box.bin", &buffer)];
    let beside = convert(r#"kept_colors: 64, models: { "a": (file: "a.gltf") }"#, &files).unwrap();
    assert_eq!(stored_faces(&beside), expected(&faces));
    assert!(beside.inputs.iter().any(|path| path.ends_with("my box.bin")));
}

#[test]
fn a_model_can_be_turned_and_sized() {
    let turn = |face: &Face| Face {
        corners: face
            .corners
            .iter()
            .map(|&[right, forward, up]| [2.0 * forward, -2.0 * right, 2.0 * up])
            .collect(),
        ..*face
    };
    let turned = model("a.obj", obj(&lopsided()).as_bytes(), "turn: 90, size: 6").unwrap();
    assert_eq!(stored_faces(&turned), expected(&lopsided().iter().map(turn).collect::<Vec<_>>()));
}

#[test]
fn a_model_can_swap_its_colours_and_be_left_unlit() {
    let fields = r##"repaint: { "#f00": "#0f0", "#00fe00": "#f00" }, lit: false"##;
    let swapped = model("a.obj", obj(&lopsided()).as_bytes(), fields).unwrap();
    let swap = |face: &Face| Face { paint: [1, 0, 2, 3, 4, 5][face.paint], ..face.clone() };
    assert_eq!(stored_faces(&swapped), expected(&lopsided().iter().map(swap).collect::<Vec<_>>()));
    assert_eq!(own_colors(&swapped).len(), PAINTS.len());
}

#[test]
fn voxels_become_as_few_faces_as_their_colours_allow() {
    // MagicaVoxel shows a model's front at the lowest y, and there its right is at the lowest x.
    let cells = |size: [u8; 3]| {
        (0..size[0])
            .flat_map(move |x| (0..size[1]).flat_map(move |y| (0..size[2]).map(move |z| [x, y, z])))
    };
    let plain: Vec<_> = cells([4, 8, 2]).map(|[x, y, z]| [x, y, z, 2]).collect();
    let blue = |low, high| {
        block("", low, high, 0)
            .into_iter()
            .map(|face| Face { paint: 2, ..face })
            .collect::<Vec<_>>()
    };
    let stored = |voxels: &[[u8; 4]], more: &[u8]| {
        stored_faces(&model("a.vox", &vox([4, 8, 2], voxels, more), "").unwrap())
    };
    assert_eq!(stored(&plain, &[]), expected(&blue([-0.5, -1.0, 0.0], [0.5, 1.0, 0.5])));
    // The rotation 17 has the rows (0, -1, 0), (1, 0, 0) and (0, 0, 1).
    assert_eq!(
        stored(&plain, &vox_scene("_r", "17", 1)),
        expected(&blue([-1.0, -0.5, 0.0], [1.0, 0.5, 0.5]))
    );

    let mut marked = plain;
    marked[1][3] = 0;
    let faces = stored(&marked, &[]);
    let red: Vec<_> =
        faces.iter().filter(|face| face.0 == PAINTS[0]).flat_map(|face| &face.1).collect();
    assert!(
        red.len() == 12
            && red.iter().all(|&&[right, forward, up]| right >= 4 && forward >= 12 && up >= 4),
        "{red:?}"
    );
}

#[test]
fn a_concave_face_keeps_its_notch_and_a_sheet_has_two_sides() {
    let corners = [[2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0], [0.0, 0.0]]
        .map(|[x, y]| [x, y, 0.0])
        .to_vec();
    let faces = stored_faces(
        &model("l.obj", obj(&[Face { corners, paint: 0, object: "l" }]).as_bytes(), "").unwrap(),
    );
    let spans_notch =
        |corners: &[[i32; 3]]| corners.contains(&[32, 16, 0]) && corners.contains(&[16, 32, 0]);
    assert!(faces.len() >= 4 && !faces.iter().any(|face| spans_notch(&face.1)), "{faces:?}");
}

#[test]
fn colours_are_those_shown_whether_they_are_stored_as_light_or_in_a_texture() {
    let triangle =
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.1 0.1\nvt 0.4 0.1\nvt 0.2 0.4\nusemtl a\nf 1/1 2/2 3/3\n";
    let mut png = std::io::Cursor::new(Vec::new());
    let quarters = image::RgbImage::from_fn(2, 2, |x, y| {
        image::Rgb(if (x, y) == (0, 1) { [200, 100, 50] } else { [0; 3] })
    });
    quarters.write_to(&mut png, image::ImageFormat::Png).unwrap();
    for (maker, material, color) in [
        ("# Blender 4.2", "Kd 0.2158605 1 0", [128, 255, 0]),
        ("# Another", "Kd 0.5019608 1 0", [128, 255, 0]),
        ("# Another", "map_Kd skin.png", [200, 100, 50]),
    ] {
        let [obj, mtl] =
            [format!("{maker}\nmtllib a.mtl\n{triangle}"), format!("newmtl a\n{material}\n")];
        let files =
            [("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes()), ("skin.png", png.get_ref())];
        let conversion = convert(r#"models: { "a": (file: "a.obj") }"#, &files).unwrap();
        assert_eq!(stored_faces(&conversion)[0].0, color, "{maker} {material}");
    }
}

#[test]
fn a_detailed_model_is_simplified_with_a_warning() {
    let text = obj(&shapes::ball(15, 20));
    let warnings = model("ball.obj", text.as_bytes(), "").unwrap().warnings;
    assert!(warnings[0].contains("from 600 triangles to 160"), "{warnings:?}");
    let chosen = model("ball.obj", text.as_bytes(), "triangles: 30").unwrap();
    assert!(chosen.warnings.is_empty() && (10..=40).contains(&stored_faces(&chosen).len()));
}

#[test]
fn a_bad_model_is_refused_with_the_cause() {
    let good = obj(&lopsided()).into_bytes();
    let changed = |path: &str, value: Value| {
        let (mut document, buffer) = gltf(&lopsided());
        let (parent, key) = path.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[key] = value;
        glb((document, buffer))
    };
    let one = [[0, 0, 0, 0]];
    let specks: Vec<_> = (0..20_000_u32)
        .map(|n| [n % 100 * 2, n / 100 % 100 * 2, n / 10_000 * 2, 0].map(|part| part as u8))
        .collect();
    let cases: [(_, Vec<u8>, _, _); _] = [
        ("a.fbx", good.clone(), "", "export it as glTF"),
        ("a.obj", vec![], "", "no faces"),
        ("a.obj", "v 0 0 0\nf 1 2 3\n".into(), "", "damaged"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n".into(), "", "not a number"),
        ("a.obj", "mtllib paints.mtl\nusemtl rust\n".into(), "", "no material \"rust\""),
        ("a.obj", "mtllib gone.mtl\n".into(), "", "no file \"gone.mtl\""),
        (
            "a.obj",
            "f 1 2 3\n".repeat(200_001).into(),
            "",
            "200001 triangles or more, and the limit is 200000",
        ),
        ("a.obj", good.clone(), "size: 900", "give it a `size`"),
        ("a.obj", good.clone(), "triangles: 999", "from 4 to 400"),
        ("a.obj", good.clone(), "parts: [(name: \"gun\")]", "its objects are [\"box\"]"),
        ("a.obj", good.clone(), "parts: [(name: \"box\")]", "no faces apart from its parts"),
        ("a.obj", good.clone(), "repaint: { \"#123\": \"#456\" }", "its colours are [\"#0000ff\""),
        ("a.gltf", good.clone(), "", "not glTF 2"),
        ("a.glb", glb(gltf(&lopsided()))[..200].into(), "", "cut short"),
        (
            "a.glb",
            changed("/accessors/0/count", json!(4_000_000_000_u32)),
            "",
            "does not fit its data",
        ),
        (
            "a.glb",
            changed("/meshes/0/primitives/0/attributes/POSITION", json!(77)),
            "",
            "does not fit its data",
        ),
        ("a.glb", changed("/nodes/1/children", json!([0])), "", "nest over 64 deep"),
        (
            "a.glb",
            changed("/extensionsRequired", json!(["KHR_draco_mesh_compression"])),
            "",
            "KHR_draco",
        ),
        ("a.vox", good.clone(), "", "not a MagicaVoxel file"),
        ("a.vox", vox([1; 3], &one, &[])[..500].into(), "", "cut short"),
        ("a.vox", vox([1; 3], &[[5, 0, 0, 0]], &[]), "", "outside its object"),
        ("a.vox", vox([1; 3], &one, &vox_scene("_r", "0", 1)), "", "impossible rotation"),
        ("a.vox", vox([1; 3], &one, &vox_scene("_t", "0 0 0", 0)), "", "nest over 64 deep"),
        ("a.vox", vox([200; 3], &specks, &[]), "", "the limit is 200000"),
    ];
    for (name, bytes, fields, cause) in cases {
        let message = model(name, &bytes, fields).map(drop).expect_err(cause);
        assert!(
            message.contains("cart.ron:1:") && message.contains(name) && message.contains(cause),
            "{cause}: {message}"
        );
    }
}

#[test]
fn a_damaged_file_gives_an_error_or_a_model() {
    let files = [
        ("a.obj", obj(&shapes::tank()).into_bytes()),
        ("a.gltf", embedded(gltf(&lopsided()))),
        ("a.glb", glb(gltf(&lopsided()))),
        ("a.vox", vox([2; 3], &[[0, 0, 0, 0], [1, 1, 0, 1]], &vox_scene("_t", "1 2 3", 1))),
    ];
    let mut random = fastrand::Rng::with_seed(6);
    let cases = axel8_tests::property_cases(400) as usize;
    let mut refused = 0;
    for (name, bytes) in files.iter().cycle().take(cases) {
        let mut bytes = bytes.clone();
        for _ in 0..random.usize(1..4) {
            // The end of a `.vox` file is its palette, where any bytes will do.
            let place = random.usize(..if *name == "a.vox" { 170 } else { bytes.len() });
            let digit =
                bytes[place..].iter().position(u8::is_ascii_digit).filter(|_| random.bool());
            match digit {
                Some(further) => bytes[place + further] = random.digit(10) as u8,
                None => bytes[place] = random.u8(..),
            }
        }
        refused += usize::from(model(name, &bytes, "").is_err());
    }
    assert!((cases / 4..cases).contains(&refused), "{refused} were refused");
}

#[test]
fn a_cartridge_chooses_how_many_colours_it_keeps_and_art_can_use_the_worlds() {
    let land = [("land.ron", &b"(shape: [Raise(20), Hills(size: 64, height: 30)])"[..])];
    let named = |count: usize| {
        (0..count).map(|n| format!("\"c{n}\": \"#ff00{n:02x}\",")).collect::<String>()
    };
    let cart = |kept: &str, count, more: &str| {
        format!(
            "{kept} colors: {{ {} }}, terrain: {{ \"land\": (file: \"land.ron\") }}, {more}",
            named(count)
        )
    };
    let message = convert(&cart("", 25, ""), &land).unwrap_err().to_string();
    assert!(message.contains("24 colours, which `kept_colors` can raise"), "{message}");

    let conversion = convert(&cart("kept_colors: 40,", 40, ""), &land).unwrap();
    let world = axel8_terrain::World::parse(conversion.blobs[0].1.clone().leak()).unwrap();
    assert!(world.colors().iter().chain(world.sky()).all(|&entry| entry >= 40));
    assert_eq!(world.rgb(39), axel8_sdk::Rgb::new(255, 0, 39));

    // The cartridge's own entries are full, so the sprite can only have the world's.
    let entry = world.colors()[0];
    let grass = world.rgb(entry);
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(1, 1, image::Rgb([grass.red, grass.green, grass.blue]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let sprite = r#"sprites: { "tuft": (file: "tuft.png") }"#;
    let conversion =
        convert(&cart("kept_colors: 40,", 40, sprite), &[land[0], ("tuft.png", png.get_ref())])
            .unwrap();
    assert_eq!(world.rgb(conversion.blobs[1].1[0]), grass);
}
