//! What holds for any record.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::{MAX_SIZE, MIN_SIZE};

/// Text made of what means something in one format or another.
fn any_text() -> impl Strategy<Value = Option<String>> {
    const PIECES: &[&str] =
        &["]", "[", "\\", ";B[hh", "(;", ")", "<&>\"", "五", "a b", "x\ny", "1,2,3", "-1", "#"];
    vec(select(PIECES), 0..4).prop_map(|pieces| draft::tidy(&pieces.concat()))
}

prop_compose! {
    /// A record of alternating moves, which may run to the game's end.
    fn any_record()(
        size in MIN_SIZE..=MAX_SIZE,
        rule in select(&Rule::ALL[..]),
        moves in vec((any::<Index>(), any_text()), 1..60),
        [black, white, summary] in [any_text(), any_text(), any_text()],
        result in select(&[None, Some(GameResult::Draw), Some(GameResult::Win(Color::White))][..]),
    ) -> Record {
        let (mut game, mut comments) = (Game::new(size, rule).unwrap(), Vec::new());
        for (index, comment) in moves {
            let cell = index.index(size * size);
            if game.play(Point::new((cell % size) as u8, (cell / size) as u8)).is_ok() {
                comments.push(comment);
            }
        }
        let record = Record::new(game);
        Record { black, white, summary, comments, result: result.or(record.result), ..record }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sgf_and_json_hold_the_whole_record(record in any_record()) {
        for format in [Format::Sgf, Format::Json] {
            prop_assert_eq!(&record.to_text(format)?.parse::<Record>()?, &record);
        }
    }

    #[test]
    fn pos_and_psq_hold_the_moves(record in any_record()) {
        let game = record.game();
        for format in [Format::Pos, Format::Psq] {
            let reader = Reader::from_text(record.to_text(format)?);
            prop_assert_eq!(&reader.size(game.size()).rule(game.rule()).only_record()?.game, game);
        }
    }
}
