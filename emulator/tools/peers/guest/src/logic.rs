//! Sorting, searching a maze, and recursion: branches that are hard to predict.

use crate::{Picture, Random, mix};

const SIDE: usize = 48;

pub fn round(number: u32, _: &mut Picture) -> u32 {
    let mut random = Random::new(number);
    let mut scores = [0; 600].map(|_| random.below(50_000));
    scores.sort_unstable();
    let sum = scores.into_iter().fold(flood_maze(&mut random), mix);
    mix(sum, queens(0x7F, 0, random.below(128), 0))
}

/// The total distance from the middle of a random maze to every cell that can be reached.
fn flood_maze(random: &mut Random) -> u32 {
    const OPEN: u16 = u16::MAX;
    let mut cells = [0; SIDE * SIDE].map(|_| if random.below(4) == 0 { 0 } else { OPEN });
    let mut queue = [(SIDE * SIDE / 2 + SIDE / 2) as u16; SIDE * SIDE];
    cells[usize::from(queue[0])] = 0;
    let mut next = 0;
    let mut end = 1;
    let mut total = 0;
    while next < end {
        let at = usize::from(queue[next]);
        for neighbour in [at.wrapping_sub(SIDE), at.wrapping_sub(1), at + 1, at + SIDE] {
            if cells.get(neighbour) == Some(&OPEN) {
                cells[neighbour] = cells[at] + 1;
                total += u32::from(cells[neighbour]);
                queue[end] = neighbour as u16;
                end += 1;
            }
        }
        next += 1;
    }
    total
}

/// The ways to finish placing queens, given the files and diagonals that are attacked.
fn queens(board: u32, files: u32, rising: u32, falling: u32) -> u32 {
    if files == board {
        return 1;
    }
    let free = (0..8)
        .map(|file| 1 << file)
        .filter(|queen| queen & board & !(files | rising | falling) != 0);
    free.map(|queen| queens(board, files | queen, (rising | queen) << 1, (falling | queen) >> 1))
        .sum()
}
