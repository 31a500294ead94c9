//! Proof search, and the checker of its proofs.
//!
//! The attacker's moves may be chosen by any guess; the defender's are always complete. A proof is
//! put together in the `store` as it is found, so a position is won only once its proof exists.

mod attacks;
mod check;
mod defences;
mod dfpn;
mod fours;
mod guided;
mod imitate;
mod proof;
mod prover;
mod solver;
mod store;
mod table;

pub(crate) use check::check;
pub(crate) use proof::Proof;
pub(crate) use solver::{Solution, Solver};

#[cfg(test)]
mod tests;
