//! GeoTIFFs that GDAL wrote give the same world as their samples do.

use crate::maps::{Map, convert, save};
use axel8_assets::terrain::{MapOptions, from_height_map};
use std::process::Command;
use tempfile::TempDir;

/// The world of the GeoTIFF that a GDAL command makes of an ASCII grid.
fn translated(grid: &str, command: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    save(&folder, "in.asc", grid);
    let mut words = command.split_whitespace();
    let mut gdal = Command::new(words.next().unwrap());
    gdal.current_dir(folder.path()).arg("-q").args(words).args(["in.asc", "out.tif"]);
    assert!(gdal.status().expect("GDAL is installed").success(), "{command}");
    from_height_map(&folder.path().join("out.tif"), &MapOptions::default())
        .unwrap_or_else(|error| panic!("{command}: {error}"))
}

#[test]
#[ignore = "needs gdal_translate"]
fn every_layout_compression_and_predictor() {
    let map = Map::hills(150, 101).map(|height| height + 1);
    let grid = map.ascii_grid("xllcorner 0\nyllcorner 0\ncellsize 30");
    let expected = convert("map.r16", &map.little_endian(), &MapOptions::default()).unwrap();
    let mut forms = Vec::new();
    for layout in ["", "-co TILED=YES -co BLOCKXSIZE=64 -co BLOCKYSIZE=48"] {
        for compression in ["NONE", "PACKBITS"] {
            forms.push(format!("-ot Int16 -co COMPRESS={compression} {layout}"));
        }
        for compression in ["LZW", "DEFLATE", "ZSTD"] {
            for (kind, predictor) in [("UInt16", 1), ("Int16", 2), ("Float32", 2), ("Float32", 3)] {
                forms.push(format!(
                    "-ot {kind} -co COMPRESS={compression} -co PREDICTOR={predictor} {layout}"
                ));
            }
        }
    }
    forms.extend(
        [
            "-ot Byte",
            "-ot Int32 -co BIGTIFF=YES",
            "-ot Float64 -co COMPRESS=DEFLATE -co PREDICTOR=3",
            "-ot Int16 -co ENDIANNESS=BIG -co COMPRESS=LZW -co PREDICTOR=2",
            "-ot Float32 -of COG",
            "-ot Byte -b 1 -b 1 -b 1 -colorinterp red,green,blue -co INTERLEAVE=BAND -co COMPRESS=LZW",
        ]
        .map(String::from),
    );
    for form in forms {
        assert!(translated(&grid, &format!("gdal_translate {form}")) == expected, "{form}");
    }
}

#[test]
#[ignore = "needs gdal_translate"]
fn no_data_and_the_shape_of_samples() {
    let mut map = Map::hills(90, 120);
    map.samples[5000..5020].fill(-7);
    let same = |grid: &str, command: &str| {
        let expected = convert("map.asc", grid.as_bytes(), &MapOptions::default()).unwrap();
        assert!(translated(grid, command) == expected, "{command}");
    };
    let place = "xllcorner 10\nyllcorner 60\nNODATA_value -7";
    same(&map.ascii_grid(&format!("{place}\ndx 10\ndy 20")), "gdal_translate -ot Int16");
    same(&map.ascii_grid(&format!("{place}\ncellsize 0.001")), "gdal_translate -a_srs EPSG:4326");
    // Turned over, so that its first row is in the south.
    same(&map.ascii_grid(&format!("{place}\ncellsize 1")), "gdalwarp -te 10 180 100 60 -ts 90 120");
}
