//! The boot parameter and the panic message.

use crate::Cause;
use alloc::{string::String, vec::Vec};
use axel8_sdk::spec::MAX_PARAMETER_BYTES;
use core::str::FromStr;
use serde::{Deserialize, Serialize};

/// Bytes of a panic message that are kept.
const MAX_PANIC_BYTES: usize = 1024;

/// A boot parameter: text that is short enough for the machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Parameter(String);

/// A boot parameter had this many bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the boot parameter is {0} bytes long, and the limit is {MAX_PARAMETER_BYTES}")]
pub struct ParameterTooLong(pub usize);

impl Parameter {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Parameter {
    type Error = ParameterTooLong;
    fn try_from(text: String) -> Result<Self, ParameterTooLong> {
        if text.len() > MAX_PARAMETER_BYTES {
            Err(ParameterTooLong(text.len()))
        } else {
            Ok(Self(text))
        }
    }
}

impl FromStr for Parameter {
    type Err = ParameterTooLong;
    fn from_str(text: &str) -> Result<Self, ParameterTooLong> {
        String::from(text).try_into()
    }
}

impl From<Parameter> for String {
    fn from(parameter: Parameter) -> Self {
        parameter.0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct System {
    pub parameter: Parameter,
    pub parameter_index: u8,
    panic_text: Vec<u8>,
}

impl System {
    pub fn parameter_byte(&self) -> u8 {
        self.parameter.0.as_bytes().get(usize::from(self.parameter_index)).copied().unwrap_or(0)
    }

    pub fn add_panic_text(&mut self, byte: u8) {
        if self.panic_text.len() < MAX_PANIC_BYTES {
            self.panic_text.push(byte);
        }
    }

    pub fn panic(&self) -> Cause {
        Cause::Panic(String::from_utf8_lossy(&self.panic_text).into_owned())
    }
}
