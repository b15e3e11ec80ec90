//! What each drawing call should do, asked one pixel at a time, in numbers too wide to overflow.

use crate::case::{self, BACKING, Case, INK, LETTER_INK, LETTERS, NOISE, Shape, TABLE};
use axel8_sdk::glyph;
use std::f64::consts::TAU;

type Point = (i128, i128);

/// The whole screen after a case. Where rounding allows several colours, it takes that of `drawn`.
pub fn picture(case: &Case, drawn: &[u8]) -> Vec<u8> {
    let [left, top, width, height] = case.clip.map(i128::from);
    let camera = case.camera.map(|at| i128::from(at.min(i32::MAX - 255)));
    let paint = painter(case, drawn);
    let pixel = |(index, &old): (i128, &u8)| {
        let (column, row) = (index % 160, index / 160);
        let open = (left..left + width).contains(&column) && (top..top + height).contains(&row);
        let at = (column + camera[0], row + camera[1]);
        open.then(|| paint(at, (column, row), old)).flatten().unwrap_or(old)
    };
    (0..).zip(&NOISE).map(pixel).collect()
}

/// Gives the new colour, if any, of a point that lies at a place on the screen and has a colour.
type Painter<'a> = Box<dyn Fn(Point, Point, u8) -> Option<u8> + 'a>;

fn ink<'a>(inside: impl Fn(Point) -> bool + 'a) -> Painter<'a> {
    Box::new(move |at, _, _| inside(at).then_some(INK))
}

/// The inside pixels that have a neighbour outside.
fn border<'a>(inside: impl Fn(Point) -> bool + 'a) -> Painter<'a> {
    ink(move |(x, y)| {
        inside((x, y)) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(&inside)
    })
}

fn painter<'a>(case: &'a Case, drawn: &'a [u8]) -> Painter<'a> {
    let [x, y, a, b, c, d] = case.numbers.map(i128::from);
    let in_rect = move |at: Point| (x..x + a).contains(&at.0) && (y..y + b).contains(&at.1);
    let oval = move |a, b| move |at: Point| in_ellipse((at.0 - x, at.1 - y), a, b);
    let sides = [[(x, y), (a, b)], [(a, b), (c, d)], [(c, d), (x, y)]];
    match case.shape {
        Shape::Pixel => Box::new(move |at, _, old| (at == (x, y)).then_some(old + 100)),
        Shape::Line => ink(move |at| on_line(sides[0], at)),
        Shape::Rect => border(in_rect),
        Shape::FillRect => ink(in_rect),
        Shape::Dither => Box::new(move |at, (column, row), _| {
            (in_rect(at) && case.flag((15 - row % 4 * 4 - column % 4) as u32)).then_some(INK)
        }),
        Shape::Recolor => Box::new(move |at, _, old| in_rect(at).then_some(old + 100)),
        Shape::Circle => border(oval(a, a)),
        Shape::FillCircle => ink(oval(a, a)),
        Shape::Ellipse => border(oval(a, b)),
        Shape::FillEllipse => ink(oval(a, b)),
        Shape::Triangle => ink(move |at| sides.iter().any(|&side| on_line(side, at))),
        Shape::FillTriangle => ink(move |at| in_triangle(sides, at)),
        Shape::Sprite => Box::new(move |at, _, _| sprite(case, (at.0 - x, at.1 - y))),
        Shape::Map => map(case, (x, y)),
        Shape::Text => ink(text(case.text(), (x, y), 1, 0)),
        Shape::Number => ink(text(&a.to_string(), (x, y), 1, 0)),
        Shape::StyledText | Shape::Typeset => styled_text(case, (x, y)),
        Shape::TurnedSprite => turned_sprite(case, (x, y), drawn),
        Shape::WideMap => wide_map(case, (x, y)),
    }
}

/// The second coordinate, rounded, at which a line has this first one. Halves round onwards.
fn crossing(mut ends: [Point; 2], at: i128) -> Option<i128> {
    ends.sort();
    let [(from, start), (to, end)] = ends;
    let run = (to - from).max(1);
    let moved = || (2 * (at - from) * (end - start).abs() + run) / (2 * run);
    (from..=to).contains(&at).then(|| start + moved() * (end - start).signum())
}

fn on_line(ends @ [a, b]: [Point; 2], (x, y): Point) -> bool {
    if (a.0 - b.0).abs() >= (a.1 - b.1).abs() {
        crossing(ends, x) == Some(y)
    } else {
        crossing(ends.map(|(x, y)| (y, x)), y) == Some(x)
    }
}

fn in_triangle(sides: [[Point; 2]; 3], (x, y): Point) -> bool {
    let crossings = sides.map(|side @ [a, b]| match a.1 == b.1 {
        true => [a, b].map(|end| (end.1 == y).then_some(end.0)),
        false => [crossing(side.map(|(x, y)| (y, x)), y), None],
    });
    let crossings = || crossings.as_flattened().iter().flatten();
    crossings().any(|&left| left <= x) && crossings().any(|&right| right >= x)
}

fn in_ellipse((x, y): Point, radius_x: i128, radius_y: i128) -> bool {
    if x.abs() > radius_x || y.abs() > radius_y {
        return false;
    }
    let [x, y, a, b] =
        [2 * x, 2 * y, 2 * radius_x + 1, 2 * radius_y + 1].map(|size| size.pow(2) as u128);
    x * b <= a * (b - y)
}

fn drawn_size(case: &Case, own: i128, given: i32) -> i128 {
    match case.choice(5, 2) {
        0 => given.into(),
        1 => own * i128::from(case.choice(20, 3) - 1),
        _ => own,
    }
}

fn recolored(case: &Case, color: u8) -> u8 {
    if case.choice(3, 2) == 0 { TABLE[usize::from(color)] } else { color }
}

/// Each pixel shows what lies under its middle. A sine is right to 2 parts in 65,536, and a step in
/// the sprite to 4, so at some distance from the middle the place is that much in doubt.
fn turned_sprite<'a>(case: &'a Case, origin: Point, drawn: &'a [u8]) -> Painter<'a> {
    let sprite = case.sprite();
    let own = [sprite.width(), sprite.height()];
    let sizes = [0, 1].map(|axis| drawn_size(case, own[axis].into(), case.numbers[2 + axis]));
    let (sin, cos) = (f64::from(case.angle().0) / 65_536.0 * TAU).sin_cos();
    let reach = 2 * (sizes[0].min(4096) + sizes[1].min(4096));
    Box::new(move |at, (column, row), old| {
        let halves = [2 * (at.0 - origin.0) + 1 - sizes[0], 2 * (at.1 - origin.1) + 1 - sizes[1]];
        if sizes.iter().any(|&size| size <= 0) || halves.iter().any(|half| half.abs() > reach) {
            return None;
        }
        let [x, y] = halves.map(|half| half as f64 / 2.0);
        let [columns, rows] =
            [(0, x * cos + y * sin), (1, y * cos - x * sin)].map(|(axis, along)| {
                let own = f64::from(own[axis]);
                let scale = own / sizes[axis].min(4096) as f64;
                let place =
                    own / 2.0 + along * scale * if case.flag(1 + axis as u32) { -1.0 } else { 1.0 };
                let doubt =
                    (x.abs() + y.abs() + 1.0) * (2.0 * scale + 4.0 * scale.max(1.0)) / 65_536.0;
                (place - doubt).floor() as i32..(place + doubt).floor() as i32 + 1
            });
        let color = |x, y| sprite.pixel(x, y).map_or(old, |color| recolored(case, color));
        let shown = drawn[(row * 160 + column) as usize];
        let is_allowed = rows.clone().any(|y| columns.clone().any(|x| color(x, y) == shown));
        Some(if is_allowed { shown } else { color(columns.start, rows.start) })
    })
}

fn sprite(case: &Case, (x, y): Point) -> Option<u8> {
    let sprite = case.sprite();
    let along = |at: i128, own: i32, given: i32, flipped: bool| {
        let own = i128::from(own);
        let size = drawn_size(case, own, given);
        let source = (0..size).contains(&at).then(|| (2 * at + 1) * own / (2 * size))?;
        Some(if flipped { own - 1 - source } else { source } as i32)
    };
    let column = along(x, sprite.width(), case.numbers[2], case.flag(1))?;
    let color = sprite.pixel(column, along(y, sprite.height(), case.numbers[3], case.flag(2))?)?;
    Some(recolored(case, color))
}

fn map(case: &Case, origin: Point) -> Painter<'static> {
    let (map, tiles) = case::map(case.choice(0, 8));
    let (width, height) = map.tile_size();
    Box::new(move |at, _, _| {
        let (x, y) = ((at.0 - origin.0).try_into().ok()?, (at.1 - origin.1).try_into().ok()?);
        tiles.get(usize::from(map.at(x, y)?))?.pixel(x % width, y % height)
    })
}

fn wide_map(case: &Case, origin: Point) -> Painter<'static> {
    let sprites = case::wide_map(case.choice(0, 8)).1;
    let (width, height) = (sprites[0].width(), sprites[0].height());
    Box::new(move |at, _, _| {
        let x = i32::try_from(at.0 - origin.0).ok().filter(|x| (0..47 * width).contains(x))?;
        let y = i32::try_from(at.1 - origin.1).ok().filter(|y| (0..33 * height).contains(y))?;
        let cell = NOISE[(y / height * 47 + x / width) as usize];
        sprites.get(usize::from(cell))?.pixel(x % width, y % height)
    })
}

/// The same as [`text`], in the font of the cases.
fn typeset(text: &str, origin: Point, scale: i128, halves: i128) -> impl Fn(Point) -> bool + use<> {
    /// A square this wide, round the origin, holds any of the texts.
    const SIDE: i128 = 2048;
    let index = |x: i128, y: i128| ((y + SIDE / 2) * SIDE + x + SIDE / 2) as usize;
    let mut lit = vec![false; (SIDE * SIDE) as usize];
    let letter =
        |character| *LETTERS.iter().find(|letter| letter.0 == character).unwrap_or(&LETTERS[5]);
    for (number, line) in (0..).zip(text.lines()) {
        let width: i128 = line.chars().map(|character| i128::from(letter(character).1)).sum();
        let mut pen = -width * halves / 2;
        for (_, advance, offset, (width, height), start) in line.chars().map(letter) {
            let top = number * i128::from(case::LINE_HEIGHT) + i128::from(offset.1);
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                let byte = LETTER_INK[start as usize + usize::from(x / 8 * height + y)];
                lit[index(pen + i128::from(offset.0) + i128::from(x), top + i128::from(y))] |=
                    byte >> (x % 8) & 1 == 1;
            }
            pen += i128::from(advance);
        }
    }
    move |(x, y)| {
        let [x, y] = [x - origin.0, y - origin.1].map(|at| at.div_euclid(scale));
        x.abs().max(y.abs()) < SIDE / 2 && lit[index(x, y)]
    }
}

/// `halves` is how many halves of each line lie to the left of the origin.
fn text(text: &str, origin: Point, scale: i128, halves: i128) -> impl Fn(Point) -> bool + use<> {
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    move |(x, y)| {
        let lit = || {
            let y = usize::try_from((y - origin.1).div_euclid(scale)).ok()?;
            let line = lines.get(y / 7)?;
            let x = (x - origin.0).div_euclid(scale) + line.len() as i128 * 2 * halves;
            let x = usize::try_from(x).ok()?;
            Some(glyph(*line.get(x / 4)?).get(y % 7)? >> (x % 4) & 1 == 1)
        };
        lit() == Some(true)
    }
}

fn styled_text(case: &Case, origin: Point) -> Painter<'static> {
    let scale = case.text_scale().into();
    let halves = (case.choice(14, 8) % 3).into();
    let words = format!("{}{}", case.text(), case.numbers[2]);
    let lit: Box<dyn Fn(Point) -> bool> = match case.shape {
        Shape::Typeset => Box::new(typeset(&words, origin, scale, halves)),
        _ => Box::new(text(&words, origin, scale, halves)),
    };
    let around = (0..9).map(|index| (index % 3 - 1, index / 3 - 1)).collect();
    let casts = [vec![], vec![(1, 1)], around][case.choice(6, 8) as usize % 3].clone();
    Box::new(move |(x, y), _, _| {
        let backed = || casts.iter().any(|cast| lit((x - cast.0 * scale, y - cast.1 * scale)));
        lit((x, y)).then_some(INK).or_else(|| backed().then_some(BACKING))
    })
}
