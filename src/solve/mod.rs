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
mod composing;
mod defences;
mod dfpn;
mod expansion;
mod guided;
mod parallel;
mod priors;
mod prover;
mod rounds;
mod simulation;
mod solutions;
mod solver;
mod store;
mod table;
mod threats;
mod vcf;
mod verify;

pub(crate) use prover::Attacks;
pub(crate) use solver::Goal;
pub use solver::{Solution, Solver};

pub use crate::proof::{Error, Hole, Proof, Verdict};

#[cfg(test)]
mod tests;
