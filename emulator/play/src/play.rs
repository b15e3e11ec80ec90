//! A cartridge being played, a frame at a time.

use crate::history::History;
use crate::names::state_owner;
use crate::save::{self, Saver};
use crate::state::Slots;
use crate::{CartridgeFile, Clip, Debugger, Event, Launch, Moment, Notice, Progress, Script};
use crate::{Place, Shelf, ShelfError};
use alloc::{boxed::Box, format, vec::Vec};
use axel8_machine::{Display, Input, Machine, SaveMemory, Status};
use axel8_sdk::spec::CLOCK_HZ;

/// A picture that has cost this much is reported as stuck. Less would catch a slow start-up.
const STUCK_CYCLES: u64 = 3 * CLOCK_HZ as u64;

/// A machine with its save, its states, its recent past and its recording.
pub struct Play<S: Shelf> {
    /// What a reset starts. A state may have brought another build of the cartridge.
    pub launch: Launch,
    /// Where saves and states go. A change holds from the next reset or state.
    pub shelf: S,
    /// Runs the frames, if there is one.
    pub debugger: Option<Box<dyn Debugger>>,
    /// How many more frames to run, if there is a limit.
    pub frames_left: Option<u64>,
    /// What the host has yet to deal with.
    pub events: Vec<Event>,
    now: Moment,
    saver: Saver<S>,
    slots: Slots<S>,
    history: Option<History>,
    has_run_a_frame: bool,
}

impl<S: Shelf> Play<S> {
    /// Starts at reset, with the save that is on the shelf.
    pub fn new(launch: Launch, shelf: S) -> Self {
        let mut saver = Saver::new();
        let mut events = Vec::new();
        let now = Self::boot(&launch, &shelf, &mut saver, &mut events);
        Self {
            launch,
            shelf,
            debugger: None,
            frames_left: None,
            events,
            now,
            saver,
            slots: Slots::new(),
            history: None,
            has_run_a_frame: false,
        }
    }

    fn boot(launch: &Launch, shelf: &S, saver: &mut Saver<S>, events: &mut Vec<Event>) -> Moment {
        let place = shelf.save(&launch.file);
        let stored = place.as_ref().map_or(save::EMPTY, |place| saver.newest(place, events));
        let machine = launch.boot(stored);
        saver.switch_to(place, &machine);
        Moment { file: launch.file.clone(), machine, recording: None }
    }

    /// Records the play. Call it before the first frame.
    pub fn record(&mut self) {
        self.now.recording = Some(Script::start(&self.now.file, &self.now.machine));
    }

    /// Keeps the recent past from here on, for [`rewind`](Self::rewind) and [`clip`](Self::clip).
    pub fn keep_history(&mut self) {
        self.history = Some(History::default());
    }

    /// The present moment.
    pub fn now(&self) -> &Moment {
        &self.now
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.now.machine
    }

    /// The cartridge's picture, or the crash screen.
    pub fn picture(&self) -> Display {
        match self.machine().status() {
            Status::Faulted(fault) => fault.crash_screen(),
            _ => self.machine().display().clone(),
        }
    }

    /// The progress that a reset would start with.
    pub fn newest_save(&mut self) -> SaveMemory {
        let place = self.shelf.save(&self.launch.file);
        place.map_or(save::EMPTY, |place| self.saver.newest(&place, &mut self.events))
    }

    /// Whether the cartridge has neither exited nor faulted.
    pub fn is_running(&self) -> bool {
        *self.machine().status() == Status::Running
    }

    /// Whether the picture being drawn has taken so long that it may never end.
    pub fn is_stuck(&self) -> bool {
        self.is_running() && self.machine().picture_cycles() >= STUCK_CYCLES
    }

    /// Whether the debugger has stopped the machine.
    pub fn is_held(&self) -> bool {
        self.debugger.as_ref().is_some_and(|debugger| debugger.holds())
    }

    /// Whether [`run_frame`](Self::run_frame) has anything to do.
    pub fn can_run(&self) -> bool {
        self.frames_left != Some(0) && (self.is_running() || self.is_held())
    }

    /// Has the host tell the player something.
    pub fn notify(&mut self, notice: Notice) {
        self.events.push(notice.into());
    }

    /// Runs a frame, and says whether it ended. It may not, under a debugger.
    pub fn run_frame(&mut self, input: &Input) -> bool {
        let frame = self.machine().frames();
        let was_running = self.is_running();
        let was_stuck = self.is_stuck();
        let progress = self.run_machine(input);
        if was_running && matches!(self.machine().status(), Status::Faulted(_)) {
            self.events.push(Event::Faulted(self.now.clone().into()));
        }
        if !was_stuck && self.is_stuck() {
            self.events.push(Event::Stuck(self.now.clone().into()));
        }
        match progress {
            Progress::Frame => self.end_frame(frame, input),
            Progress::Held => {}
            Progress::Killed => self.frames_left = Some(0),
        }
        progress == Progress::Frame
    }

    fn run_machine(&mut self, input: &Input) -> Progress {
        let machine = &mut self.now.machine;
        // What a debugger does to the machine cannot be played again, so it leaves no history.
        if let Some(debugger) = &mut self.debugger {
            return debugger.run_frame(machine, input);
        }
        if let Some(history) = &mut self.history {
            history.record(machine, *input);
        }
        machine.run_frame(input);
        Progress::Frame
    }

    fn end_frame(&mut self, frame: u64, input: &Input) {
        self.has_run_a_frame = true;
        self.frames_left = self.frames_left.map(|left| left.saturating_sub(1));
        self.saver.follow(&self.now.machine, &mut self.events);
        if let Some(recording) = &mut self.now.recording {
            recording.record(frame, *input);
            if recording.is_full() {
                self.stop_recording("it is as long as a replay may be");
            }
        }
    }

    /// Stores progress without waiting for more frames. Call it while the machine stands still.
    pub fn rest(&mut self) {
        self.saver.rest();
    }

    /// Takes in how the work in the background went.
    pub fn poll(&mut self) {
        self.saver.poll(&mut self.events);
        self.slots.poll(&mut self.events);
    }

    /// Starts another cartridge, or another build of this one.
    pub fn open(&mut self, file: CartridgeFile) {
        self.launch.file = file.into();
        self.reset();
    }

    /// Starts the cartridge afresh, with the newest progress.
    pub fn reset(&mut self) {
        let was_recording = self.now.recording.is_some();
        self.end_recording(true);
        self.now = Self::boot(&self.launch, &self.shelf, &mut self.saver, &mut self.events);
        if was_recording {
            self.record();
        }
        self.forget_past();
    }

    /// Starts afresh with a save from elsewhere. A copy of the one that it replaces is kept.
    pub fn restore_save(&mut self, memory: SaveMemory) {
        match self.shelf.save(&self.launch.file) {
            Some(place) => {
                self.saver.restore(place, memory);
                self.reset();
            }
            None => self.notify(Notice::warning("this game keeps no save")),
        }
    }

    /// Goes on from a state, which may be of any cartridge.
    pub fn resume(&mut self, mut moment: Moment) {
        if moment.file.save_id() != self.launch.file.save_id() {
            self.launch.file = moment.file.clone();
        } else if moment.file.elf == self.launch.file.elf {
            moment.adopt_origin_of(&self.launch.file);
        }
        if moment.recording.is_none() {
            self.stop_recording("the state was saved in a play that was not recorded");
        }
        if self.now.recording.is_none() {
            moment.recording = None;
        }
        self.now.file = moment.file;
        self.now.recording = moment.recording;
        self.go_back_to(moment.machine);
        self.forget_past();
    }

    /// Keeps the present moment in a slot.
    pub fn save_state(&mut self, slot: u8) {
        self.slots.save(&self.shelf, self.now.clone(), slot, &mut self.events);
    }

    /// Goes on from the state in a slot, if there is one.
    pub fn load_state(&mut self, slot: u8) {
        let notice = match self.slots.load(&self.shelf, &self.now.file, slot, &mut self.events) {
            Ok(Some(moment)) => {
                self.resume(moment);
                Notice::brief(format!("Loaded state {slot}"))
            }
            Ok(None) => Notice::brief(format!("Slot {slot} is empty")),
            Err(trouble) => Notice::warning(trouble),
        };
        self.notify(notice);
    }

    /// Whether saving in a slot would replace something.
    pub fn is_slot_in_use(&self, slot: u8) -> bool {
        self.shelf.slot(&state_owner(&self.now.file), slot).is_some_and(|place| place.exists())
    }

    /// Undoes up to this many frames, and says whether there were any.
    pub fn rewind(&mut self, frames: u32) -> bool {
        let Some(history) = &mut self.history else { return false };
        let cartridge = self.now.machine.cartridge();
        let earlier = (0..frames).map_while(|_| history.step_back(cartridge)).last();
        earlier.map(|machine| self.go_back_to(machine)).is_some()
    }

    /// How far [`rewind`](Self::rewind) can go.
    pub fn seconds_of_history(&self) -> usize {
        self.history.as_ref().map_or(0, History::seconds)
    }

    /// The last `seconds` of the play, or as much of them as there has been.
    pub fn clip(&self, seconds: usize) -> Option<Clip> {
        self.history.as_ref()?.clip(seconds, self.machine().cartridge())
    }

    /// Save memory when it was last whole.
    pub(crate) fn whole_save(&self) -> &SaveMemory {
        self.saver.latest()
    }

    /// Goes back as if the frames since had never run. `save` was the whole save then.
    pub(crate) fn retract_to(&mut self, machine: Machine, save: SaveMemory) {
        self.saver.change_to(&save);
        // If that fails, the change is still waiting.
        _ = self.saver.flush(&mut self.events);
        self.now.machine = machine;
    }

    pub(crate) fn go_back_to(&mut self, machine: Machine) {
        if let Some(recording) = &mut self.now.recording {
            recording.truncate(machine.frames());
        }
        self.saver.switch_to(self.shelf.save(&self.now.file), &machine);
        self.now.machine = machine;
    }

    fn forget_past(&mut self) {
        if self.history.is_some() {
            self.keep_history();
        }
        self.events.push(Event::Jumped);
    }

    fn stop_recording(&mut self, reason: &str) {
        if self.now.recording.is_some() {
            self.end_recording(false);
            self.notify(Notice::warning(format!("the recording ends here: {reason}")));
        }
    }

    /// A play that never got going gives no recording, which would only replace a real one.
    fn end_recording(&mut self, is_superseded: bool) {
        if let Some(script) = self.now.recording.take()
            && self.has_run_a_frame
            && script.end() > 0
        {
            self.events.push(Event::Recorded { script: script.into(), is_superseded });
        }
    }

    /// Waits until all progress and states are stored. It fails if some progress could not be.
    pub fn flush(&mut self) -> Result<(), ShelfError> {
        self.slots.flush(&mut self.events);
        self.saver.flush(&mut self.events)
    }

    /// Ends the play: [flushes](Self::flush), and leaves the recording among the events.
    pub fn finish(&mut self) -> Result<(), ShelfError> {
        if let Some(mut debugger) = self.debugger.take() {
            debugger.finish(&self.now.machine);
        }
        self.end_recording(false);
        self.flush()
    }
}
