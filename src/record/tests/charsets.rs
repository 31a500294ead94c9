//! Bytes in whatever charset.

use super::*;

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

fn game(label: &str, name: &str) -> String {
    format!("(;CA[{label}]PB[{name}];B[hh]\r\n;W[ii])")
}

fn name(bytes: impl Into<Vec<u8>>) -> String {
    let record = Reader::from_bytes(bytes).unwrap().only_record().unwrap();
    assert_eq!(pos_string(record.game().moves()), "h8i9");
    record.player(Color::Black).unwrap().to_owned()
}

#[test]
fn unicode_is_read_with_or_without_a_mark() {
    for mark in ["", "\u{feff}"] {
        let text = mark.to_owned() + &game("gb2312", "五子");
        assert_eq!(name(text.as_str()), "五子");
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(name(text.encode_utf16().flat_map(order).collect::<Vec<_>>()), "五子");
        }
    }
}

#[test]
fn the_charset_that_an_sgf_names_is_used() {
    for (charset, text) in [(GBK, "五子"), (SHIFT_JIS, "表"), (BIG5, "許"), (WINDOWS_1251, "ход")]
    {
        assert_eq!(name(charset.encode(&game(charset.name(), text)).0), text);
    }
}

#[test]
fn the_charset_is_detected_where_the_label_is_wrong() {
    for label in ["UTF-8", "nonsense"] {
        for (charset, text) in [
            (GBK, "王小明"),
            (BIG5, "五子棋"),
            (SHIFT_JIS, "なかむら"),
            (EUC_KR, "김철수"),
            (WINDOWS_1250, "Łukasz"),
            (WINDOWS_1251, "Владимир Петров"),
            (WINDOWS_1252, "José"),
        ] {
            assert_eq!(name(charset.encode(&game(label, text)).0), text, "{label}");
        }
    }
    assert_eq!(name(GBK.encode(&game("ISO-8859-1", "王小明")).0), "王小明");
    assert_eq!(name(game("windows-1251", "ход")), "ход");
    assert_eq!(name(WINDOWS_1252.encode(&game("gb2312", "José")).0), "José");
}

#[test]
fn a_name_too_short_to_tell_the_charset_costs_no_move() {
    for text in ["五子", "李明", "黑"] {
        assert!(!name(GBK.encode(&game("UTF-8", text)).0).is_empty());
    }
}
