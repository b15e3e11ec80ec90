//! The boot parameter: `key=value` pairs, separated by spaces, in any letter case.

use crate::explore::Start;
use crate::race::COURSES;
use crate::settings::{Setting, Settings, Values};
use crate::space::turn;
use crate::view::Renderer;
use crate::worlds::WorldName;
use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::Camera;
use core::fmt::{self, Display, Formatter};

/// Where the cartridge starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boot {
    /// At the title screen.
    Title,
    /// At the start of a course, counted from 0.
    Race(usize),
    /// In free flight.
    Explore(Start),
}

/// A key of the boot parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/boot-parameter.md describes them")]
pub enum Key {
    Course,
    Tour,
    Camera,
    Setting(Setting),
}

/// What is wrong with a boot parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BootError<'a> {
    /// This is no key.
    UnknownKey(&'a str),
    /// The key does not take this value.
    BadValue(Key, &'a str),
    /// `course` came with other keys.
    CourseNotAlone,
    /// `world=data` came with no data.
    NoData,
}

impl Boot {
    /// Reads a boot parameter. Where a key comes twice, the later one counts.
    pub fn parse(text: &str, has_data: bool) -> Result<Self, BootError<'_>> {
        let world = if has_data { WorldName::Data } else { WorldName::Islands };
        let mut start =
            Start { settings: Settings::new(world, Renderer::Axel), camera: None, tour: None };
        let (mut course, mut explores) = (None, false);
        let (mut renderer_named, mut renderer_implied) = (false, None);
        for pair in text.split_whitespace() {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let key = Key::all().find(|key| key.name().eq_ignore_ascii_case(name));
            let key = key.ok_or(BootError::UnknownKey(name))?;
            let bad = BootError::BadValue(key, value);
            explores |= key != Key::Course;
            match key {
                Key::Course => course = Some(parse_course(value).ok_or(bad)?),
                Key::Tour => start.tour = Some(value.parse().or(Err(bad))?),
                Key::Camera => start.camera = Some(parse_camera(value).ok_or(bad)?),
                Key::Setting(setting) => {
                    start.settings.set(setting, parse_value(setting.values(), value).ok_or(bad)?);
                    renderer_named |= setting == Setting::Renderer;
                    renderer_implied = setting.owner().or(renderer_implied);
                }
            }
        }
        if let (false, Some(renderer)) = (renderer_named, renderer_implied) {
            start.settings.choose(Setting::Renderer, renderer as i32);
        }
        match course {
            Some(_) if explores => Err(BootError::CourseNotAlone),
            Some(course) => Ok(Self::Race(course)),
            None if start.settings.world() == WorldName::Data && !has_data => {
                Err(BootError::NoData)
            }
            None if explores || has_data => Ok(Self::Explore(start)),
            None => Ok(Self::Title),
        }
    }
}

impl Key {
    fn all() -> impl Iterator<Item = Self> {
        [Self::Course, Self::Tour, Self::Camera].into_iter().chain(Setting::ALL.map(Self::Setting))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Course => "course",
            Self::Tour => "tour",
            Self::Camera => "camera",
            Self::Setting(setting) => setting.key(),
        }
    }

    fn write_accepted(self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Course => write!(formatter, "a number from 1 to {}", COURSES.len()),
            Self::Tour => write!(formatter, "a whole number from 0 to {}", u64::MAX),
            Self::Camera => write!(
                formatter,
                "six numbers with no spaces, x,y,height,yaw,pitch,roll, and a height from 0 to {}",
                Camera::CEILING.floor()
            ),
            Self::Setting(setting) => match setting.values() {
                Values::Names(names) => write_list(formatter, names.iter().copied()),
                Values::Whole(least, most) => {
                    write!(formatter, "a whole number from {least} to {most}")
                }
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
            Self::CourseNotAlone => formatter.write_str("`course` goes with no other key"),
            Self::NoData => formatter.write_str("`world=data` needs --data"),
        }
    }
}

fn write_list<'a>(formatter: &mut Formatter, words: impl Iterator<Item = &'a str>) -> fmt::Result {
    let separators = core::iter::once("one of: ").chain(core::iter::repeat(", "));
    separators.zip(words).try_for_each(|(separator, word)| write!(formatter, "{separator}{word}"))
}

fn parse_course(text: &str) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < COURSES.len())
}

fn parse_value(values: Values, text: &str) -> Option<Fixed> {
    match values {
        Values::Names(names) => {
            let index = names.iter().position(|name| name.eq_ignore_ascii_case(text))?;
            Some(Fixed::from_int(index as i32))
        }
        Values::Whole(least, most) => text
            .parse::<i16>()
            .ok()
            .filter(|number| (least..=most).contains(number))
            .map(Fixed::from),
        Values::Decimal(most) => parse_decimal(text, 0.0, most.into()),
    }
}

/// Floats are slow here, but this runs once.
fn parse_decimal(text: &str, least: f64, most: f64) -> Option<Fixed> {
    text.parse().ok().filter(|number| (least..=most).contains(number)).map(Fixed::from_f64)
}

fn parse_camera(text: &str) -> Option<Camera> {
    let mut parts = text.split(',');
    let mut next = || parse_decimal(parts.next()?, i16::MIN.into(), i16::MAX.into());
    let angle = |degrees: Fixed| -> Angle { turn((degrees.to_bits() + 180).div_euclid(360)) };
    let (x, y, height) = (next()?, next()?, next()?);
    let [yaw, pitch, roll] = [next()?, next()?, next()?].map(angle);
    let fits = parts.next().is_none() && (Fixed::ZERO..=Camera::CEILING).contains(&height);
    fits.then_some(Camera { x, y, height, yaw, pitch, roll })
}
