//! `axel8 run --gdb`.

use crate::{Bench, assert_in_order, line_with};
use axel8_project::{Build, Flavor};
use axel8_tests::assembly::assemble;
use axel8_tests::project::{Project, Running};
use axel8_tests::window::Desktop;
use axel8_tests::{axel8, outcome, root};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// A headless run that waits for gdb.
struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(bench: &Bench, options: &str) -> Self {
        let mut run = axel8(bench.folder());
        run.args(["run", "cart.elf", "--headless", "--gdb", "0"]).args(options.split(' '));
        let mut process = run.stderr(Stdio::piped()).spawn().unwrap();
        let mut notice = String::new();
        BufReader::new(process.stderr.as_mut().unwrap()).read_line(&mut notice).unwrap();
        Self { process, address: address_in(&notice) }
    }

    fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        Client(BufReader::new(stream))
    }

    fn status(mut self) -> Option<i32> {
        self.process.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn address_in(notice: &str) -> String {
    let address = notice.split_whitespace().last().unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{notice}");
    address.into()
}

/// Speaks gdb's remote protocol.
struct Client(BufReader<TcpStream>);

impl Client {
    fn send(&mut self, request: &str) {
        let checksum = request.bytes().fold(0, u8::wrapping_add);
        write!(self.0.get_mut(), "${request}#{checksum:02x}").unwrap();
    }

    fn reply(&mut self) -> String {
        let mut packet = Vec::new();
        self.0.skip_until(b'$').unwrap();
        self.0.read_until(b'#', &mut packet).unwrap();
        packet.pop();
        String::from_utf8(packet).unwrap()
    }

    fn ask(&mut self, request: &str) -> String {
        self.send(request);
        self.reply()
    }
}

/// A test cartridge, built as `run --gdb` builds it.
fn debuggable(name: &str) -> PathBuf {
    let build = Build::new(&root().join("tests/cartridges")).flavor(Flavor::DEBUGGABLE);
    build.arguments(&["--quiet", "--example", name]).run().unwrap()
}

fn gdb(cartridge: &Path, address: &str, commands: &[&str]) -> String {
    let mut gdb = Command::new("gdb-multiarch");
    gdb.env_remove("DEBUGINFOD_URLS").args(["-nx", "-batch"]).arg(cartridge);
    gdb.args(["-ex", &format!("target remote {address}")]);
    gdb.args(commands.iter().flat_map(|command| ["-ex", command]));
    let ran = outcome(&mut gdb);
    ran.stdout + &ran.stderr
}

#[test]
fn an_endless_loop_can_be_interrupted_and_an_ebreak_passed() {
    let bench = Bench::with_elf(&assemble("ebreak\n1: j 1b\n.data\n.byte 0x12, 0x34"));
    let server = Server::start(&bench, "--frames 100000000");
    let mut client = server.connect();
    assert_eq!(client.ask("c"), "S05");
    assert_eq!(client.ask("m8000,2"), "1234");
    assert!(client.ask("M100000,1:00").starts_with('E'), "ROM cannot be written");
    assert!(client.ask("m20000,1").starts_with('E'), "registers are not touched");
    client.send("c");
    client.0.get_mut().write_all(b"\x03").unwrap();
    assert_eq!(client.reply(), "S02");
    client.send("k");
    assert_eq!(server.status(), Some(0));
}

#[test]
fn nonsense_on_the_port_leaves_the_machine_waiting_for_gdb() {
    let bench = Bench::with("calls");
    let server = Server::start(&bench, "--frames 3");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut stream = server.connect().0.into_inner();
        let mut nonsense = vec![0; 300];
        random.fill(&mut nonsense);
        // The server may hang up at any point of this.
        _ = stream.write_all(&nonsense).and_then(|()| stream.shutdown(std::net::Shutdown::Write));
        _ = stream.read_to_end(&mut Vec::new());
    }
    let port = server.address.rsplit(':').next().unwrap();
    bench
        .run("run", &format!("--headless --frames 1 --gdb {port}"))
        .failure(&["cannot listen", port]);
    assert!(server.connect().ask("c").starts_with('W'), "the run ends with its frames");
    assert_eq!(server.status(), Some(0));
}

#[test]
#[ignore = "needs gdb-multiarch; .ci/run runs it"]
fn gdb_stops_at_a_line_prints_a_variable_watches_and_steps() {
    let bench = Bench::with_elf(&fs::read(debuggable("planted")).unwrap());
    let server = Server::start(&bench, "--frames 20");
    let line = line_with("planted", "A line to stop at");
    let score = "*(&planted::SCORE as *mut u32)";
    let commands = [
        &format!("break {line}"),
        "continue",
        "continue",
        "print points",
        "backtrace",
        "delete",
        &format!("watch {score}"),
        "continue",
        "delete",
        &format!("set var {score} = 1000"),
        &format!("watch {score}"),
        "continue",
        "delete",
        "set $before = $pc",
        "stepi",
        "print $pc != $before",
        "continue",
    ];
    let session = gdb(&bench.path("cart.elf"), &server.address, &commands);
    let expected = [
        "Breakpoint 1, ",
        &line,
        "$1 = 8",
        "planted::main",
        "Old value = 7",
        "New value = 15",
        "Old value = 1000",
        "New value = 1009",
        "$2 = true",
        "exited normally",
    ];
    assert_in_order(&session, &expected);
    assert_eq!(server.status(), Some(0));
}

#[test]
#[ignore = "needs gdb-multiarch; .ci/run runs it"]
fn gdb_looks_at_a_panic_before_the_run_ends() {
    let bench = Bench::with("calls");
    let server = Server::start(&bench, "--frames 20 --param fault");
    let session =
        gdb(&bench.path("cart.elf"), &server.address, &["continue", "backtrace", "continue"]);
    assert_in_order(&session, &["SIGABRT", &line_with("calls", "Out of bounds"), "terminated"]);
    assert_eq!(server.status(), Some(101));
}

#[test]
#[ignore = "needs gdb-multiarch; .ci/run runs it"]
fn gdb_attaches_to_the_window_twice() {
    let desktop = Desktop::new(1);
    let cartridge = debuggable("planted");
    let window = desktop.open(desktop.axel8().arg("run").arg(&cartridge).args(["--gdb", "0"]));
    let address = address_in(window.stderr().lines().find(|line| line.contains("gdb")).unwrap());
    let stop = format!("break {}", line_with("planted", "A line to stop at"));
    let commands = [&stop, "continue", "print points", "detach"];
    assert_in_order(&gdb(&cartridge, &address, &commands), &["$1 = 7", "detached"]);
    let again = gdb(&cartridge, &address, &commands);
    assert!(again.contains("$1 = ") && !again.contains("$1 = 7\n"), "{again}");
    window.close().success();
}

#[test]
#[ignore = "needs gdb-multiarch; .ci/run runs it"]
fn gdb_stops_at_each_line_of_a_project_and_finds_its_sources() {
    let project = Project::new("debugged");
    project.write("../tools/Cargo.toml", "[package]\nname = 'tools'\nedition = '2024'\n");
    project.write("../tools/src/lib.rs", "#![no_std]\npub fn twice(n: i32) -> i32 {\n    n + n\n}");
    project.edit("Cargo.toml", "[dependencies]", "[dependencies]\ntools.path = '../tools'");
    project.edit("src/main.rs", "self.score, ", "tools::twice(self.score + 4), ");
    let running = Running::start(&mut project.command("run --headless --frames 900 --gdb 0"));
    let said = running.lines_until("waiting for gdb");
    let advice = said.iter().find_map(|line| line.split_once("start gdb in ")).unwrap().1;
    let (folder, cartridge) = advice.split_once(" with ").unwrap();

    let source = project.read("src/main.rs");
    let statements = ["game.update(", "Self { moth", "let (x, y)", "let wings", "screen.clear("];
    let mut commands = vec![format!("cd {folder}")];
    for statement in statements {
        let line = source.lines().position(|line| line.contains(statement)).unwrap() + 1;
        commands.push(format!("tbreak src/main.rs:{line}"));
    }
    commands.extend(statements.map(|_| "continue".into()));
    commands.extend(["print self.spark", "break tools::twice", "continue", "kill"].map(Into::into));
    let commands: Vec<_> = commands.iter().map(String::as_str).collect();
    let session = gdb(Path::new(cartridge), &address_in(said.last().unwrap()), &commands);
    let stops = ["Self { moth", "game.update(", "let (x, y)", "screen.clear(", "let wings"];
    assert_in_order(&session, &[&stops[..], &["(110, 60)", "n=4", "n + n"]].concat());
}
