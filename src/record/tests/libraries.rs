//! RenLib's libraries.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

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
    let expected = "C[root]LB[hh:ab];B[hh]C[Title\na\nb]MA[hh]N[Title]START[](;W[])(;W[hg])";
    assert_eq!(tree(nodes), expected);
    let written = open(nodes).unwrap().to_bytes(Format::Lib, Origin::Top).unwrap();
    assert_eq!(written, [HEADER, nodes].concat());
}

#[test]
fn a_bare_label_is_no_move_and_an_old_comment_is_read() {
    assert_eq!(tree(b"\x78\x00\x01\xc3\x00\x01x\x00\x68\x40"), ";B[hh]LB[aa:x];W[hg]");
    assert_eq!(tree(b"\x78\x20b|\xf2\0\x68\x40"), ";B[hh]C[bör]N[bör];W[hg]");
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
        let mut texts = vec![(charset, long), (charset, short), (encoding_rs::UTF_8, "花月")];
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
