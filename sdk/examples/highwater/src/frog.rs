//! How the frog moves. Speeds are in pixels a picture.

use crate::assets;
use crate::tower::{self, LEDGE, PLANK, TILE, TOADSTOOL, Tower};
use axel8_sdk::input::Pad;
use axel8_sdk::math::{Fixed, Vec2};
use axel8_sdk::{Buttons, Screen, SpriteStyle, sound};

const GRAVITY: Fixed = Fixed::from_ratio(1, 5);
const RUN: Fixed = Fixed::from_ratio(8, 5);
const FASTEST_FALL: Fixed = Fixed::from_int(4);
/// A little over four tiles high, if A stays down.
const JUMP: Fixed = Fixed::from_ratio(-39, 10);
const BOUNCE: Fixed = Fixed::from_int(-6);
/// A jump still works for this many pictures after leaving a ledge, or before landing on one.
const GRACE: u8 = 6;
/// Pictures that a plank bears the frog for.
const PLANK_STRENGTH: u8 = 20;

#[derive(Clone, Default)]
pub struct Frog {
    /// The point between its feet.
    position: Vec2,
    velocity: Vec2,
    faces_left: bool,
    /// Whether letting go of A cuts this rise short.
    jumping: bool,
    // These count pictures.
    footing: u8,
    wish_to_jump: u8,
    on_plank: u8,
    dazed: u8,
}

impl Frog {
    pub fn new() -> Self {
        Self { position: Vec2::from_ints(tower::WIDTH / 2, tower::GROUND), ..Self::default() }
    }

    pub fn feet(&self) -> (i32, i32) {
        self.position.floor()
    }

    pub fn update(&mut self, pad: Pad, tower: &mut Tower) {
        for timer in [&mut self.footing, &mut self.wish_to_jump, &mut self.dazed] {
            *timer = timer.saturating_sub(1);
        }
        if self.dazed == 0 {
            self.steer(pad);
        }
        let cut_short = self.jumping && self.velocity.y < Fixed::ZERO && !pad.held(Buttons::A);
        let pull = if cut_short { GRAVITY * 3 } else { GRAVITY };
        self.velocity.y = (self.velocity.y + pull).min(FASTEST_FALL);

        let (_, before) = self.feet();
        self.position += self.velocity;
        let width = Fixed::from_int(tower::WIDTH);
        self.position.x = (self.position.x + width) % width;
        // Ledges only stop a fall: the frog jumps up through them.
        let (_, after) = self.feet();
        let surface = after - after.rem_euclid(TILE);
        if self.velocity.y > Fixed::ZERO && before <= surface {
            self.land(surface, tower);
        }
    }

    /// From above, a wasp is a springboard. From anywhere else it stings.
    pub fn meet_wasp(&mut self, wasp_x: i32, wasp_y: i32) {
        let (x, y) = self.feet();
        if self.velocity.y > Fixed::ZERO && y < wasp_y + 2 {
            self.bounce();
        } else if self.dazed == 0 {
            self.dazed = 25;
            self.velocity = Vec2::from_ints(if x < wasp_x { -2 } else { 2 }, 0);
            sound::play(&assets::STING);
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let pose = match self.footing {
            GRACE if self.dazed == 0 => 0,
            _ if self.velocity.y < Fixed::ZERO => 1,
            _ if self.velocity == Vec2::ZERO => 0,
            _ => 2,
        };
        let style = SpriteStyle::new().flip_x(self.faces_left).flip_y(self.dazed > 0);
        let (x, y) = self.feet();
        for x in [x - tower::WIDTH, x, x + tower::WIDTH] {
            screen.sprite_with(x - 6, y - 10, &assets::FROG[pose], style);
        }
    }

    fn steer(&mut self, pad: Pad) {
        let direction = pad.axis(Buttons::LEFT, Buttons::RIGHT);
        self.velocity.x += (RUN * direction - self.velocity.x) / 4;
        if direction != 0 {
            self.faces_left = direction < 0;
        }
        if pad.pressed(Buttons::A) {
            self.wish_to_jump = GRACE;
        }
        if self.wish_to_jump > 0 && self.footing > 0 {
            self.velocity.y = JUMP;
            self.jumping = true;
            self.wish_to_jump = 0;
            self.footing = 0;
            self.on_plank = 0;
            sound::play(&assets::JUMP);
        }
    }

    fn land(&mut self, surface: i32, tower: &mut Tower) {
        let (x, _) = self.feet();
        let toes = [x - 3, x + 3];
        let stands_on = |tile| toes.into_iter().find(|&x| tower.tile_at(x, surface) == Some(tile));
        match [TOADSTOOL, LEDGE, PLANK].map(stands_on) {
            [None, None, None] => return,
            [Some(_), ..] => return self.bounce(),
            [_, Some(_), _] => self.on_plank = 0,
            [.., Some(plank)] => self.strain(plank, surface, tower),
        }
        self.position.y = Fixed::from_int(surface);
        self.velocity.y = Fixed::ZERO;
        self.footing = GRACE;
    }

    fn strain(&mut self, x: i32, y: i32, tower: &mut Tower) {
        self.on_plank = (self.on_plank + 1) % PLANK_STRENGTH;
        if self.on_plank == 0 {
            tower.remove_at(x, y);
            sound::play(&assets::CRACK);
        }
    }

    fn bounce(&mut self) {
        self.velocity.y = BOUNCE;
        self.jumping = false;
        self.footing = 0;
        sound::play(&assets::BOUNCE);
    }
}
