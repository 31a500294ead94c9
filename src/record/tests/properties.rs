//! What holds for any record, and for any damage to one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::{MAX_SIZE, MIN_SIZE};

/// The same cases on every run. `WUZI_FUZZ_ROUNDS` sets how many.
fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("WUZI_FUZZ_ROUNDS").map_or(cases, |text| text.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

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

const SAMPLES: &[&str] = &[
    "(;GM[4]SZ[15]RU[renju]PB[a\\]b]RE[B+];B[hh]C[x];W[ii];B[gg](;W[jj])(;W[kk]))",
    "(;CA[gb2312]SZ[20]AB[aa:cc]AE[bb]PL[W]C[五](;W[tt])(;W[]))",
    r#"{"version":1,"size":9,"moves":[[1,2],[3,4]],"colors":["black","black"],"setup":1}"#,
    "Piskvorky 20x20, 11:11, 1\n8,8,0\n9,9,120\na\nb\n-1\n1,Renju",
    PLAYOK,
    "1. h8 i9\n2. g7",
    "0,0, -1,2\n3,3",
];

/// A random byte, a long number, or a piece of a sample.
fn any_patch() -> impl Strategy<Value = Vec<u8>> {
    let piece = |(sample, start): (&str, Index)| {
        sample.bytes().skip(start.index(sample.len())).take(6).collect()
    };
    prop_oneof![
        1 => vec(any::<u8>(), 1),
        1 => vec(Just(b'9'), 0..=20),
        2 => (select(SAMPLES), any::<Index>()).prop_map(piece),
    ]
}

prop_compose! {
    fn damaged_file()(
        sample in select(SAMPLES),
        edits in vec((any::<Index>(), 0..4_usize, any_patch()), 1..4),
    ) -> Vec<u8> {
        let mut bytes = sample.as_bytes().to_vec();
        for (start, length, patch) in edits {
            let start = start.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), patch);
        }
        bytes
    }
}

proptest! {
    #![proptest_config(config(300))]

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

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_saved_again(bytes in damaged_file()) {
        let Ok(reader) = Reader::from_bytes(bytes) else { return Ok(()) };
        for record in reader.records().flatten() {
            let again: Record = record.to_text(Format::Sgf)?.parse()?;
            prop_assert_eq!(again.game.board(), record.game.board());
        }
    }
}
