//! Memory grows in step with the input.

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
        let file = [start, &piece.repeat(2 * MB / piece.len()), end].concat();
        let said = run_capped(80, CONVERT, file).stderr;
        assert!(said.contains(answer), "{piece}: {said}");
    }
}

#[test]
fn a_gzipped_file_cannot_unpack_past_the_limit() {
    use std::io::Write;

    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[b' '; 1 << 20]).unwrap();
    let bomb = packer.finish().unwrap().repeat(1000);
    assert!(run_capped(300, CONVERT, &bomb).stderr.contains("unpacked, it is larger than 64 MiB"));
}
