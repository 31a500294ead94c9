//! Which queens attack which.

/// How many queens stand on each diagonal, and how many pairs of them share one.
pub(crate) struct Diagonals {
    size: usize,
    /// The diagonals of one direction, then those of the other.
    queens: Vec<u32>,
    pairs: u64,
}

impl Diagonals {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, queens: vec![0; 4 * size], pairs: 0 }
    }

    pub(crate) fn pairs(&self) -> u64 {
        self.pairs
    }

    /// The queens on a square's two diagonals. One on the square itself counts twice.
    pub(crate) fn load(&self, column: usize, row: u32) -> u32 {
        let [first, second] = self.through(column, row);
        self.queens[first] + self.queens[second]
    }

    pub(crate) fn add(&mut self, column: usize, row: u32) {
        for diagonal in self.through(column, row) {
            self.pairs += u64::from(self.queens[diagonal]);
            self.queens[diagonal] += 1;
        }
    }

    pub(crate) fn remove(&mut self, column: usize, row: u32) {
        for diagonal in self.through(column, row) {
            self.queens[diagonal] -= 1;
            self.pairs -= u64::from(self.queens[diagonal]);
        }
    }

    fn through(&self, column: usize, row: u32) -> [usize; 2] {
        [column + row as usize, 3 * self.size + column - row as usize]
    }
}

/// The pairs of queens that share a row or a diagonal, whether or not a third stands between.
pub(crate) fn attacking_pairs(rows: &[u32]) -> u64 {
    let height = rows.iter().max().map_or(0, |&row| row as usize + 1);
    let mut diagonals = Diagonals::new(height.max(rows.len()));
    let mut queens_in_row = vec![0_u32; height];
    let mut row_pairs = 0;
    for (column, &row) in rows.iter().enumerate() {
        diagonals.add(column, row);
        row_pairs += u64::from(queens_in_row[row as usize]);
        queens_in_row[row as usize] += 1;
    }
    row_pairs + diagonals.pairs()
}
