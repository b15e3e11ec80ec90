//! The boot parameter: `key=value` pairs, separated by spaces, in any letter case.

use crate::renderer::Renderer;
use crate::rules::{COURSES, Entry, MOST_PLAYERS, Mode, Skill};
use crate::settings::{BUDGETS, Setting, Settings, Values};
use crate::space::turn;
use crate::worlds::WorldName;
use arrayvec::ArrayString;
use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::{Camera, DISTANCES};
use core::fmt::{self, Display, Formatter};
use core::ops::RangeInclusive;

/// Where the cartridge starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boot {
    /// At the title screen.
    Title,
    /// At the start of a race.
    Race(Entry),
    /// In free flight.
    Explore(Start),
}

/// How free flight begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    /// What to draw, and how.
    pub settings: Settings,
    /// A camera that stays exactly as it is until the player or a tour moves it.
    pub camera: Option<Camera>,
    /// The seed of a tour to fly.
    pub tour: Option<u64>,
}

/// A key of the boot parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/boot-parameter.md describes them")]
pub enum Key {
    Course,
    Rivals,
    Players,
    Tour,
    Camera,
    Budget,
    Distance,
    Setting(Setting),
}

/// What is wrong with a boot parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BootError<'a> {
    /// This is no key.
    UnknownKey(&'a str),
    /// The key does not take this value.
    BadValue(Key, &'a str),
    /// A key of a race came with one of free flight.
    Mixed(Key, Key),
    /// `world=data` came with no data.
    NoData,
}

impl Boot {
    /// Reads a boot parameter. Where a key comes twice, the later one counts.
    pub fn parse(text: &str, has_data: bool) -> Result<Self, BootError<'_>> {
        let world = if has_data { WorldName::Data } else { WorldName::Islands };
        let mut start =
            Start { settings: Settings::new(world, Renderer::Axel), camera: None, tour: None };
        let mut course = 1;
        let mut players = 1;
        let mut rivals = None;
        let mut racing_key = None;
        let mut flying_key = None;
        let mut is_renderer_named = false;
        let mut implied_renderer = None;
        for pair in text.split_whitespace() {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let key = Key::all().find(|key| key.name().eq_ignore_ascii_case(name));
            let key = key.ok_or(BootError::UnknownKey(name))?;
            let bad = BootError::BadValue(key, value);
            let settings = &mut start.settings;
            match key {
                Key::Course => course = parse_whole(value, 1..=COURSES.len()).ok_or(bad)?,
                Key::Rivals => {
                    rivals = Some(Skill::ALL[parse_name(&Skill::NAMES, value).ok_or(bad)?])
                }
                Key::Players => players = parse_whole(value, 1..=MOST_PLAYERS).ok_or(bad)?,
                Key::Tour => start.tour = Some(value.parse().or(Err(bad))?),
                Key::Camera => start.camera = Some(parse_camera(value).ok_or(bad)?),
                Key::Budget => settings.budget = Some(parse_whole(value, BUDGETS).ok_or(bad)?),
                Key::Distance => {
                    settings.distance = Some(parse_whole(value, DISTANCES).ok_or(bad)?)
                }
                Key::Setting(setting) => {
                    settings.set(setting, parse_value(setting.values(), value).ok_or(bad)?);
                    is_renderer_named |= setting == Setting::Renderer;
                    implied_renderer = setting.owner().or(implied_renderer);
                }
            }
            if key.starts_a_race() {
                racing_key = Some(key);
            } else {
                flying_key = Some(key);
            }
        }
        if let (false, Some(renderer)) = (is_renderer_named, implied_renderer) {
            start.settings.choose(Setting::Renderer, renderer as i32);
        }
        let mode = match players {
            1 => rivals.map_or(Mode::Trial, Mode::Race),
            _ => Mode::Duel(rivals.unwrap_or_default()),
        };
        match (racing_key, flying_key) {
            (Some(racing), Some(flying)) => Err(BootError::Mixed(racing, flying)),
            (Some(_), None) => Ok(Self::Race(Entry { course: course - 1, mode })),
            _ if start.settings.world() == WorldName::Data && !has_data => Err(BootError::NoData),
            (None, None) if !has_data => Ok(Self::Title),
            (None, _) => Ok(Self::Explore(start)),
        }
    }
}

impl Key {
    fn all() -> impl Iterator<Item = Self> {
        let own = [
            Self::Course,
            Self::Rivals,
            Self::Players,
            Self::Tour,
            Self::Camera,
            Self::Budget,
            Self::Distance,
        ];
        own.into_iter().chain(Setting::ALL.map(Self::Setting))
    }

    fn starts_a_race(self) -> bool {
        matches!(self, Self::Course | Self::Rivals | Self::Players)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Course => "course",
            Self::Rivals => "rivals",
            Self::Players => "players",
            Self::Budget => "budget",
            Self::Distance => "distance",
            Self::Tour => "tour",
            Self::Camera => "camera",
            Self::Setting(setting) => setting.key(),
        }
    }

    fn write_accepted(self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Course => write!(formatter, "a number from 1 to {}", COURSES.len()),
            Self::Rivals => write_list(formatter, Skill::NAMES.into_iter()),
            Self::Players => write_range(formatter, 1..=MOST_PLAYERS),
            Self::Budget => write_range(formatter, BUDGETS),
            Self::Distance => write_range(formatter, DISTANCES),
            Self::Tour => write_range(formatter, 0..=u64::MAX),
            Self::Camera => write!(
                formatter,
                "six numbers with no spaces, x,y,height,yaw,pitch,roll, and a height from 0 to {}",
                Camera::CEILING.floor()
            ),
            Self::Setting(setting) => match setting.values() {
                Values::Names(names) => write_list(formatter, names.iter().copied()),
                Values::Whole(least, most) => write_range(formatter, least..=most),
                Values::Decimal(most) => write!(formatter, "a number from 0 to {most}"),
            },
        }
    }
}

impl Display for BootError<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match *self {
            Self::UnknownKey(name) => {
                write!(formatter, "unknown key `{name}`; expected ")?;
                write_list(formatter, Key::all().map(Key::name))
            }
            Self::BadValue(key, value) => {
                write!(formatter, "unknown value in `{}={value}`; expected ", key.name())?;
                key.write_accepted(formatter)
            }
            Self::Mixed(racing, flying) => write!(
                formatter,
                "`{}` is for a race and `{}` for free flight; expected no other key with course, rivals and players",
                racing.name(),
                flying.name()
            ),
            Self::NoData => formatter.write_str("`world=data` needs --data"),
        }
    }
}

fn write_list<'a>(formatter: &mut Formatter, words: impl Iterator<Item = &'a str>) -> fmt::Result {
    let separators = core::iter::once("one of: ").chain(core::iter::repeat(", "));
    separators.zip(words).try_for_each(|(separator, word)| write!(formatter, "{separator}{word}"))
}

fn write_range(formatter: &mut Formatter, range: RangeInclusive<impl Display>) -> fmt::Result {
    write!(formatter, "a whole number from {} to {}", range.start(), range.end())
}

fn parse_whole<T: TryFrom<i64> + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Option<T> {
    parse_integer(text)?.try_into().ok().filter(|number| range.contains(number))
}

/// Each type that is parsed would add its own code to the ROM.
#[inline(never)]
fn parse_integer(text: &str) -> Option<i64> {
    text.parse().ok()
}

fn parse_name(names: &[&str], text: &str) -> Option<usize> {
    names.iter().position(|name| name.eq_ignore_ascii_case(text))
}

fn parse_value(values: Values, text: &str) -> Option<Fixed> {
    match values {
        Values::Names(names) => parse_name(names, text).map(|index| Fixed::from_int(index as i32)),
        Values::Whole(least, most) => parse_whole(text, least..=most).map(Fixed::from),
        Values::Decimal(most) => {
            parse_decimal(text).filter(|number| (Fixed::ZERO..=most.into()).contains(number))
        }
    }
}

/// Reads a number such as `-1.5` or `7e1`. Floats would take 30 KB of ROM that the worlds need.
fn parse_decimal(text: &str) -> Option<Fixed> {
    /// Decimals past these are too small for a `Fixed` to show.
    const DECIMALS: usize = 8;
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.get(..DECIMALS).unwrap_or(fraction);
    let mut digits = ArrayString::<32>::from(whole).ok()?;
    digits.try_push_str(fraction).ok()?;
    let bits = parse_integer(&digits)?.checked_mul(Fixed::ONE.to_bits().into())?;
    let power = i32::from(parse_whole(exponent, i8::MIN..=i8::MAX)?) - fraction.len() as i32;
    let scale = 10_i64.saturating_pow(power.unsigned_abs());
    let bits = match power {
        0.. => bits.checked_mul(scale)?,
        _ => bits.saturating_add(bits.signum() * (scale / 2)) / scale,
    };
    bits.try_into().ok().map(Fixed::from_bits)
}

fn parse_camera(text: &str) -> Option<Camera> {
    let mut parts = text.split(',');
    let mut next = || parse_decimal(parts.next()?);
    let angle =
        |degrees: Fixed| -> Angle { turn(degrees.to_bits().saturating_add(180).div_euclid(360)) };
    let [x, y, height] = [next()?, next()?, next()?];
    let [yaw, pitch, roll] = [next()?, next()?, next()?].map(angle);
    let fits = parts.next().is_none() && (Fixed::ZERO..=Camera::CEILING).contains(&height);
    fits.then_some(Camera { x, y, height, yaw, pitch, roll })
}
