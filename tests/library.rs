//! The library as another crate uses it. This also runs without the default features.

use wuzi::record::Record;
use wuzi::solve::{Proof, Solver, Verdict};
use wuzi::{Color, Limits, Options};

#[test]
fn a_record_is_read_and_solved_and_its_proof_verified() -> Result<(), Box<dyn std::error::Error>> {
    let record: Record = "(;GM[4]RU[standard]AB[hh][ih][ji][jj]AW[aa][ao][oa][oo]PL[B])".parse()?;
    let solution =
        Solver::new(Options::default())?.solve(record.game(), &Limits::nodes(100_000))?;
    let proof = Proof::from_json(&solution.proof.ok_or("not proved")?.to_json())?;
    assert_eq!((proof.winner(), proof.verify(&Limits::default())), (Color::Black, Verdict::Valid));

    let mut game = proof.game().clone();
    proof.main_line().into_iter().try_for_each(|point| game.play(point))?;
    assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Color::Black));
    Ok(())
}
