//! Solving positions, and verifying the proofs.
//!
//! A [`Solver`] calls a position won or lost only when it has a [`Proof`]: a strategy that beats
//! every defence. Verifying a proof uses the plain rules and nothing of the solver.
//!
//! ```
//! use wuzi::solve::{Proof, Solver, Verdict};
//! use wuzi::{Color, Game, Limits, Options, Rule};
//!
//! let mut game = Game::new(15, Rule::Freestyle)?;
//! for name in ["h8", "a1", "i8", "a15", "j9", "o1", "j10", "o15"] {
//!     game.play(name.parse()?)?;
//! }
//! let mut solver = Solver::new(Options::default())?;
//! let proof = solver.solve(&game, &Limits::nodes(100_000))?.proof.ok_or("not proved")?;
//! assert_eq!(proof.winner(), Color::Black);
//!
//! let stored = proof.to_json();
//! assert_eq!(Proof::from_json(&stored)?.verify(&Limits::default()), Verdict::Valid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The attacker's moves may be chosen by any guess; the defender's are always complete. A proof is
// put together in the `store` as it is found, so a position is won only once its proof exists.

mod attacks;
mod budget;
mod check;
mod composing;
mod crew;
mod defences;
mod dfpn;
mod expansion;
mod guided;
mod json;
mod priors;
mod proof;
mod prover;
mod rounds;
mod simulation;
mod solver;
mod store;
mod table;
mod threats;
mod vcf;

use std::fmt;

pub(crate) use check::check;
pub use check::{Hole, Verdict};
pub use proof::Proof;
pub(crate) use prover::Attacks;
pub(crate) use solver::Goal;
pub use solver::{Solution, Solver};

/// A solver could not be set up, or a proof could not be read. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests;
