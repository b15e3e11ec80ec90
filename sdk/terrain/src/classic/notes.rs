//! Noting the depth of what the scouts see, for a picture whose terrain hides objects.

use super::columns::{Columns, SCOUTS, scout_column};
use crate::Depth;
use crate::depth::{SKY, depth_code};
use crate::units::DISTANCE;
use axel8_sdk::SCREEN_HEIGHT;

/// Where depths go. With `()` they go nowhere, and cost nothing.
pub trait Notes: Copy {
    fn begin(self) {}

    /// What to call with the rows that a scout has left, and its depth, each time that it meets ground.
    #[inline(always)]
    fn of_scout(self, _scout: usize) -> impl Fn(i32, i32) {
        |_, _| ()
    }

    fn finish(self, _columns: &Columns) {}
}

impl Notes for () {}

/// Until the picture is finished, a row holds the cells of depth where they change, and otherwise 0.
impl Notes for &Depth {
    fn begin(self) {
        for scout in 0..SCOUTS {
            self.column(scout)[..SCREEN_HEIGHT].iter().for_each(|row| row.set(0));
        }
    }

    #[inline(always)]
    fn of_scout(self, scout: usize) -> impl Fn(i32, i32) {
        let rows = self.column(scout);
        move |rows_left, depth| {
            if let Some(row) = rows.get(SCREEN_HEIGHT - rows_left as usize) {
                row.set(depth.min(u8::MAX.into()) as u8);
            }
        }
    }

    #[inline(never)]
    fn finish(self, columns: &Columns) {
        for scout in 0..SCOUTS {
            let rows_left = columns[scout_column(scout, 1)].rows_left;
            let rows = &self.column(scout)[..SCREEN_HEIGHT];
            let (ground, sky) = rows.split_at(SCREEN_HEIGHT.saturating_sub(rows_left.into()));
            let mut code = SKY;
            for row in ground {
                if row.get() != 0 {
                    code = depth_code(i32::from(row.get()) << DISTANCE);
                }
                row.set(code);
            }
            sky.iter().for_each(|row| row.set(SKY));
        }
    }
}
