//! What a test asks of the runner, picked out of its log. `axel8_sdk::testing` writes it.

use anyhow::{Context, Result, ensure};
use axel8_sdk::testing::REQUEST_MARK;
use serde::Deserialize;
use std::collections::VecDeque;
use std::mem;

const MAX_REQUEST_BYTES: usize = 8 << 10;
/// How much of the end of a test's log is kept.
const KEPT_LOG_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum Request {
    /// A pad and its buttons.
    Hold(usize, u16),
    /// The pointer's column, row and buttons.
    Point(u8, u8, u16),
    CycleLimit(u64),
    /// A name, and the file and line of the assertion.
    Screenshot(String, String, u32),
}

/// Parts a log into requests and text. A request may be spread over several frames.
#[derive(Debug, Default)]
pub struct LogReader {
    text: VecDeque<u8>,
    unfinished: Option<Vec<u8>>,
}

impl LogReader {
    /// Takes more of the log, and gives the requests that it completes.
    pub fn read(&mut self, log: &[u8]) -> Result<Vec<Request>> {
        let mut requests = Vec::new();
        for &byte in log {
            match (&mut self.unfinished, byte) {
                (None, REQUEST_MARK) => self.unfinished = Some(Vec::new()),
                (None, _) => self.text.push_back(byte),
                (Some(_), REQUEST_MARK) => {
                    let request = mem::take(&mut self.unfinished).unwrap_or_default();
                    let request = axel8_files::parse_ron(&request, "the request");
                    requests.push(request.context("the log holds a damaged request")?);
                }
                (Some(request), _) => {
                    ensure!(request.len() < MAX_REQUEST_BYTES, "the log holds an endless request");
                    request.push(byte);
                }
            }
        }
        self.text.drain(..self.text.len().saturating_sub(KEPT_LOG_BYTES));
        Ok(requests)
    }

    /// The end of what the test logged for people to read.
    pub fn into_text(self) -> String {
        String::from_utf8_lossy(&Vec::from(self.text)).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG: &[u8] = b"one\xffHold(1,16)\xff two\xffScreenshot(\"a\",\"b.rs\",3)\xff";

    #[test]
    fn a_frame_may_end_anywhere() {
        for cut in 0..LOG.len() {
            let mut reader = LogReader::default();
            let mut requests = reader.read(&LOG[..cut]).unwrap();
            requests.extend(reader.read(&LOG[cut..]).unwrap());
            let screenshot = Request::Screenshot("a".into(), "b.rs".into(), 3);
            assert_eq!(requests, [Request::Hold(1, 16), screenshot]);
            assert_eq!(reader.into_text(), "one two");
        }
    }

    #[test]
    fn a_damaged_or_endless_log_takes_bounded_memory() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut reader = LogReader::default();
        for _ in 0..5_000 {
            let mut log = LOG.to_vec();
            log[random.usize(..LOG.len())] = random.u8(..);
            log.resize(random.usize(..400), b'x');
            if reader.read(&log).is_err() {
                reader.unfinished = None;
            }
            assert!(reader.text.len() <= KEPT_LOG_BYTES + 4 * 400);
        }
        let endless = [&[REQUEST_MARK][..], &[b'x'; MAX_REQUEST_BYTES + 1]].concat();
        assert!(LogReader::default().read(&endless).is_err());
    }
}
