//! The searches whose nodes add up to the bench signature.

use crate::game::Game;
use crate::record::pos;

pub(crate) const DEPTH: u32 = 14;

/// Openings and middle games under every rule, so that the signature covers them all. The tests of
/// the JavaScript package read the same file.
pub(crate) fn games() -> anyhow::Result<Vec<Game>> {
    let game = |line: &str| match Vec::from_iter(line.split(' '))[..] {
        [rule, size, moves] => {
            Ok(Game::from_moves(size.parse()?, rule.parse()?, &pos::parse(moves)?)?)
        }
        _ => anyhow::bail!("{line:?} is not a rule, a size and moves"),
    };
    include_str!("bench.txt").lines().map(game).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, Options};
    use crate::search::Limits;
    use crate::simd::{CHOSEN, Cpu};

    #[test]
    fn all_kernels_give_the_bench_signature() {
        // On other processors, the engine never runs the portable ones.
        for cpu in Cpu::available().take(if cfg!(target_arch = "x86_64") { 3 } else { 1 }) {
            CHOSEN.set(Some(cpu));
            assert_signature();
        }
    }

    fn assert_signature() {
        let mut engine = Engine::new(Options::default()).unwrap();
        let mut nodes = 0;
        for game in games().unwrap() {
            engine.set_game(game);
            engine.forget();
            nodes += engine.think(&Limits::depth(DEPTH).for_analysis()).unwrap().nodes;
        }
        assert_eq!(nodes.to_string(), include_str!("../../tests/bench-signature.txt").trim());
    }
}
