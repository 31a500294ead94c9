//! Counts all solutions by backtracking over bit sets of rows.
//!
//! Each edge of a solved board holds one queen, some distance from its nearer corner. Of a
//! solution's eight rotations and reflections, only those are searched that put the least such
//! distance, the margin, at the start of the first column. If `k` edges tie for the margin, `k`
//! of the eight qualify, so each one found stands for `8 / k` solutions.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

pub(crate) const LARGEST_BOARD: usize = 17;
/// Solutions are counted in thirds, to keep `8 / 3` whole.
const THIRDS: u64 = 3;

pub(crate) fn solutions(size: usize) -> u64 {
    if size == 1 {
        // The one queen is on all four edges, at both ends of each.
        return 1;
    }
    let jobs: Vec<Search> = (0..size / 2)
        .flat_map(|margin| (0..size).map(move |second_row| Search::new(size, margin, second_row)))
        .collect();
    let (next_job, thirds) = (AtomicUsize::new(0), AtomicU64::new(0));
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some(search) = jobs.get(next_job.fetch_add(1, Relaxed)) {
                    thirds.fetch_add(search.run(), Relaxed);
                }
            });
        }
    });
    thirds.into_inner() / THIRDS
}

/// What the margin asks of one column, as sets of rows.
#[derive(Clone, Copy)]
struct Column {
    allowed: u32,
    /// Rows that must be taken before this column, because no later one may take them.
    overdue: u32,
    /// Rows on which the queen is on another edge, exactly at the margin.
    tying: u32,
}

/// The rows of a column that earlier queens attack, by direction.
#[derive(Clone, Copy, Default)]
struct Attacked {
    straight: u32,
    rising: u32,
    falling: u32,
}

impl Attacked {
    fn rows(self) -> u32 {
        self.straight | self.rising | self.falling
    }

    fn after(self, queen: u32) -> Self {
        Self {
            straight: self.straight | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }
}

/// The solutions that begin with two given queens.
struct Search {
    columns: Vec<Column>,
}

impl Search {
    fn new(size: usize, margin: usize, second_row: usize) -> Self {
        let (last, far_margin) = (size - 1, size - 1 - margin);
        let edges = 1 | 1 << last;
        let mut columns: Vec<Column> = (0..size)
            .map(|index| Column {
                allowed: ((1 << size) - 1) & !(if index < margin { edges } else { 0 }),
                overdue: if index > far_margin { edges } else { 0 },
                tying: if index == margin || index == far_margin { edges } else { 0 },
            })
            .collect();
        columns[0].allowed &= 1 << margin;
        columns[1].allowed &= 1 << second_row;
        columns[last].allowed &= (2 << far_margin) - (1 << margin);
        columns[last].tying |= 1 << margin | 1 << far_margin;
        Self { columns }
    }

    fn run(&self) -> u64 {
        self.extend(0, self.columns[0].allowed, Attacked::default(), 1)
    }

    /// Tries each of the `free` rows in column `index`, with `ties` edges at the margin so far.
    fn extend(&self, index: usize, mut free: u32, attacked: Attacked, ties: u64) -> u64 {
        let tying = self.columns[index].tying;
        let Some(next) = self.columns.get(index + 1) else {
            return 8 * THIRDS / (ties + u64::from(free & tying != 0));
        };
        let mut thirds = 0;
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            let attacked = attacked.after(queen);
            let next_free = next.allowed & !attacked.rows();
            if next_free != 0 && next.overdue & !attacked.straight == 0 {
                let ties = ties + u64::from(queen & tying != 0);
                thirds += self.extend(index + 1, next_free, attacked, ties);
            }
        }
        thirds
    }
}
