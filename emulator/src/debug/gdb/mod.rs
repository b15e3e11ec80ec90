//! A gdb server that never blocks, so that a window stays alive while the machine is stopped.

mod target;

use crate::terminal;
use anyhow::{Context, Result};
use axel8_machine::{Input, Machine, Status};
use axel8_play::{Debugger, Progress};
use gdbstub::common::Signal;
use gdbstub::conn::Connection;
use gdbstub::stub::state_machine::GdbStubStateMachine as Stub;
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason as Reason};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;
use target::Debuggee;

/// How long `wait` waits, and how long a call lingers for gdb's next request. gdb sends
/// dozens of requests for each command, and answering one a frame would be slow.
const PATIENCE: Duration = Duration::from_millis(4);
/// Reads from gdb in one call, which bounds the time that it takes.
const MAX_READS: usize = 256;
/// A debugger that takes no replies for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

/// A port that gdb can attach to, and attach to again after detaching.
pub struct Gdb {
    listener: TcpListener,
    session: Option<Session>,
    /// Whether no debugger has let the machine go yet.
    waiting: bool,
}

struct Session {
    /// Each step of the protocol consumes this and gives the next. An error leaves none.
    stub: Option<Stub<'static, Debuggee, Replies>>,
    stream: TcpStream,
    debuggee: Debuggee,
}

/// Sends each packet in one piece.
struct Replies(io::BufWriter<TcpStream>);

impl Connection for Replies {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.0.write_all(&[byte])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Gdb {
    /// Listens on the loopback address. Port 0 picks a free one.
    pub fn listen(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen for gdb on port {port}"))?;
        listener.set_nonblocking(true)?;
        terminal::report(format_args!("waiting for gdb: target remote {}", listener.local_addr()?));
        Ok(Self { listener, session: None, waiting: true })
    }
}

impl Debugger for Gdb {
    /// Answers gdb, and runs to the end of the frame unless gdb stops the machine first.
    fn run_frame(&mut self, machine: &mut Machine, input: &Input) -> Progress {
        if self.session.is_none()
            && let Ok((stream, _)) = self.listener.accept()
        {
            self.session = Session::start(stream, machine).inspect_err(report_loss).ok();
        }
        if let Some(session) = &mut self.session {
            std::mem::swap(machine, &mut session.debuggee.machine);
            let progress = session.run_frame(input);
            std::mem::swap(machine, &mut session.debuggee.machine);
            self.waiting &= !session.debuggee.resumed;
            match progress {
                Ok(Some(progress)) => return progress,
                Ok(None) => self.waiting = false,
                Err(error) => report_loss(&error),
            }
            self.session = None;
        }
        if self.waiting {
            return Progress::Held;
        }
        machine.run_frame(input);
        Progress::Frame
    }

    /// Waits a moment, or until gdb sends something.
    fn wait(&self) {
        match &self.session {
            Some(session) => {
                _ = session.set_patient(true).and_then(|()| session.stream.peek(&mut [0]))
            }
            None => std::thread::sleep(PATIENCE),
        }
    }

    /// Whether gdb is looking at a stopped machine, which may have faulted.
    fn holds(&self) -> bool {
        self.session.as_ref().is_some_and(|session| matches!(session.stub, Some(Stub::Idle(_))))
    }

    /// Tells gdb that the run is over.
    fn finish(&mut self, machine: &Machine) {
        if let Some(mut session) = self.session.take() {
            let status = if let Status::Exited(status) = machine.status() { *status } else { 0 };
            // If gdb has gone, there is nobody left to tell.
            _ = session.report(Reason::Exited(status));
        }
    }
}

fn report_loss(error: &anyhow::Error) {
    terminal::report(format_args!("lost gdb: {error:#}"));
}

impl Session {
    fn start(stream: TcpStream, machine: &Machine) -> Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        let mut debuggee = Debuggee::new(machine.clone());
        let replies = Replies(io::BufWriter::new(stream.try_clone()?));
        let stub = GdbStub::new(replies).run_state_machine(&mut debuggee)?;
        Ok(Self { stub: Some(stub), stream, debuggee })
    }

    /// Gives nothing if gdb has detached.
    fn run_frame(&mut self, input: &Input) -> Result<Option<Progress>> {
        for _ in 0..MAX_READS {
            let heard = self.serve()?;
            match &self.stub {
                Some(Stub::Running(_)) => {
                    let (ended_frame, stop) = self.debuggee.run_frame(input);
                    stop.map(|reason| self.report(reason)).transpose()?;
                    if ended_frame {
                        return Ok(Some(Progress::Frame));
                    }
                }
                Some(Stub::Disconnected(end)) if end.get_reason() == DisconnectReason::Kill => {
                    return Ok(Some(Progress::Killed));
                }
                Some(Stub::Disconnected(_)) | None => return Ok(None),
                Some(_) if heard => {}
                Some(_) => break,
            }
        }
        Ok(Some(Progress::Held))
    }

    /// Handles what gdb has sent, and tells whether there was anything.
    fn serve(&mut self) -> Result<bool> {
        if matches!(self.stub, Some(Stub::Disconnected(_))) {
            return Ok(false);
        }
        let mut bytes = [0; 4096];
        self.set_patient(matches!(self.stub, Some(Stub::Idle(_))))?;
        let read = self.stream.read(&mut bytes);
        self.set_patient(true)?;
        let count = match read {
            Ok(0) => anyhow::bail!("it closed the connection"),
            Ok(count) => count,
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => 0,
                _ => return Err(error.into()),
            },
        };
        bytes[..count].iter().try_for_each(|&byte| self.receive(byte))?;
        Ok(count > 0)
    }

    fn receive(&mut self, byte: u8) -> Result<()> {
        let debuggee = &mut self.debuggee;
        let stub = match self.stub.take() {
            Some(Stub::Idle(stub)) => Some(stub.incoming_data(debuggee, byte)?),
            Some(Stub::Running(stub)) => Some(stub.incoming_data(debuggee, byte)?),
            other => other,
        };
        self.stub = match stub {
            Some(Stub::CtrlCInterrupt(stub)) => {
                Some(stub.interrupt_handled(debuggee, Some(Reason::Signal(Signal::SIGINT)))?)
            }
            other => other,
        };
        Ok(())
    }

    fn report(&mut self, reason: Reason<u32>) -> Result<()> {
        if let Some(Stub::Running(stub)) = self.stub.take() {
            self.stub = Some(stub.report_stop(&mut self.debuggee, reason)?);
        }
        Ok(())
    }

    /// Whether a read waits for up to [`PATIENCE`].
    fn set_patient(&self, patient: bool) -> io::Result<()> {
        self.stream.set_nonblocking(!patient)
    }
}
