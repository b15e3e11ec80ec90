//! Times the same Rust source on AXEL-8 and on other metered interpreters, and prints a table.
//!
//! With a name as its argument, it times only the engines whose names contain it.

mod engines;

use anyhow::{Result, ensure};
use axel8_workloads::WORKLOADS;
use std::time::{Duration, Instant};

/// Each time is the best of this many runs, loading included. The engines take turns.
const RUNS: usize = 5;

fn main() -> Result<()> {
    let only = std::env::args().nth(1).unwrap_or_default();
    let mut engines = engines::all()?;
    engines.retain(|engine| engine.name.contains(&only));
    println!(
        "| Workload |{}",
        engines.iter().fold(String::new(), |row, engine| row + " " + engine.name + " |")
    );
    println!("|---|{}", "---|".repeat(engines.len()));
    for (workload, (name, rounds, _)) in (0..).zip(WORKLOADS) {
        let expected = axel8_workloads::run(workload, rounds);
        let mut times = vec![Duration::MAX; engines.len()];
        for _ in 0..RUNS {
            for (engine, best) in engines.iter().zip(&mut times) {
                let start = Instant::now();
                let checksum = (engine.run)(workload, rounds)?;
                *best = start.elapsed().min(*best);
                ensure!(checksum == expected, "{} gets {name} wrong", engine.name);
            }
        }
        print!("| {name} |");
        for time in &times {
            print!(" {} ms ({:.2}) |", time.as_millis(), time.div_duration_f64(times[0]));
        }
        println!();
    }
    Ok(())
}
