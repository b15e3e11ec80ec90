//! What the HTML page holds.

use crate::{Bench, elf, items, number};
use axel8_tests::assembly::assemble;
use axel8_tests::root;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::DeflateDecoder;
use serde_json::Value;
use std::fs;
use std::io::Read;

pub const TITLE: &str = "</title><script>alert(1)</script> & {{data}}";

/// The JSON that the page's scripts read.
fn data_of(page: &str) -> Value {
    let (_, data) = page.split_once("type=\"application/json\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn unpacked(packed: &Value) -> String {
    let deflated = BASE64_STANDARD.decode(packed.as_str().unwrap()).unwrap();
    let mut bytes = Vec::new();
    DeflateDecoder::new(&deflated[..]).read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn markup_from_the_cartridge_is_only_data() {
    let bench = Bench::with("planted");
    bench.run("profile", "--frames 60 --param <!--<script> --html page.html").success();
    let page = fs::read_to_string(bench.path("page.html")).unwrap();
    assert_eq!([page.matches("<script").count(), page.matches("</script").count()], [2, 2]);
    assert!(!["<img", "<b>", "<!--"].iter().any(|markup| page.contains(markup)));
    assert_eq!(data_of(&page)["summary"]["title"], TITLE);
}

/// Presents as often as it can, with a division in each picture whose number is a multiple of 4096.
const RARE_SPIKES: &str = "
        li t0, 0x20000
    1:  slli t2, t1, 20
        bnez t2, 2f
        div t2, t0, t0
    2:  addi t1, t1, 1
        sb zero, 0(t0)
        j 1b";

#[test]
fn an_hour_has_every_total_and_checkpoints_all_the_way() {
    let bench = Bench::with_elf(&assemble(RARE_SPIKES));
    bench.run("profile", "--frames 216000 --html page.html").success();
    let page = fs::read_to_string(bench.path("page.html")).unwrap();
    let data = data_of(&page);
    assert_eq!(data["summary"]["timeline"]["cycles"].as_array().unwrap().len(), 216_000);
    let starts = items(&data["replay"]["stages"]).map(|stage| number(&stage[0]));
    let starts: Vec<u64> = starts.chain([216_000]).collect();
    // Of 512 checkpoints, every other is dropped when there is no more room.
    assert!(starts[0] == 0 && starts.is_sorted_by(|one, next| next - one <= 216_000 / 256));
    assert!(page.len() < 20_000_000);
}

/// An endless loop, which its debug information places in the file at `path`. ROM holds that path
/// too, as it would for a panic's message.
fn compiled_from(path: &str) -> Vec<u8> {
    assemble(&format!(
        ".file 1 {path:?}
        .loc 1 1
    1:  j 1b
        .ascii {path:?}
        .section .debug_abbrev
        .byte 1, 0x11, 0, 0x10, 0x17, 0x11, 1, 0x12, 6, 0, 0, 0    # a unit, with lines and a range
        .section .debug_info
        .4byte 3f - 2f
    2:  .2byte 4
        .4byte 0
        .byte 4, 1
        .4byte 0, 0x100000, 4
    3:  .text"
    ))
}

#[test]
fn no_page_or_json_tells_where_its_files_lay() {
    let checkout = root().to_str().unwrap();
    let cases = [
        (
            compiled_from("/home/someone/secret-plans/game/src/main.c"),
            "--frames 1",
            "game/src/main.c",
        ),
        (elf("calls"), "--frames 9 --param fault", "examples/calls.rs"),
    ];
    for (file, options, shown) in cases {
        let bench = Bench::with_elf(&file);
        let (outcome, profile) = bench.profile(&format!("{options} --html page.html"));
        assert!(outcome.stdout.contains("holds the cartridge, its source"), "{outcome:?}");
        let files: Vec<&str> =
            items(&profile["lines"]).map(|it| it["file"].as_str().unwrap()).collect();
        assert!(files.iter().any(|file| file.ends_with(shown)), "{files:?}");
        assert!(files.iter().all(|file| !file.starts_with('/')), "{files:?}");

        let page = fs::read_to_string(bench.path("page.html")).unwrap();
        let data = data_of(&page);
        let replay = &data["replay"];
        let packed = [&data["code"], &data["focus"], &replay["run"], &replay["module"]];
        for text in packed.map(unpacked).into_iter().chain([page, profile.to_string()]) {
            assert!(
                !text.contains("someone") && !text.contains(checkout) && !text.contains("/.cargo/")
            );
        }
    }
}

#[test]
fn only_source_files_under_the_working_folder_get_into_the_page() {
    let outside = Bench::with_elf(b"");
    let bench = Bench::with_elf(b"");
    let text: String = std::iter::repeat_with(fastrand::alphanumeric).take(50_000).collect();
    fs::create_dir(bench.path(".hidden")).unwrap();
    let mut cases = vec![
        (bench.path("game.c"), true),
        (bench.path("notes.txt"), false),
        (bench.path(".hidden/game.c"), false),
        (outside.path("other.c"), false),
    ];
    cases.push((
        bench.path("..").join(outside.folder().file_name().unwrap()).join("other.c"),
        false,
    ));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path("other.c"), bench.path("link.c")).unwrap();
        cases.push((bench.path("link.c"), false));
    }
    for (path, is_shown) in cases {
        fs::write(&path, &text).unwrap();
        fs::write(bench.path("cart.elf"), compiled_from(path.to_str().unwrap())).unwrap();
        let (_, profile) = bench.profile("--frames 1 --html page.html");
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(profile["lines"][0]["file"].as_str().unwrap().ends_with(name));
        let code = data_of(&fs::read_to_string(bench.path("page.html")).unwrap())["code"].take();
        assert_eq!(unpacked(&code).contains(&text), is_shown, "{path:?}");
    }
}
