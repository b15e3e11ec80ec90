use crate::*;
use axel8_tests::built_in_cartridge;

/// The depths that the renderer samples.
fn depths() -> impl Iterator<Item = usize> + Clone {
    let zones = [(1..=32, 1), (34..=96, 2), (99..=144, 3), (151..=256, 7)];
    zones.into_iter().flat_map(|(depths, stride)| depths.step_by(stride))
}

/// The article's method: `Ys = (Yv - Ye) * Yk / Z + Yc` at every depth, for every column.
fn reference(
    terrain: &Terrain,
    eye: &Eye,
    [_, scale, horizon]: [i32; 3],
    depths: impl Iterator<Item = usize> + Clone,
) -> View {
    let yk = -(FOCAL_LENGTH / 2.0 * f64::from(scale) / 100.0).round();
    let yc = eye.horizon() + f64::from(horizon);
    let mut view = vec![None; WIDTH * HEIGHT];
    for column in 0..WIDTH {
        let mut drawn = HEIGHT;
        for z in depths.clone().map(|z| z as f64) {
            let cell = eye.cell(z, z * spread(column));
            let ys = (height_of(terrain, cell) - eye.height) * yk / z + yc;
            while drawn > 0 && ys < (drawn - 1) as f64 {
                drawn -= 1;
                view[drawn * WIDTH + column] = Some(cell);
            }
        }
    }
    view
}

fn accuracy(options: [i32; 3], depths: impl Iterator<Item = usize> + Clone) -> f64 {
    let terrain = Terrain::hills(1);
    let survey = survey(&terrain);
    let pair = |eye: Eye| {
        let (view, _) = survey.view(&eye.parameter("classic", false, options));
        (view, reference(&terrain, &eye, options, depths.clone()))
    };
    let label = format!("classic {options:?} at {} depths", depths.clone().count());
    percent_within_a_cell(&label, Eye::random(&terrain, 2, 20).into_iter().map(pair))
}

#[test]
fn it_agrees_with_the_article_at_any_scale_and_horizon() {
    for options in [[0, 100, 0], [0, 50, -30], [0, 200, 25]] {
        assert!(accuracy(options, depths()) >= 95.0);
    }
}

#[test]
fn most_pixels_also_agree_with_steps_of_one_cell() {
    // This is what version 0.1 scored.
    assert!(accuracy([0, 100, 0], 1..=256) >= 77.9);
}

#[test]
fn by_altitude_higher_ground_is_brighter() {
    let brightness = |height: u8| {
        let world = Terrain::from_fn(|_, _| height).painted(|_, _| 0);
        let eye = Eye { height: f64::from(height) + 10.0, ..Eye::default() };
        let (display, _) = picture(&world, &eye.parameter("classic", false, [1, 100, 0]));
        display.rgba().last().unwrap().map(u32::from).iter().sum::<u32>()
    };
    assert!([0, 20, 60, 120, 180, 255].map(brightness).is_sorted_by(|low, high| low < high));
}

#[test]
fn it_keeps_to_its_budget() {
    let (mean, most) = cycles("classic", [0, 100, 0]);
    assert!(mean <= 420_000 && most <= 870_000);
}

#[test]
#[ignore = "it flies 24 tours"]
fn tours_keep_to_the_budget_in_every_world() {
    const PICTURES: usize = 1440;
    for world in ["islands", "alpine", "canyon"] {
        let tour = |seed| {
            let parameter = format!("renderer=classic hud=off world={world} tour={seed}");
            let mut machine = boot(built_in_cartridge(), &parameter, None);
            run_pictures(&mut machine, 1 + PICTURES)
                .into_iter()
                .skip(1)
                .map(|picture| picture.cycles)
        };
        let costs: Vec<u64> = (101..=108).flat_map(tour).collect();
        let mean = costs.iter().sum::<u64>() / costs.len() as u64;
        println!("classic in {world}: {mean} on average, {} at most", costs.iter().max().unwrap());
        assert!(mean <= 420_000);
    }
}
