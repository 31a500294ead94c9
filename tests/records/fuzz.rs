//! Samples of every format, damaged at random.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use wuzi::Origin;
use wuzi::record::{Format, Reader, Record};

const TEXTS: &[&str] = &[
    "(;GM[4]SZ[15]RU[renju]PB[a\\]b]RE[B+];B[hh]C[x];W[ii];B[gg](;W[jj])(;W[kk]))",
    "#note\n(;CA[gb2312]SZ[20]AB[aa:cc]AE[bb]PL[W]C[五](;W[tt])(;W[]))",
    r#"{"version":1,"size":9,"moves":[[1,2],[3,4]],"colors":["black","black"],"black":"é"}"#,
    "Piskvorky 20x20, 11:11, 1\n8,8,0\n9,9,120\na\nb\n-1\n1,Renju",
    "[Black \"a\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. g7 black 3. j10 -- 4. f6 1-0\n",
    "[White \"b\"]\n1. h8 -- 2. i9 -- 3. i7 white 4. -- g9 5. g7 -- 6. j9 j9 7. -- g7 0-1",
    "1. h8 i9\n2. g7 pass #note\n3. (a1)",
    "h8i9g7\tM5\t−1\r\nh8\ti9\n",
    "0,0, -1,2\tname\n3,3",
    r#"{"version":2,"moves":[[7,7]],"tree":[{"properties":{"RU":["RIF"]}},{"parent":0,"color":"black","move":[7,7]},{"parent":0,"properties":{"AB":["aa:bb"]}}]}"#,
    r#"<database><rule id="1" category="1"/><player id="1" name="&amp;"/><games><game rule="1" black="1" alt="a1"><move>h8 h9 a2 a3 a4</move><info>五</info></game></games>"#,
    "{[C5][甲][乙][先手胜];B(J,10)MARK[1];W(L,10)}\n{{C5};B(A,1)}",
    "https://renju-note.com/#c:1,g:H8I9,o:i,b:A1,l:A2E2\ngomocalc.com/#/h8i9",
    "https://playok.com/p/?g=gm.MS4gaDggaTkgMS0w",
];
const LIBRARY: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x00\x00\x78\x1d\x00\x01\xba\xc3\x08b\x00\x00a\x00\x68\xc1\x00\x01c\x00\x00\x80\x01\x40\x02\xc2\x69\x00";

/// The library has little in common with the texts, so it comes up more often.
fn any_sample() -> impl Strategy<Value = &'static [u8]> {
    prop_oneof![4 => select(TEXTS).prop_map(str::as_bytes), 1 => Just(LIBRARY)]
}

/// The same cases on every run. `WUZI_FUZZ_SCALE` multiplies their number.
fn config(cases: u32) -> ProptestConfig {
    let scale = std::env::var("WUZI_FUZZ_SCALE").map_or(1, |text| text.parse().unwrap());
    let (cases, rng_seed) = (cases * scale, RngSeed::Fixed(1));
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A random byte, a long number, or a piece of a sample.
fn any_patch() -> impl Strategy<Value = Vec<u8>> {
    let piece = |(sample, start, length): (&[u8], Index, usize)| {
        sample.iter().copied().skip(start.index(sample.len())).take(length).collect()
    };
    prop_oneof![
        1 => vec(any::<u8>(), 1),
        1 => vec(Just(b'9'), 0..=20),
        3 => (any_sample(), any::<Index>(), 1..9_usize).prop_map(piece),
    ]
}

prop_compose! {
    fn damaged_file()(
        sample in any_sample(),
        edits in vec((any::<Index>(), 0..4_usize, any_patch()), 1..4),
    ) -> Vec<u8> {
        let mut bytes = sample.to_vec();
        for (start, length, patch) in edits {
            let start = start.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), patch);
        }
        bytes
    }
}

proptest! {
    #![proptest_config(config(20_000))]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_saved_again(bytes in damaged_file()) {
        let Ok(reader) = Reader::from_bytes(bytes) else { return Ok(()) };
        for record in reader.records().flatten() {
            let mut saved = vec![record.to_bytes(Format::Json, Origin::Top)?];
            saved.extend(record.to_bytes(Format::Lib, Origin::Top));
            for bytes in saved {
                Reader::from_bytes(bytes)?.records().next().unwrap()?;
            }
            let again: Record = record.to_text(Format::Sgf)?.parse()?;
            let (game, again) = (record.game(), again.game());
            prop_assert_eq!(again.stones().len(), game.stones().len());
            for &(point, color) in game.stones() {
                prop_assert_eq!(again.stone_at(point), Some(color));
            }
            prop_assert_eq!((again.to_move(), again.rule()), (game.to_move(), game.rule()));
        }
    }
}

#[cfg(target_os = "linux")]
proptest! {
    #![proptest_config(config(24))]

    /// Two short pieces, each repeated, bring out any cost that is the product of two lengths.
    #[test]
    fn a_swollen_file_stays_under_the_caps(
        damaged in damaged_file(),
        cuts in [any::<Index>(), any::<Index>()],
        lengths in [1..12_usize, 1..12_usize],
    ) {
        use super::{BENCH, CONVERT, MATCH, run_capped};

        let mut starts = cuts.map(|cut| cut.index(damaged.len() + 1));
        starts.sort_unstable();
        let mut bytes = damaged.clone();
        for (start, length) in starts.into_iter().rev().zip(lengths) {
            let piece = &damaged[start..damaged.len().min(start + length)];
            bytes.splice(start..start, piece.repeat(200_000 / length));
        }
        // A bad last line keeps a list from being searched.
        let list = [&bytes[..], b"\noops"].concat();
        for (command, file) in [(CONVERT, &bytes), ("convert input --to lib", &bytes), ("show input --tree", &bytes), (MATCH, &list), (BENCH, &list)] {
            let ran = run_capped(64, command, file);
            prop_assert!(matches!(ran.code, Some(0 | 1)), "{command}: {}", ran.stderr);
            prop_assert!(ran.stderr.len() < 4000, "{command} floods stderr");
        }
    }
}
