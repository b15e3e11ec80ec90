use crate::*;
use axel8_terrain::heightfield::{Options, View as Shape};

const CONE: [i32; 3] = [0, 0, 0];
const TRUNCATED: [i32; 3] = [1, 0, 0];
const STEREO: [i32; 3] = [2, 0, 0];
const SMOOTH: [i32; 3] = [0, 1, 0];

/// What a span puts in a pixel: its top and bottom cells, and how far down it the pixel lies.
type Blend = Option<(Cell, Cell, f64)>;

/// The article's method, over the renderer's lines, for a cone with `cut` cells off its tip.
fn reference(terrain: &Terrain, eye: &Eye, cut: f64, smooth: bool) -> Vec<Blend> {
    let line = |depth: Fixed| {
        let depth = f64::from(depth.to_bits()) / 65536.0;
        std::array::from_fn::<_, WIDTH, _>(|column| {
            let cell = eye.cell(depth, (depth + cut) * spread(column));
            let drop = (eye.height - height_of(terrain, cell)) / 2.0;
            let row = eye.horizon() + FOCAL_LENGTH * drop / (depth + cut);
            (row.round().clamp(0.0, HEIGHT as f64) as usize, cell)
        })
    };
    let mut lines: Vec<_> =
        Options { view: Shape::Cone, smooth, fog: false }.depths().map(line).collect();
    lines.push(lines.last().unwrap().map(|(_, cell)| (HEIGHT, cell)));
    let mut view = vec![None; WIDTH * HEIGHT];
    for [tbuf, bbuf] in lines.array_windows() {
        for (column, (&(top, from), &(bottom, to))) in tbuf.iter().zip(bbuf).enumerate() {
            for row in top..bottom {
                let share = (row - top) as f64 / (bottom - top) as f64;
                view[row * WIDTH + column] = Some((from, to, share));
            }
        }
    }
    view
}

#[test]
fn both_cones_agree_with_the_article() {
    let terrain = Terrain::hills(7);
    let survey = survey(&terrain);
    for (options, cut) in [(CONE, 0.0), (TRUNCATED, 10.0)] {
        let pair = |eye: Eye| {
            let (view, _) = survey.view(&eye.parameter("heightfield", false, options));
            let spans = reference(&terrain, &eye, cut, false);
            (view, spans.iter().map(|blend| blend.map(|(top, ..)| top)).collect())
        };
        let pairs = Eye::random(&terrain, 8, 20).into_iter().map(pair);
        assert!(percent_within_a_cell(&format!("heightfield, cut {cut}"), pairs) >= 95.0);
    }
}

#[test]
fn smooth_spans_turn_evenly_from_the_top_colour_to_the_bottom() {
    let terrain = Terrain::hills(9);
    let survey = survey(&terrain);
    // For each fifth of the way down a span: pixels with the bottom's colour, those expected, and all.
    let mut fifths = [[0.0; 3]; 5];
    for eye in Eye::random(&terrain, 10, 10) {
        let (view, _) = survey.view(&eye.parameter("heightfield", false, SMOOTH));
        for (shown, blend) in view.into_iter().zip(reference(&terrain, &eye, 0.0, true)) {
            let Some((_, bottom, share)) = blend.filter(|(top, bottom, _)| top != bottom) else {
                continue;
            };
            let [seen, expected, all] = &mut fifths[(share * 5.0) as usize];
            *seen += f64::from(shown == Some(bottom));
            *expected += share;
            *all += 1.0;
        }
    }
    for [seen, expected, all] in fifths {
        println!("smooth: {:.3} for {:.3}", seen / all, expected / all);
        assert!((seen - expected).abs() / all < 0.06);
    }
}

#[test]
fn each_eye_sees_a_post_where_its_own_cone_does() {
    for depth in [8, 16, 32, 100] {
        // A white post, 2 cells wide and due north, on black ground. The sky is white too, so the
        // row that is read lies under the horizon.
        let on_post =
            |x: i32, y: i32| (127..129).contains(&x) && (192 - depth..200 - depth).contains(&y);
        let terrain = Terrain::from_fn(|x, y| if on_post(x, y) { 255 } else { 0 });
        let world = terrain.painted(|x, y| if on_post(x.into(), y.into()) { 250 } else { 0 });
        let eye = Eye { x: 128.0, y: 200.0, height: 20.0, ..Eye::default() };
        let (display, _) = picture(&world, &eye.parameter("heightfield", false, STEREO));
        let row: Vec<_> = display.rgba().skip(68 * WIDTH).take(WIDTH).collect();
        let middle = |part: usize| {
            let lit: Vec<_> = (0..WIDTH).filter(|&column| row[column][part] > 128).collect();
            (lit[0] + lit[lit.len() - 1] + 1) as f64 / 2.0 - WIDTH as f64 / 2.0
        };
        // Eyes a cell apart that converge at 32 cells. The left (red) sees near things to the right.
        let shift = 0.5 * FOCAL_LENGTH * (1.0 / f64::from(depth) - 1.0 / 32.0);
        let (red, blue) = (middle(0), middle(2));
        println!("depth {depth}: {red} and {blue} for {shift:.1}");
        assert!((red - shift).abs() <= 1.0 && (blue + shift).abs() <= 1.0);
    }
}

#[test]
fn every_view_keeps_to_its_budget() {
    for (options, frames) in [(CONE, 1), (TRUNCATED, 1), (STEREO, 2), (SMOOTH, 2)] {
        assert!(cycles("heightfield", options).1 <= frames * 1_000_000 - 60_000);
    }
}

#[test]
fn over_spikes_it_leaves_out_lines_to_keep_time() {
    // Each line is a comb, so nearly every other span is tall.
    let noise = Terrain::noise(11);
    let world = Terrain::from_fn(|x, y| noise.floor(x, y) / 8).painted(|x, y| x ^ y);
    let eye = Eye { height: 40.0, pitch: 10.0, ..Eye::default() };
    let (_, cycles) = picture(&world, &eye.parameter("heightfield", true, CONE));
    println!("spikes: {cycles} cycles");
    assert!((800_000..900_000).contains(&cycles), "it is held close to its allowance");
}
