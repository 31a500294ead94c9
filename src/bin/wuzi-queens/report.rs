//! An outcome as text or as JSON.

use std::io::{self, Write};

use crate::solve::{LARGEST_SMALL_BOARD, Outcome};

pub(crate) fn write_text(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    write!(out, "sequence: ")?;
    write_sequence(out, &outcome.rows, " ")?;
    writeln!(out)?;
    if outcome.size <= LARGEST_SMALL_BOARD {
        for row in 0..outcome.size as u32 {
            let cell = |column| if outcome.rows.get(column) == Some(&row) { "Q" } else { "." };
            writeln!(out, "{}", (0..outcome.size).map(cell).collect::<Vec<_>>().join(" "))?;
        }
    }
    writeln!(out, "attempts: {}", outcome.attempts)?;
    writeln!(out, "attacking pairs: {}", outcome.attacking_pairs)
}

pub(crate) fn write_json(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    write!(out, r#"{{"sequence": ["#)?;
    write_sequence(out, &outcome.rows, ", ")?;
    writeln!(
        out,
        r#"], "attempts": {}, "attacking_pairs": {}, "solved": {}}}"#,
        outcome.attempts,
        outcome.attacking_pairs,
        outcome.is_solved()
    )
}

fn write_sequence(out: &mut impl Write, rows: &[u32], separator: &str) -> io::Result<()> {
    for (column, row) in rows.iter().enumerate() {
        write!(out, "{}{}", if column == 0 { "" } else { separator }, row + 1)?;
    }
    Ok(())
}
