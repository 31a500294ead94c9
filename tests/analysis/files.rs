//! Files as other programs and people write them, from `tests/data/files`.

use std::collections::BTreeSet;

use super::*;

fn file(name: &str) -> String {
    sample(&format!("files/{name}"))
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(file(name)).unwrap()
}

fn written(scratch: &Scratch, content: impl AsRef<[u8]>) -> String {
    std::fs::write(scratch.path("file"), content).unwrap();
    scratch.path("file")
}

fn listed(path: &str, field: &str) -> Vec<Value> {
    let games = json_lines(&printed(&["games", path, "--json"]));
    games.iter().map(|game| game[field].clone()).collect()
}

#[test]
fn each_file_gives_its_one_game_without_a_warning() {
    for (name, moves) in [
        ("no-times.psq", "h8i9g9"),
        ("yixin.sav", "h8h7g6g7"),
        ("binary.pos", "h8h7g6g7"),
        ("full-stop.txt", "h8i9g7"),
        ("marks.txt", "h8i9g7j10"),
        ("floats.json", "h8"),
        ("no-header.lib", "h8h7i7g9j10f6d10k5c3m13b8"),
        ("extracted-branch.lib", "h8h7i7"),
    ] {
        assert_eq!(printed(&["convert", &file(name)]).trim(), moves, "{name}");
        let output = run(&["games", &file(name), "--json"], "");
        assert_eq!(
            (output.stdout.split(|&it| it == b'\n').count(), output.stderr),
            (2, vec![]),
            "{name}"
        );
    }
}

#[test]
fn a_binary_pos_may_start_like_text_and_text_like_a_binary_pos() {
    let scratch = Scratch::new();
    for (content, moves) in [
        (&b"\x0apaqo`bQRSU"[..], "h8h7i8g8g7i7g6h6i6k6"),
        (b"\nh8i9g7j10\n", "h8i9g7j10"),
        (b"\th8i9g7j10", "h8i9g7j10"),
    ] {
        assert_eq!(printed(&["convert", &written(&scratch, content)]).trim(), moves);
    }
}

#[test]
fn moves_may_come_from_a_chinese_keyboard_or_a_spreadsheet() {
    let scratch = Scratch::new();
    for text in ["１．Ｈ８　２．ｉ９！？。", "0.0,0.0, 1.0,1.0"] {
        assert_eq!(printed(&["convert", &written(&scratch, text)]), "h8i9\n");
    }
    assert!(refusal(&["convert", "h8 ? i9"]).contains("move 2"));
}

#[test]
fn a_draw_may_follow_a_side() {
    assert_eq!(listed(&file("orc-draw.sgf"), "result"), ["draw"]);
    assert_eq!(listed("(;RE[W+draw];B[hh])(;RE[W+Resign];B[hh])", "result"), ["draw", "white"]);
}

#[test]
fn each_game_is_read_in_its_own_charset() {
    assert_eq!(listed(&file("ca-gb2312.sgf"), "black"), ["毛伟"]);
    assert_eq!(listed(&file("ca-two-games.sgf"), "black"), ["曹冬", "Сушков"]);
    let scratch = Scratch::new();
    let latin =
        b"(;CA[ISO-8859-1]C[:) \\] (](;B[hh])(;B[ii])PB[x])(;CA[ISO-8859-1]PB[\xc5sa \xd8ye])";
    let joined = [&bytes("ca-gb2312.sgf")[..], latin, &bytes("ca-two-games.sgf")].concat();
    assert_eq!(listed(&written(&scratch, joined), "black")[2..], ["Åsa Øye", "曹冬", "Сушков"]);
}

#[test]
fn an_old_comment_keeps_its_last_character() {
    assert!(
        printed(&["convert", &file("old-comment.lib"), "--to", "sgf"])
            .contains("C[Black wins in 17]")
    );
}

#[test]
fn a_database_is_read_as_rapfi_reads_it() {
    let page = |name: &str| {
        let scratch = Scratch::new();
        let book = scratch.path("book");
        printed(&["book", "import", &book, &file(name)]);
        json_lines(&printed(&["book", "show", &book, "h8", "--rule", "renju", "--json"])).remove(0)
    };
    let short = page("gbk-short.db").to_string();
    assert!(
        ["\"平衡\"", "\"唯一\"", "\"黑胜\""].iter().all(|text| short.contains(text)),
        "{short}"
    );
    assert_eq!(page("label-only.db")["moves"][0]["claim"], "loss");
    let labelled = page("nul-in-labels.db");
    assert_eq!(labelled["position"]["comment"], "Black wins");
    let labels = labelled["moves"].as_array().unwrap().iter().map(|it| it["label"].as_str());
    assert_eq!(BTreeSet::from_iter(labels), BTreeSet::from([Some("a"), Some("b")]));
}

#[test]
fn a_file_that_no_reader_accounts_for_gets_one_refusal() {
    let scratch = Scratch::new();
    let (psq, sgf) = (bytes("no-times.psq"), bytes("orc-draw.sgf"));
    let database = b"<database><games><game/></games></database>\n";
    for content in [
        bytes("kozo.rnj"),
        bytes("renjuoffline.xml"),
        [&psq[..], &sgf].concat(),
        [&psq[..psq.len() - 3], b"a\nb\n-1\n", &sgf].concat(),
        [&psq[..psq.len() - 3], b"(;GM[4]\n;B[hh])"].concat(),
        [&sgf[..], &psq].concat(),
        [&sgf[..], b"h8i9g7\n"].concat(),
        [&database[..], database].concat(),
        b"ada\nbo\n7,7\n8,8\n6,8\n-1\n".to_vec(),
        b"15\n15\n4\n7 7\n6 7\n".to_vec(),
    ] {
        let said = refusal(&["games", &written(&scratch, &content)]);
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[test]
fn a_refusal_names_the_cure_and_quotes_no_bytes() {
    let openings = file("openings-20.txt");
    assert!(refusal(&["convert", &openings]).contains("(give --size)"));
    assert!(refusal(&["match", "./a", "./b", "--openings", &openings]).contains("(give --size)"));
    for name in ["gbk-short.db", "label-only.db", "nul-in-labels.db"] {
        assert!(refusal(&["convert", &file(name)]).contains("book import"), "{name}");
    }
    let scratch = Scratch::new();
    for content in [
        &b"\x89PNG\r\n\x1a\n\x01\x02"[..],
        b"\xff\xd8\xff\xe1Exif",
        b"a\0\x9b\x7f\x31\xd3",
        b"BZh9\x17rE8P\x90",
    ] {
        let said = refusal(&["convert", &written(&scratch, content)]);
        assert!(said.is_ascii() && !said.contains('"'), "{said}");
    }
}
