//! What the recent past costs.

use crate::diary::Writer;
use crate::shelf::MemoryShelf;

/// The manual promises that rewinding adds less than this, however long the play.
const MAX_HISTORY_BYTES: u64 = 40_000_000;

#[test]
fn rewinding_takes_bounded_memory() {
    let mut writer = Writer::new(&MemoryShelf::default());
    let measured = allocation_counter::measure(|| {
        writer.wait(4 * 60 * 60);
        assert!(writer.0.rewind(1));
    });
    assert_eq!(writer.0.seconds_of_history(), 90);
    assert!((1..MAX_HISTORY_BYTES).contains(&measured.bytes_max), "{measured:?}");
}
