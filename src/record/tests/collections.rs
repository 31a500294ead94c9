//! RenjuNet's database, the championship's text, and bad games among good ones.

use std::io::Write;

use super::*;

fn database(games: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><!-- no <game id="0"> --><database>
<rules><rule id="5" name="Yamaguchi" category="1"><info>h8</info></rule>
<rule id="9" name="Swap2" category="2"/></rules>
<players><player id="1" name="Ada" surname="O&apos;Hara"/>
<player id='2' name='Li' surname='Ming' native_name='李明'/></players>
<tournaments><tournament id="3" name="Cup & Plate" start="2020-01-02"/></tournaments>
<games>
{games}
</games></database>"#
    )
}

const GAME: &str = r#"<game id="7" tournament="3" round="2" rule="5" black="1" white="2" bresult="0.5" alt="g9" swap="R"><move>h8 h9 i9 g10 i8</move><info>和棋 &lt;1&gt;</info></game>"#;
const CHAMPIONSHIP: &str = "{[C5][甲 B][乙 W][后手胜][2020.01.01 某地][杯];B(J,10)MARK[1];W(a,1)}";

#[test]
fn a_renjunet_game_gets_its_details_from_the_tables() {
    let record = read(&database(GAME));
    assert_eq!(from_below(&record), "h8h9i9g10i8");
    assert_eq!(
        sgf(&record),
        "RU[Yamaguchi]PB[Ada O'Hara]PW[Li Ming]RE[0]DT[2020-01-02]EV[Cup & Plate]GC[和棋 <1>]ID[7]\
         RO[2]SWAP[R]WNATIVE[李明];B[hh];W[hg];B[ig];W[gf];B[ih]FA[gg]"
    );
    assert_eq!(read(&database(&GAME.replace("\"5\"", "\"9\""))).game().rule(), Rule::Standard);
    assert!(
        fault(&database(&GAME.replace("\"5\"", "\"8\""))).contains("the rule \"8\" is not listed")
    );
}

#[test]
fn a_gzipped_file_is_unpacked() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(database(GAME).as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    assert_eq!(Reader::from_bytes(&*packed).unwrap().only_record(), Ok(read(&database(GAME))));
    let cut = Reader::from_bytes(&packed[..packed.len() / 2]).unwrap_err();
    assert!(cut.to_string().contains("cannot be unpacked"));
}

#[test]
fn the_championships_text_is_read_in_all_its_forms() {
    let record = read(CHAMPIONSHIP);
    let expected = "RU[renju]PB[甲 B]PW[乙 W]RE[W+]DT[2020.01.01 某地]EV[杯];B[jf]MARK[1];W[ao]";
    assert_eq!(sgf(&record), expected);
    let gbk = encoding_rs::GBK.encode(CHAMPIONSHIP).0;
    assert_eq!(Reader::from_bytes(gbk).unwrap().only_record().as_ref(), Ok(&record));
    assert_eq!(read(&CHAMPIONSHIP.replace("[C5]", "{C5}").replace(';', " ;\n")), record);
    assert_eq!(sgf(&read("{[C5][平局];B(H,8);B(H, 9);}")), "RU[renju]RE[0];B[hh];B[hg]");
    assert!(fault("{[C6][a][b];B(J,10)}").contains("game type \"C6\" is not gomoku"));
}

#[test]
fn one_bad_game_spoils_no_other() {
    let json = r#"{"version":1,"moves":[[7,7]]}"#;
    for (good, old, new, message) in [
        (GAME, "i8", "h9", "line 9: move 5 (h9): h9 is occupied"),
        (GAME, "i8", "z", "line 9: move 5: expected a point"),
        (GAME, "</move>", "", "\"move\" is not closed"),
        (GAME, "</game>", "", "no closing </game>"),
        (GAME, "id=\"7\"", "id=\"7", "line 9: "),
        (GAME, "0.5", "2", "the result \"2\""),
        (CHAMPIONSHIP, "(a,1)", "(J,10)", "line 2: move 2 (j10): j10 is occupied"),
        (CHAMPIONSHIP, "(a,1)", "(a1)", "line 2: expected a move such as B(J,10)"),
        (CHAMPIONSHIP, "}", "", "expected a move"),
        ("(;GM[4];B[hh])", ")", "", "the file ends before the game's closing )"),
        ("(;GM[4];B[hh])", "[hh]", "", "line 2: the property \"B\" has no value"),
        (json, "]}", "", "at line 3"),
        (json, "7,7", "7;7", "at line 2"),
    ] {
        let text = [good, &good.replace(old, new), good].join("\n");
        let read = games(&if good == GAME { database(&text) } else { text });
        assert_eq!(Vec::from_iter(read.iter().map(Result::is_ok)), [true, false, true], "{old}");
        let said = read[1].as_ref().unwrap_err().to_string();
        assert!(said.contains(message), "{said}");
    }
    assert!(
        fault(database(GAME).split("</games>").next().unwrap()).contains("ends before </games>")
    );
}

#[test]
fn any_other_file_gets_the_list_of_formats() {
    for file in [&b"PK\x03\x04\0\0\x01"[..], b"Dear all,", b"<html>", br#"{"puzzles":[]}"#] {
        let refusal = Reader::from_bytes(file).and_then(|reader| reader.only_record()).unwrap_err();
        assert!(refusal.to_string().contains("SGF, RenLib .lib, RenjuNet .rif"), "{refusal}");
    }
}
