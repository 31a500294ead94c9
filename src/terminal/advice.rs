//! `hint` and `solve`, which leave the game as it is.

use anyhow::Result;

use super::Terminal;
use super::settings::duration;
use crate::search::Limits;
use crate::solve::Solver;
use crate::study::tags::{in_words, tags};

impl Terminal {
    pub(super) fn hint(&mut self) -> Result<()> {
        let Ok(analysis) = self.session.hint() else { return self.announce_result() };
        let point = self.session.names().of(analysis.best_move());
        let percent = 100.0 * analysis.score().win_rate();
        let deeds = in_words(&tags(self.session.game(), analysis.best_move()));
        let deeds = deeds.map_or(String::new(), |words| format!(" It {words}."));
        let hint = format!("Try {point}, with a win rate of {percent:.0}%.{deeds}");
        Ok(self.screen.tell(hint)?)
    }

    pub(super) fn solve(&mut self, time: &str) -> Result<()> {
        let limits = match time {
            // A depth means nothing to the solver.
            "" => Limits { depth: None, ..self.session.limits.clone() }.or_default_time(),
            time => {
                Limits { stop: self.session.limits.stop.clone(), ..Limits::time(duration(time)?) }
            }
        };
        let mut solver = Solver::new(self.session.player.engine.options().clone())?;
        let Ok(solution) = solver.solve(self.session.game(), &limits) else {
            return self.announce_result();
        };
        let verdict = match solution.proof {
            Some(proof) => {
                let line = self.session.names().all(&proof.main_line());
                format!("A proven win for {}: {}", proof.winner(), line.join(" "))
            }
            None if solution.out_of_memory => "No proof fits in --hash-mb.".to_owned(),
            None => format!("No proof was found in {} nodes.", solution.nodes),
        };
        Ok(self.screen.tell(verdict)?)
    }
}
