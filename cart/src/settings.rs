//! What can be chosen about the view. One table serves the boot parameter and the Explore menu.

use crate::renderer::Renderer;
use crate::worlds::{self, WorldName};
use axel8_sdk::clock::Rate;
use axel8_sdk::math::Fixed;
use axel8_sdk::spec::CYCLES_PER_FRAME;
use axel8_terrain::{classic, heightfield, published};
use core::fmt::{self, Display};
use core::ops::RangeInclusive;

/// The deadlines that the terrain can be given. Those that do not fit in a frame take two.
pub const BUDGETS: RangeInclusive<u32> = 0..=2 * CYCLES_PER_FRAME;

/// One thing that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/boot-parameter.md describes them")]
pub enum Setting {
    World,
    Renderer,
    Colors,
    Scale,
    Horizon,
    Factor,
    View,
    Smooth,
    Objects,
    Fog,
    Map,
    Hud,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    /// One of these, held as its index.
    Names(&'static [&'static str]),
    /// A whole number from one to the other.
    Whole(i16, i16),
    /// Any number from 0 to this.
    Decimal(i16),
}

const SWITCH: Values = Values::Names(&["off", "on"]);

impl Setting {
    /// Every setting, in the menu's order.
    pub const ALL: [Self; 12] = {
        use Setting::*;
        [World, Renderer, Colors, Scale, Horizon, Factor, View, Smooth, Objects, Fog, Map, Hud]
    };

    /// Its key, its values, and the renderers that heed it. None means all.
    fn row(self) -> (&'static str, Values, &'static [Renderer]) {
        use {Renderer::*, Values::*};
        match self {
            Self::World => ("world", Names(&WorldName::NAMES), &[]),
            Self::Renderer => ("renderer", Names(&Renderer::NAMES), &[]),
            Self::Colors => ("colors", Names(&["map", "altitude"]), &[Classic]),
            Self::Scale => (
                "scale",
                Whole(*classic::SCALES.start() as i16, *classic::SCALES.end() as i16),
                &[Classic],
            ),
            Self::Horizon => ("horizon", Whole(-60, 60), &[Classic]),
            Self::Factor => ("factor", Decimal(published::MAX_FACTOR.floor() as i16), &[Published]),
            Self::View => ("view", Names(&["cone", "truncated", "stereo"]), &[Heightfield]),
            Self::Smooth => ("smooth", SWITCH, &[Heightfield]),
            Self::Objects => ("objects", SWITCH, &[Axel, Free]),
            Self::Fog => ("fog", SWITCH, &[]),
            Self::Map => ("map", SWITCH, &[]),
            Self::Hud => ("hud", SWITCH, &[]),
        }
    }

    /// What the menu and the boot parameter call it.
    pub fn key(self) -> &'static str {
        self.row().0
    }

    /// What it can be set to.
    pub fn values(self) -> Values {
        self.row().1
    }

    /// The first renderer that heeds it, unless they all do.
    pub fn owner(self) -> Option<Renderer> {
        self.row().2.first().copied()
    }

    /// Whether a renderer heeds it.
    pub fn applies_to(self, renderer: Renderer) -> bool {
        self.owner().is_none() || self.row().2.contains(&renderer)
    }
}

/// A value for every setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    values: [Fixed; Setting::ALL.len()],
    /// The cycle by which `axel` or `free` must be done, if that is before the picture needs it to be.
    pub budget: Option<u32>,
    /// How many cells they see, in place of the world's own distance.
    pub distance: Option<i32>,
}

impl Settings {
    /// The defaults, for a world and a renderer.
    pub fn new(world: WorldName, renderer: Renderer) -> Self {
        let mut settings = Self { values: Default::default(), budget: None, distance: None };
        settings.choose(Setting::World, world as i32);
        settings.choose(Setting::Renderer, renderer as i32);
        settings.choose(Setting::Scale, classic::Options::default().scale.into());
        settings.set(Setting::Factor, published::Options::default().factor);
        settings.choose(Setting::Fog, 1);
        settings.choose(Setting::Hud, 1);
        settings
    }

    /// A setting's number, or the index of its name.
    pub fn get(&self, setting: Setting) -> Fixed {
        self.values[setting as usize]
    }

    /// Changes a setting to one of its [`Values`].
    pub fn set(&mut self, setting: Setting, value: Fixed) {
        self.values[setting as usize] = value;
    }

    /// As [`set`](Self::set), for a whole number.
    pub fn choose(&mut self, setting: Setting, value: i32) {
        self.set(setting, Fixed::from_int(value));
    }

    /// Adds to a setting. Names go round, and numbers stop at their ends.
    pub fn add(&mut self, setting: Setting, amount: Fixed) {
        let sum = self.get(setting) + amount;
        let value = match setting.values() {
            Values::Names(names) => {
                let lacks_last = setting == Setting::World && worlds::supplied().is_none();
                Fixed::from_int(sum.floor().rem_euclid(names.len() as i32 - i32::from(lacks_last)))
            }
            Values::Whole(least, most) => sum.clamp(least.into(), most.into()),
            Values::Decimal(most) => sum.clamp(Fixed::ZERO, most.into()),
        };
        self.set(setting, value);
    }

    /// Moves a setting on by some presses in the menu.
    pub fn adjust(&mut self, setting: Setting, presses: i32) {
        let step = match setting.values() {
            Values::Names(_) => Fixed::ONE,
            Values::Whole(..) => Fixed::from_int(10),
            Values::Decimal(_) => Fixed::ONE / 4,
        };
        self.add(setting, step * presses);
    }

    /// A setting's value, as the boot parameter would give it.
    pub fn show(&self, setting: Setting) -> impl Display {
        let value = self.get(setting);
        fmt::from_fn(move |formatter| match setting.values() {
            Values::Names(names) => formatter.write_str(names[value.floor() as usize]),
            Values::Whole(..) => value.floor().fmt(formatter),
            Values::Decimal(_) => write!(formatter, "{value:.2}"),
        })
    }

    fn pick<T: Copy>(&self, setting: Setting, choices: &[T]) -> T {
        choices[self.get(setting).floor() as usize]
    }

    /// Whether a switch is on, and the renderer heeds it.
    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != Fixed::ZERO && setting.applies_to(self.renderer())
    }

    /// The world.
    pub fn world(&self) -> WorldName {
        self.pick(Setting::World, &WorldName::ALL)
    }

    /// The renderer.
    pub fn renderer(&self) -> Renderer {
        self.pick(Setting::Renderer, &Renderer::ALL)
    }

    /// The options for `classic`.
    pub fn classic(&self) -> classic::Options {
        classic::Options {
            colors: self.pick(Setting::Colors, &[classic::Colors::Map, classic::Colors::Altitude]),
            scale: self.get(Setting::Scale).floor() as u8,
            horizon: self.get(Setting::Horizon).floor() as i8,
            fog: self.is_on(Setting::Fog),
        }
    }

    /// The options for `heightfield`.
    pub fn heightfield(&self) -> heightfield::Options {
        use heightfield::View::*;
        let view = self.pick(Setting::View, &[Cone, Truncated, Stereo]);
        heightfield::Options {
            view,
            smooth: self.is_on(Setting::Smooth),
            fog: self.is_on(Setting::Fog),
        }
    }

    /// Whether the renderer puts colours of its own in place of the world's.
    pub fn replaces_palette(&self) -> bool {
        self.is_stereo() || self.is_on(Setting::Colors)
    }

    fn is_stereo(&self) -> bool {
        self.is_on(Setting::View) && self.heightfield().view == heightfield::View::Stereo
    }

    /// The rate that the renderer can keep up.
    pub fn rate(&self) -> Rate {
        let is_lavish = self.budget.is_some_and(|cycles| cycles > CYCLES_PER_FRAME);
        let slow = is_lavish || self.is_stereo() || self.is_on(Setting::Smooth);
        if slow { Rate::Thirty } else { Rate::Sixty }
    }
}
