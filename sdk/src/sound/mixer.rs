//! Who has which channel, and which note is due on it.
//!
//! A channel is heard for its holder, or else its effect, or else its track of the music. A track
//! that is not heard keeps time, and comes back in the middle of its note.

use super::voice::{Voice, scale};
use super::{Effect, Music, Note};
use crate::spec::sound::CHANNELS;

/// A note that is over before the player sees it still sounds, if it began this few frames ago.
const GRACE_FRAMES: u32 = 2;
/// One frame, in the unit of [`Music::repeat_excess`].
const FRAME: i32 = 1 << 14;

pub(super) struct Mixer {
    pub lanes: [Lane; CHANNELS],
    pub music: Option<&'static Music>,
    /// The frame of the music that is being heard.
    pub position: u32,
    /// The frame at which this pass of it ends.
    end: u32,
    /// By how much the passes until then fall short of their true length, in [`FRAME`]s.
    shortfall: i32,
    pub paused: bool,
    pub music_volume: u8,
    /// The frame that all of this was last brought up to.
    pub frame: u32,
}

/// A channel, with those who want it.
pub(super) struct Lane {
    pub voice: Voice,
    pub reserved: bool,
    effect: Option<Playing>,
    track: Cursor,
}

struct Playing {
    effect: &'static Effect,
    cursor: Cursor,
    position: u32,
    volume: u8,
    pan: i8,
}

/// A place in a list of notes.
struct Cursor {
    /// The last note that has started.
    current: Option<&'static Note>,
    /// The notes that have not.
    coming: &'static [Note],
}

impl Cursor {
    const fn new(notes: &'static [Note]) -> Self {
        Self { current: None, coming: notes }
    }

    /// Moves on to a position, and gives the last note that starts on the way.
    #[inline]
    fn advance(&mut self, position: u32) -> Option<&'static Note> {
        let mut started = None;
        while let [note, later @ ..] = self.coming
            && note.start <= position
        {
            started = Some(note);
            self.current = started;
            self.coming = later;
        }
        started
    }
}

impl Lane {
    const fn new(channel: usize) -> Self {
        Self { voice: Voice::new(channel), reserved: false, effect: None, track: Cursor::new(&[]) }
    }

    fn is_free(&self) -> bool {
        !self.reserved && self.effect.is_none()
    }

    /// Plays what is left of a note at `position`.
    fn sound(&mut self, note: &Note, position: u32, volume: u8, pan: i8) {
        let age = position - note.start;
        let frames = note.frames.saturating_sub(age).max((age <= GRACE_FRAMES).into());
        if frames == 0 {
            return self.voice.release();
        }
        self.voice.start(note.instrument, note.pitch, frames);
        self.voice.set_volume(loudness(note, volume));
        self.voice.set_pan(note.instrument.pan.saturating_add(pan));
    }

    /// Lets the effect run on, and tells whether it has just ended.
    #[inline]
    fn advance_effect(&mut self, frames: u32) -> bool {
        let Some(playing) = &mut self.effect else { return false };
        playing.position += frames;
        let Playing { position, volume, pan, .. } = *playing;
        if position >= playing.effect.frames {
            self.effect = None;
            return true;
        }
        if let Some(note) = playing.cursor.advance(position) {
            self.sound(note, position, volume, pan);
        }
        false
    }
}

fn loudness(note: &Note, volume: u8) -> u8 {
    scale(scale(note.instrument.volume, note.volume), volume)
}

impl Mixer {
    pub const fn new() -> Self {
        let lanes = [Lane::new(0), Lane::new(1), Lane::new(2), Lane::new(3)];
        Self {
            lanes,
            music: None,
            position: 0,
            end: 0,
            shortfall: 0,
            paused: false,
            music_volume: 255,
            frame: 0,
        }
    }

    /// Lets some frames pass.
    pub fn advance(&mut self, frames: u32) {
        if !self.paused {
            self.advance_music(frames);
        }
        for channel in 0..CHANNELS {
            let lane = &mut self.lanes[channel];
            lane.voice.advance(frames);
            let note_due = lane.track.advance(self.position).is_some();
            if lane.advance_effect(frames) || note_due {
                self.resume(channel);
            }
        }
    }

    fn advance_music(&mut self, frames: u32) {
        let Some(music) = self.music else { return };
        self.position += frames;
        if let Some(excess) = self.position.checked_sub(self.end) {
            match music.repeat_from {
                Some(from) if from < music.frames => {
                    self.cue(Some(music), from);
                    self.plan_pass(music);
                    self.position += excess % (self.end - from);
                }
                _ => self.cue(None, 0),
            }
        }
    }

    /// Ends this pass on the frame that is nearest to where all the passes so far truly end.
    fn plan_pass(&mut self, music: &Music) {
        self.shortfall += i32::from(music.repeat_excess);
        let extra_frames = (self.shortfall + FRAME / 2).div_euclid(FRAME);
        self.shortfall -= extra_frames * FRAME;
        let soonest = music.repeat_from.map_or(0, |from| from.saturating_add(1).min(music.frames));
        self.end = music.frames.saturating_add_signed(extra_frames).max(soonest);
    }

    /// Puts each track at its first note from `position` on.
    fn cue(&mut self, music: Option<&'static Music>, position: u32) {
        self.music = music;
        self.position = position;
        for (channel, lane) in self.lanes.iter_mut().enumerate() {
            let notes =
                music.and_then(|music| music.tracks.get(channel)).map_or(&[][..], |track| track);
            let over = |note: &Note| note.start.saturating_add(note.frames) <= position;
            lane.track = Cursor::new(&notes[notes.partition_point(over)..]);
        }
    }

    /// Gives a channel back to the music, unless someone else has it.
    pub fn resume(&mut self, channel: usize) {
        let lane = &mut self.lanes[channel];
        match lane.track.current {
            _ if !lane.is_free() => {}
            Some(note) if !self.paused => lane.sound(note, self.position, self.music_volume, 0),
            _ => lane.voice.release(),
        }
    }

    pub fn set_music(&mut self, music: Option<&'static Music>) {
        self.cue(music, 0);
        self.shortfall = 0;
        if let Some(music) = music {
            self.plan_pass(music);
        }
        self.set_paused(false);
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        for channel in 0..CHANNELS {
            self.lanes[channel].track.advance(self.position);
            self.resume(channel);
        }
    }

    pub fn set_music_volume(&mut self, volume: u8) {
        self.music_volume = volume;
        for lane in self.lanes.iter().filter(|lane| lane.is_free()) {
            if let Some(note) = lane.track.current {
                lane.voice.set_volume(loudness(note, volume));
            }
        }
    }

    pub fn play(&mut self, effect: &'static Effect, volume: u8, pan: i8) {
        if let Some(channel) = self.least_missed(effect) {
            let lane = &mut self.lanes[channel];
            let cursor = Cursor::new(effect.notes);
            lane.effect = Some(Playing { effect, cursor, position: 0, volume, pan });
            lane.voice.release();
            lane.advance_effect(0);
        }
    }

    pub fn stop_effects(&mut self) {
        for channel in 0..CHANNELS {
            if self.lanes[channel].effect.take().is_some() {
                self.resume(channel);
            }
        }
    }

    /// Takes the last channel that is not reserved, since music starts from the first.
    pub fn reserve(&mut self) -> Option<usize> {
        let channel = self.lanes.iter().rposition(|lane| !lane.reserved)?;
        let lane = &mut self.lanes[channel];
        lane.reserved = true;
        lane.effect = None;
        lane.voice.release();
        Some(channel)
    }

    /// The channel whose sound will be missed least if `effect` takes it.
    fn least_missed(&self, effect: &Effect) -> Option<usize> {
        let tracks = self.music.filter(|_| !self.paused).map_or(0, |music| music.tracks.len());
        let loss = |&channel: &usize| match &self.lanes[channel].effect {
            Some(playing) if core::ptr::eq(playing.effect, effect) => 0,
            None if channel >= tracks => 1,
            None if channel > 0 => 2,
            Some(playing) => (playing.effect.frames - playing.position).saturating_add(3),
            None => u32::MAX,
        };
        (0..CHANNELS).rev().filter(|&channel| !self.lanes[channel].reserved).min_by_key(loss)
    }
}
