//! Memory grows in step with the input, and a lack of it is an error.

use super::*;

const MB: usize = 1_000_000;

#[test]
fn a_long_name_with_many_values_takes_little_memory() {
    let game = format!("(;{}{};B[hh])", "X".repeat(60_000), "[a]".repeat(19_000));
    assert_eq!(run_capped(40, "convert input", game).stdout, "h8\n");
}

#[test]
fn no_reader_multiplies_its_input() {
    let json = r#"{"version":1,"moves":[]"#;
    for (start, piece, end, answer) in [
        ("(;B[hh]", "(;", "", "the file ends before"),
        ("(;AB", "[]", ")", "too many values"),
        ("(", ";C[]", ")", "more than 10000 entries"),
        (&format!(r#"{json},"colors":["#), r#""","#, r#"""]}"#, "more than 10000 entries"),
        ("Piskvorky 20x20, 11:11, 0\n", "1,1,0\n", "", "more than 10000 entries"),
        ("Piskvorky 20x20, 11:11, 0\n", "a\n", "", "the trailer is too long"),
        ("[Black \"a\"]\n", "-- ", "", "more than 10000 moves"),
        ("", "h8", "", "more than 10000 moves"),
        ("", "0,0,", "", "more offsets than points"),
    ] {
        let file = [start, &piece.repeat(4 * MB / piece.len()), end].concat();
        let said = run_capped(80, CONVERT, file).stderr;
        assert!(said.contains(answer), "{piece}: {said}");
    }
}

#[test]
fn a_tree_or_a_table_that_does_not_fit_in_memory_is_an_error() {
    let library =
        [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &b"\x78\xc0".repeat(2 * MB)].concat();
    let players: String = (0..400_000).map(|id| format!("<player id='{id}'/>")).collect();
    for file in [
        library,
        format!("(;{})", "(;B[aa])".repeat(MB)).into_bytes(),
        format!(r#"{{"version":2,"moves":[],"tree":[{{}}{}]}}"#, r#",{"parent":0}"#.repeat(MB))
            .into_bytes(),
        format!("<database>{players}<games><game/></games>").into_bytes(),
    ] {
        let short = run_capped(40, "convert input --to lib", &file);
        assert!(short.code == Some(1) && short.stderr.contains("memory"), "{}", short.stderr);
    }
}

#[test]
fn a_gzipped_file_cannot_unpack_past_the_limit() {
    use std::io::Write;

    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[b' '; 1 << 20]).unwrap();
    let bomb = packer.finish().unwrap().repeat(1000);
    assert!(run_capped(300, CONVERT, &bomb).stderr.contains("unpacked, it is larger than 64 MiB"));
    assert!(run_capped(40, CONVERT, &bomb).stderr.contains("memory"));
}

#[test]
fn a_long_text_is_kept_or_refused_but_never_aborts() {
    let text = "\u{1}".repeat(3 * MB);
    for file in [
        format!("(;B[hh]C[{text}])").into_bytes(),
        [&b"(;PB["[..], &vec![0xe9; 3 * MB], b" ];B[hh])"].concat(),
        format!("[Black \"{text}\"]\n1. h8").into_bytes(),
        format!("Piskvorky 20x20, 11:11, 0\n{text}\nb").into_bytes(),
        format!(r#"{{"version":1,"moves":[],"black":"{}"}}"#, "a".repeat(3 * MB)).into_bytes(),
    ] {
        let short = run_capped(30, CONVERT, &file);
        assert!(short.code == Some(1) && short.stderr.contains("memory"), "{}", short.stderr);
        assert!(run_capped(200, CONVERT, &file).stdout.len() > 3 * MB);
    }
}

#[test]
fn a_list_that_does_not_fit_in_memory_is_an_error() {
    // The last line is bad, so that a list that does fit is not then played or searched.
    let list = "h8i9g7j10k11\n".repeat(12 * MB / 13) + "oops";
    for (command, mib) in [(MATCH, 20), (MATCH, 70), (MATCH, 300), (BENCH, 300)] {
        let ran = run_capped(mib, command, &list);
        assert_eq!(ran.code, Some(1), "{command}, {mib} MiB: {}", ran.stderr);
        assert!(ran.stderr.contains("memory") || ran.stderr.contains("oops"), "{}", ran.stderr);
    }
    let short = "h8i9g7j10k11\n".repeat(10_000) + "oops";
    assert!(run_capped(70, MATCH, short).stderr.contains("line 10001"));
}
