use crate::*;
use axel8_terrain::published::{COLUMNS, ROWS};

/// The article's listing, with its names. Its `z` runs north, and its first ray is the leftmost.
fn listing(terrain: &Terrain, eye: &Eye, factor: f64) -> View {
    let mut view = vec![None; 100 * 100];
    let ang = eye.yaw - 25.0;
    for aa in 0..100 {
        let (x, z) = (ang + aa as f64 / 2.0).to_radians().sin_cos();
        let (mut factor_z, decr_z, mut addition_y) = (factor, 1.0 - factor * 0.001, -factor * 90.0);
        let (mut p, mut prev_height, mut hi) = ([eye.x, eye.y], 0.0, 0.0);
        for _ in 0..150 {
            let cell = cell_at(p[0], p[1]);
            p = [p[0] + x * factor, p[1] - z * factor];
            let curr_height = height_of(terrain, cell) * factor_z + addition_y;
            addition_y += 3.0 - factor;
            factor_z *= decr_z;
            if curr_height > prev_height {
                let delta = curr_height - prev_height;
                prev_height = curr_height;
                for a in (0..).map(f64::from).take_while(|&a| a < delta / 2.0) {
                    let row = (100.0 - hi - a).floor();
                    if (0.0..100.0).contains(&row) {
                        view[row as usize * 100 + aa] = Some(cell);
                    }
                }
                hi += delta / 2.0;
            }
        }
    }
    view
}

fn options(factor: f64) -> [i32; 3] {
    [Fixed::from_f64(factor).to_bits(), 0, 0]
}

#[test]
fn it_agrees_with_the_listing() {
    let terrain = Terrain::hills(3);
    let survey = survey(&terrain);
    for factor in [0.0, 0.5, 1.0, 1.25, 1.5, 2.0] {
        let pair = |eye: Eye| {
            let (view, _) = survey.view(&eye.parameter("published", false, options(factor)));
            let picture = ROWS.flat_map(|row| &view[row * WIDTH..][COLUMNS]).copied().collect();
            (picture, listing(&terrain, &eye, factor))
        };
        let pairs = Eye::random(&terrain, 4, 10).into_iter().map(pair);
        assert!(percent_within_a_cell(&format!("factor {factor}"), pairs) >= 95.0);
    }
}

#[test]
fn it_keeps_to_its_budget() {
    let costs = [0.5, 1.0, 1.25, 1.5, 2.0, 8.0].map(|factor| cycles("published", options(factor)));
    assert!(costs.iter().map(|(mean, _)| mean).sum::<u64>() / 6 <= 600_000);
    assert!(costs.iter().all(|&(_, most)| most <= 700_000));
}
