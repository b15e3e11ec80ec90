//! The one face of the machine, for the window, the tests and the tools.

use crate::cpu::{Code, Stepper};
use crate::devices::Devices;
use crate::state::Ram;
use crate::{Cartridge, Display, Frame, Input, Parameter, Probe, SaveMemory, State, Status};
use crate::{Counting, Engine, EngineUnavailable};
use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use axel8_sdk::spec::memory::{RAM, READ_ONLY, SAVE};

/// The most bytes that [`Machine::text_at`] reads.
const MAX_TEXT_BYTES: usize = 64;

/// A cartridge, running. Cloning it copies its state and shares its ROM.
#[derive(Clone, Debug)]
pub struct Machine {
    cartridge: Arc<Cartridge>,
    state: Box<State>,
    frame: Frame,
    engine: Engine,
}

impl Machine {
    /// A machine at reset, with empty save memory and the [fastest](Engine::fastest) engine.
    pub fn new(cartridge: Arc<Cartridge>, parameter: Parameter) -> Self {
        let mut state = Box::new(State {
            registers: Default::default(),
            pc: cartridge.entry(),
            ram: [0; _],
            save: [0; _],
            devices: Devices::default(),
            status: Status::Running,
            mid_frame: false,
        });
        state.ram.copy_from_slice(&cartridge.initial_ram);
        state.devices.system.parameter = parameter;
        Self::resume(cartridge, state)
    }

    /// A machine that goes on from an earlier [`state`](Self::state).
    pub fn resume(cartridge: Arc<Cartridge>, state: Box<State>) -> Self {
        let engine = if cartridge.code.is_some() { Engine::Threaded } else { Engine::Stepper };
        Self { cartridge, state, frame: Frame::default(), engine }
    }

    /// The same machine, run by this engine and no other.
    pub fn with_engine(self, engine: Engine) -> Result<Self, EngineUnavailable> {
        match engine {
            Engine::Threaded if self.cartridge.code.is_none() => Err(EngineUnavailable),
            _ => Ok(Self { engine, ..self }),
        }
    }

    /// Runs one frame. Once the machine has stopped, a frame is silent and changes nothing.
    pub fn run_frame(&mut self, input: &Input) -> &Frame {
        let engine = self.engine;
        self.run(input, |state, cartridge, frame| {
            let probe = &mut ();
            let (stepper, ram) = Stepper::new(state, cartridge, frame, probe);
            run_engine(engine, &cartridge.code, stepper, ram)
        });
        &self.frame
    }

    /// Runs one frame under a probe, always with the stepper, and gives nothing if the probe
    /// paused it. The next call then goes on with the same frame, and ignores its `input`.
    pub fn run_frame_with(&mut self, input: &Input, probe: &mut impl Probe) -> Option<&Frame> {
        self.run(input, |state, cartridge, frame| {
            let (stepper, ram) = Stepper::new(state, cartridge, frame, probe);
            stepper.run(ram)
        })
    }

    /// Runs one frame at speed under a probe, and counts each instruction.
    pub fn run_frame_counting(&mut self, input: &Input, counting: &mut Counting<impl Probe>) {
        assert!(Arc::ptr_eq(&self.cartridge, &counting.cartridge), "it counts another cartridge");
        let engine = self.engine;
        self.run(input, |state, cartridge, frame| {
            let (stepper, ram) = Stepper::new(state, cartridge, frame, &mut counting.probe);
            run_engine(engine, &counting.code, stepper.counting_in(&mut counting.tallies), ram)
        });
    }

    /// `run_cpu` tells whether it got to the end of the frame.
    fn run(
        &mut self,
        input: &Input,
        run_cpu: impl FnOnce(&mut State, &Cartridge, &mut Frame) -> bool,
    ) -> Option<&Frame> {
        let Self { cartridge, state, frame, .. } = self;
        if state.status != Status::Running {
            *frame = Frame::default();
            return Some(frame);
        }
        if !state.mid_frame {
            frame.log.clear();
            frame.zones.clear();
            state.devices.controls.begin_frame(input, state.devices.timing.starts_picture());
        }
        if !state.devices.timing.presented {
            state.mid_frame = !run_cpu(state, cartridge, frame);
            if state.mid_frame {
                return None;
            }
        }
        state.devices.sound.synthesise(&mut frame.samples);
        frame.picture = state.devices.timing.end_frame();
        if frame.picture.is_some() {
            state.devices.display.take(&state.ram);
        }
        Some(frame)
    }

    /// What the last frame produced.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The cartridge.
    pub fn cartridge(&self) -> &Arc<Cartridge> {
        &self.cartridge
    }

    /// Everything that changes.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether the machine goes on.
    pub fn status(&self) -> &Status {
        &self.state.status
    }

    /// The picture on show.
    pub fn display(&self) -> &Display {
        &self.state.devices.display
    }

    /// The boot parameter.
    pub fn parameter(&self) -> &Parameter {
        &self.state.devices.system.parameter
    }

    /// Frames that have ended since reset.
    pub fn frames(&self) -> u64 {
        self.state.devices.timing.frame
    }

    /// Pictures that the display has taken, which is the number of the one being drawn.
    pub fn pictures(&self) -> u64 {
        self.state.devices.timing.pictures
    }

    /// Cycles spent on the picture being drawn.
    pub fn picture_cycles(&self) -> u64 {
        self.state.devices.timing.cycles
    }

    /// Save memory.
    pub fn save_memory(&self) -> &SaveMemory {
        &self.state.save
    }

    /// Save memory, to fill before the first frame.
    pub fn save_memory_mut(&mut self) -> &mut SaveMemory {
        &mut self.state.save
    }

    /// The address of the next instruction.
    pub fn pc(&self) -> u32 {
        self.state.pc
    }

    /// Moves execution, for a debugger.
    pub fn set_pc(&mut self, pc: u32) {
        self.state.pc = pc;
    }

    /// Register `x0` to `x31`.
    pub fn register(&self, index: u8) -> u32 {
        self.state.registers[usize::from(index % 32)]
    }

    /// Changes a register, for a debugger.
    pub fn set_register(&mut self, index: u8, value: u32) {
        self.state.registers[usize::from(index % 32)] = value;
        self.state.registers[0] = 0;
    }

    /// Reads a byte of RAM, ROM or save memory, and changes nothing.
    pub fn peek(&self, address: u32) -> Option<u8> {
        let ram = || RAM.offset_of(address, 1).map(|_| self.state.ram[address as usize]);
        let rom = || READ_ONLY.offset_of(address, 1).map(|offset| self.cartridge.rom[offset]);
        ram()
            .or_else(rom)
            .or_else(|| SAVE.offset_of(address, 1).map(|offset| self.state.save[offset]))
    }

    /// A byte of RAM or save memory, for a debugger to change.
    pub fn byte_mut(&mut self, address: u32) -> Option<&mut u8> {
        match SAVE.offset_of(address, 1) {
            Some(offset) => Some(&mut self.state.save[offset]),
            None => RAM.offset_of(address, 1).map(|_| &mut self.state.ram[address as usize]),
        }
    }

    /// The text at an address, up to a zero byte: a zone's name. It may hold any characters.
    pub fn text_at(&self, address: u32) -> String {
        let bytes =
            (address..=u32::MAX).map_while(|address| self.peek(address).filter(|&byte| byte != 0));
        String::from_utf8_lossy(&bytes.take(MAX_TEXT_BYTES).collect::<Vec<_>>()).into_owned()
    }
}

/// Runs the CPU, and tells whether it got to the end of the frame.
fn run_engine<'a, P: Probe>(
    engine: Engine,
    code: &'a Option<Code<P>>,
    stepper: Stepper<'a, P>,
    ram: &mut Ram,
) -> bool {
    match engine {
        Engine::Stepper => stepper.run(ram),
        Engine::Threaded => {
            code.as_ref().expect("it is chosen only where code is linked").run(stepper, ram);
            true
        }
    }
}
