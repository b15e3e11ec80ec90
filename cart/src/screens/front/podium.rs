//! The end of a cup: the best three craft turn over their steps, in a shower of confetti.

use crate::assets::{CYAN, GOLD, GREEN, GREY, INK, PANEL, RED, WHITE};
use crate::rules::{Cup, Medal, Mode, Order};
use crate::screens::destination::{Destination, Page};
use crate::space::{self, turn};
use crate::things::Livery;
use crate::ui::{self, Choice, HEIGHT, MIDDLE, Menu, WIDTH};
use axel8_sdk::math::{Angle, Fixed, Random, Vec3};
use axel8_sdk::{Screen, TextStyle, clock};
use axel8_terrain::{Depth, FOCAL_LENGTH, Pose, Scene, World};

pub const MENU: Menu = Menu::centered(106, 40, 1);

/// The middle and the top of each step, from the winner's down.
const STEPS: [(i32, i32); 3] = [(MIDDLE, 62), (MIDDLE - 44, 72), (MIDDLE + 44, 79)];
const STEP_WIDTH: i32 = 44;
const FLOOR: i32 = 104;
/// Cells from the eye to the craft.
const DISTANCE: i32 = 13;

pub fn act(choice: Choice) -> Option<Destination> {
    matches!(choice, Choice::Picked | Choice::Left).then_some(Destination::Page(Page::Title))
}

pub fn draw(screen: &mut Screen, cup: Cup, table: &Order) {
    let place = table.place_of(0);
    let medal = Medal::for_place(place);
    let verdict = ["CHAMPION!", "SECOND", "THIRD", "FOURTH"][place];
    if medal.is_some() {
        draw_confetti(screen);
    }
    ui::headline(screen, 8, verdict, medal.map_or(WHITE, ui::medal_color));
    screen.fill_rect(MIDDLE - 36, 21, 72, 8, INK);
    ui::caption(screen, 22, format_args!("{}, {}", cup.name(), cup.skill.name()), GREY);

    for ((&number, medal), (x, top)) in table.iter().zip(Medal::ALL).zip(STEPS) {
        let livery = Livery::of(number, Mode::Cup(cup));
        screen.fill_rect(x - STEP_WIDTH / 2, top, STEP_WIDTH, FLOOR - top, PANEL);
        screen.fill_rect(x - STEP_WIDTH / 2, top, STEP_WIDTH, 3, ui::medal_color(medal));
        screen.text_with(x, top + 6, livery.name, TextStyle::new(livery.color).centered());
        let points = format_args!("{} points", cup.points[number]);
        screen.text_with(x, top + 15, points, TextStyle::new(WHITE).centered());
    }
}

fn draw_confetti(screen: &mut Screen) {
    let mut random = Random::new(1);
    let age = (clock::frame() % (1 << 20)) as i32;
    for color in [GOLD, RED, WHITE, CYAN, GREEN].into_iter().cycle().take(30) {
        let y = (random.range(0..HEIGHT) + age * random.range(2..6) / 8) % HEIGHT;
        let flutter = y / 5 % 2;
        screen.fill_rect(random.range(0..WIDTH) + flutter, y, 2 - flutter, 1 + flutter, color);
    }
}

/// The craft are in the world, just ahead of the camera, wherever that has flown to.
#[inline(never)]
pub fn draw_craft(screen: &mut Screen, world: &World, depth: &Depth, cup: Cup, table: &Order) {
    let projector = depth.projector();
    let [right, up, forward] = projector.axes().map(|[x, y, z]| Vec3::new(x, y, z));
    let cells = |pixels: i32| Fixed::from_int(pixels * DISTANCE) / FOCAL_LENGTH;
    let ahead = space::place(projector.eye()) + forward * DISTANCE;
    let yaw = turn(clock::frame().wrapping_mul(300) as i32);
    let mut scene = Scene::<3>::new(world, depth);
    for (&number, (x, top)) in table.iter().zip(STEPS) {
        let place = ahead + right * cells(x - MIDDLE) + up * cells(HEIGHT / 2 - top + 14);
        let pose = Pose { pitch: Angle::from_degrees(-25), ..Pose::new(space::point(place), yaw) };
        scene.model(Livery::of(number, Mode::Cup(cup)).model, pose);
    }
    scene.draw(screen);
}
