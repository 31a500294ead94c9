//! RenLib's libraries.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use super::*;

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

fn open(nodes: &[u8]) -> Result<Record, RecordError> {
    Reader::from_bytes([HEADER, nodes].concat())?.only_record()
}

fn tree(nodes: &[u8]) -> String {
    let record = open(nodes).unwrap();
    assert_eq!(record.warnings, []);
    sgf(&record).strip_prefix("RU[renju]").unwrap().to_owned()
}

fn padded(text: &[u8]) -> Vec<u8> {
    [text, &[0, 0][text.len() % 2..]].concat()
}

/// A first move with this comment, after the root.
fn commented(text: &[u8]) -> Vec<u8> {
    [&b"\x00\x00\x78\x48"[..], &padded(text)].concat()
}

fn nodes_of(record: &Record) -> Vec<u8> {
    record.to_bytes(Format::Lib, Origin::Top).unwrap().split_off(HEADER.len())
}

#[test]
fn flags_give_the_shape_and_depth_the_colours() {
    assert_eq!(
        tree(b"\x78\x00\x68\x80\x02\x40\x00\x00\xef\x40"),
        ";B[hh](;W[hg];B[ba])(;W[];B[oo])"
    );
    assert_eq!(tree(b"\x00\x00\x01\xc0\x78\x40"), "(;B[aa])(;B[hh])");
    assert_eq!(tree(b"\x00\x00\x00\x00\x78\x40"), ";B[];W[hh]");
    for loose_end in [&b"\x78\x00"[..], b"\x78\x40\n"] {
        assert_eq!(tree(loose_end), ";B[hh]");
    }
    assert_eq!(tree(b""), "");
}

#[test]
fn a_library_is_written_back_byte_for_byte() {
    let nodes =
        b"\x00\x08\x08root\x00\x78\x1d\x00\x01Title\x08a\r\nb\x00\x00ab\x00\x00\x00\xc0\x68\x40";
    let expected =
        "C[root]LB[hh:ab];B[hh]C[Title\na\nb]LIBTITLE[Title]MA[hh]N[Title]START[](;W[])(;W[hg])";
    assert_eq!(tree(nodes), expected);
    let written = open(nodes).unwrap().to_bytes(Format::Lib, Origin::Top).unwrap();
    assert_eq!(written, [HEADER, nodes].concat());
}

#[test]
fn a_bare_label_is_no_move_and_an_old_comment_is_read() {
    assert_eq!(tree(b"\x78\x00\x01\xc3\x00\x01x\x00\x68\x40"), ";B[hh]LB[aa:x];W[hg]");
    assert_eq!(tree(b"\x78\x20b|\xf2\0\x68\x40"), ";B[hh]C[bör]LIBTITLE[bör]N[bör];W[hg]");
}

#[test]
fn all_texts_decide_the_charset_and_a_stray_one_spoils_no_other() {
    let western = "Très bien joué, à revoir";
    for (charset, long, short) in [
        (GBK, "黑棋在这里必胜，白棋没有防守的办法", "胜"),
        (BIG5, "黑棋在這裡必勝，白棋沒有防守的辦法", "勝"),
        (SHIFT_JIS, "この手で黒の勝ちになります", "勝"),
        (WINDOWS_1251, "Чёрные выигрывают этим ходом", "да"),
    ] {
        let mut texts = vec![(charset, long), (charset, short), (UTF_8, "花月")];
        texts.extend((charset != WINDOWS_1251).then_some((WINDOWS_1252, western)));
        let node = |(point, (charset, text)): (u8, &(&'static encoding_rs::Encoding, &str))| {
            [&[point, 0x08][..], &padded(&charset.encode(text).0)].concat()
        };
        let record = open(&(1..).zip(&texts).flat_map(node).collect::<Vec<_>>()).unwrap();
        let read = Vec::from_iter(record.line.comments.iter().flatten());
        assert_eq!(read, Vec::from_iter(texts.iter().map(|(_, text)| text)));
    }
}

#[test]
fn a_library_keeps_its_charset_through_any_format() {
    for (charset, text) in [
        (GBK, "黑棋在这里必胜"),
        (GBK, "胜"),
        (BIG5, "黑棋在這裡必勝，白棋沒有防守的辦法"),
        (UTF_8, "黑棋在这里必胜"),
    ] {
        let nodes = commented(&charset.encode(text).0);
        let record = open(&nodes).unwrap();
        for format in [Format::Sgf, Format::Json] {
            assert_eq!(nodes_of(&read(&record.to_text(format).unwrap())), nodes, "{text}");
        }
        assert_eq!(
            record.left_out(Format::Pos),
            ["1 comment", "the rule (renju)", "the property N"]
        );
    }
}

#[test]
fn new_text_is_written_in_its_code_page_if_it_reads_back() {
    for (charset, text) in [
        (GBK, "黑棋在这里必胜"),
        (SHIFT_JIS, "この手で黒の勝ちになります"),
        (EUC_KR, "흑이 여기서 이깁니다"),
        (WINDOWS_1251, "Чёрные выигрывают этим ходом"),
        (WINDOWS_1252, "Très bien joué"),
        (UTF_8, "黑 🙂"),
        // In Windows-1252, these are the bytes that UTF-8 has for é.
        (UTF_8, "Ã©"),
    ] {
        let nodes = nodes_of(&read(&format!("(;B[hh]N[{text}])")));
        assert_eq!(nodes, commented(&charset.encode(text).0), "{text}");
        assert_eq!(open(&nodes).unwrap().line.comments, [Some(text.into())]);
    }
}

#[test]
fn a_text_that_the_charset_lacks_changes_no_other() {
    let texts = [(GBK, "黑棋在这里必胜"), (UTF_8, "🙂"), (WINDOWS_1252, "Sehr schön, daß es geht")];
    let [first, second, third] = texts.map(|(charset, text)| padded(&charset.encode(text).0));
    let nodes = [&b"\x00\x08"[..], &first, b"\x78\x08", &second, b"\x68\x48", &third].concat();
    assert_eq!(nodes_of(&open(&nodes).unwrap()), nodes);
}

#[test]
fn an_edited_comment_or_title_is_written_as_edited() {
    let text = open(&commented(b"ok\x08body")).unwrap().to_text(Format::Sgf).unwrap();
    assert_eq!(read(&text).warnings, []);
    for (old, new, expected) in [
        ("C[ok\nbody]", "C[mine]", commented(b"\x08mine")),
        ("C[ok\nbody]", "C[ok\nmine]", commented(b"ok\x08mine")),
        ("C[ok\nbody]", "", b"\x00\x00\x78\x40".into()),
        ("N[ok]", "N[mine]", commented(b"mine\x08ok\r\nbody")),
    ] {
        assert_eq!(nodes_of(&read(&text.replace(old, new))), expected, "{new}");
    }
}

#[test]
fn damage_is_named_with_its_place() {
    for (nodes, message) in [
        (&b"\x78\x00\x70\x40"[..], "byte 22: 0x70 is not a point"),
        (b"\x78\x08cut", "byte 20: the file ends inside a node"),
        (b"\x78\x40\x68\x40", "byte 22: the tree has ended, but the file goes on"),
    ] {
        assert_eq!(open(nodes).unwrap_err().to_string(), message);
    }
    for cut in [&b"\x78\x00\x68\xc0"[..], b"\x78\x80\x68\xc0\x69\x00", b"\x78\xc0\x79\x80\x68\x40"]
    {
        assert!(open(cut).unwrap().warnings[0].to_string().contains("cut short"));
    }
    assert_eq!(tree(b"\x78\x00\x68\x80\x01\xc0\x02\x40"), ";B[hh];W[hg](;B[aa])(;B[ba])");
}

#[test]
fn set_up_stones_become_moves_and_passes() {
    let write = |text| read(text).to_bytes(Format::Lib, Origin::Top);
    let written = write("(;AB[aa][ba]PL[B];B[hh];C[x];W[ii])").unwrap();
    assert_eq!(tree(&written[HEADER.len()..]), ";B[aa];W[];B[ba];W[];B[hh]C[x];W[ii]");
    for (text, message) in [("(;SZ[19])", "is 19x19"), ("(;AB[aa];AE[aa])", "take a stone off")] {
        assert!(write(text).unwrap_err().to_string().contains(message));
    }
}
