//! `wuzi advise` and `wuzi book`.

use serde_json::json;

use super::*;

const QUIET: &str = "h8i8k7f10";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn build(book: &str, moves: &str) -> String {
    let flags = words("--searches 8 --nodes 300 --hash-mb 2 --threads 1");
    printed(&[&["book", "build", book, moves][..], &flags].concat())
}

fn page(book: &str, moves: &str) -> Value {
    json_lines(&printed(&["book", "show", book, moves, "--json"])).remove(0)
}

#[test]
fn advice_is_given_in_words_or_as_json() {
    let swap = printed(&words("advise h8h7i7 --opening-rule RIF --nodes 20000"));
    assert!(swap.starts_with("swap, and take black\nblack's win rate is "), "{swap}");
    let asked = "advise h8h9i9g7 --opening-rule soosyrv-8 --origin bottom --nodes 5000 --json";
    let offer = &json_lines(&printed(&words(&format!("{asked} --declared 3 --swapped"))))[0];
    assert_eq!((&offer["swap"], offer["offer"].as_array().unwrap().len()), (&Value::Null, 3));
    let best = offer["offer"][0].as_str().unwrap();
    let kept = &json_lines(&printed(&words(&format!("{asked} --offers {best},a1"))))[0];
    assert_eq!((&kept["keep"], kept["place"].as_array().unwrap().len()), (&json!("a1"), 1));
    let error = refusal(&words("advise h8h10 --opening-rule taraguchi"));
    assert!(error.contains("stone 2 must be in the central 3x3"), "{error}");
}

#[test]
fn distinct_lists_one_of_each_set_of_twins() {
    let scores = |flag: &str| {
        let lines =
            json_lines(&printed(&words(&format!("analyze h8 --top 4 --nodes 9000 --json{flag}"))));
        let mut scores = Vec::from_iter(lines.iter().map(|line| line["score"].clone()));
        scores.dedup();
        scores.len()
    };
    assert!(scores("") == 1 && scores(" --distinct") > 1);
}

#[test]
fn every_protocol_plays_from_a_book() {
    let scratch = Scratch::new();
    let book = scratch.path("book");
    assert!(build(&book, BLACK_WINS).contains("proved, score +M"));
    let best = page(&book, BLACK_WINS)["moves"][0].clone();
    assert_eq!(best["proved"], "win");
    let ask = |input: &str| {
        // With no book, this search would not end.
        let output = run(&["--book", &book, "--time-ms", "86400000"], input);
        String::from_utf8(output.stdout).unwrap()
    };
    let request = |op| format!("{}\n", json!({"op": op, "moves": BLACK_WINS}));
    let played = &json_lines(&ask(&request("move")))[0];
    assert_eq!((&played["move"], &played["nodes"]), (&best["move"], &json!(0)));
    assert_eq!(json_lines(&ask(&request("book")))[0]["moves"][0], best);

    build(&book, "h8");
    let replies = page(&book, "h8")["moves"].as_array().unwrap().clone();
    let replies = Vec::from_iter(
        replies.iter().map(|it| it["move"].as_str().unwrap().parse::<wuzi::Point>().unwrap()),
    );
    let (baseline, gomocup) = (ask("7 7\n"), ask("START 15\nTURN 7,7\nEND\n"));
    assert!(replies.iter().any(|it| baseline == format!("{} {}\n", it.y(), it.x())), "{baseline}");
    assert!(
        replies.iter().any(|it| gomocup.ends_with(&format!("\n{},{}\n", it.x(), it.y()))),
        "{gomocup}"
    );
}

#[test]
fn a_book_is_exported_imported_and_merged() {
    let scratch = Scratch::new();
    let [book, imported] = ["book", "imported"].map(|name| scratch.path(name));
    build(&book, QUIET);
    let count = |book: &str| json_lines(&printed(&["book", "check", book, "--json"])).remove(0);
    let tree = scratch.file("tree.sgf", &printed(&["book", "export", &book, QUIET]));
    printed(&["book", "import", &imported, &tree]);
    // The four positions on the way to the root come with it.
    let positions = count(&book)["positions"].as_u64().unwrap();
    assert_eq!(
        (&count(&imported)["positions"], &count(&imported)["scored"]),
        (&json!(positions + 4), &json!(0))
    );
    printed(&["book", "merge", &imported, &book]);
    assert_eq!(count(&imported)["scored"], positions);
    assert_eq!(page(&imported, QUIET)["position"], page(&book, QUIET)["position"]);
}

#[test]
fn a_books_only_rule_and_size_are_the_default() {
    let scratch = Scratch::new();
    let book = scratch.path("book");
    printed(&["book", "import", &book, &scratch.file("a.sgf", "(;SZ[19]RU[renju];B[ss];W[rr])")]);
    for moves in ["", "s19"] {
        let tree = printed(&["book", "export", &book, moves]);
        assert!(tree.contains("SZ[19]RU[renju]") && tree.contains(";W["), "{tree}");
    }
    assert_eq!(page(&book, "s19")["moves"][0]["move"], "r18");
    let other = scratch.file("b.sgf", "(;SZ[19]RU[standard];B[ss])");
    for position in [&[&*other][..], &["", "--rule", "caro"]] {
        let error = refusal(&[&["book", "export", &book], position].concat());
        assert!(error.contains("the book is for --rule renju --size 19"), "{error}");
    }
    printed(&["book", "import", &book, &other]);
    assert!(refusal(&["book", "export", &book, ""]).contains("--rule standard --size 19"));
    assert!(printed(&["book", "export", &book, "", "--rule", "standard"]).contains("SZ[19]"));
}

#[test]
fn an_import_that_loses_games_fails_and_says_what_it_took() {
    let scratch = Scratch::new();
    let (book, whole) = (scratch.path("book"), scratch.file("whole.txt", "c3"));
    let library = run(&["convert", "(;;B[hh](;W[hg])(;W[ig]))", "--to", "lib"], "").stdout;
    let oblong = b"\x01\0\0\0\x03\0\0\x0f\x14\0\0";
    for (name, bytes, taken) in [
        ("cut.sgf", &b"(;B[hh])(;B[aa])(;B[bb];W["[..], "games imported: 2; broken: 1"),
        ("bad.sgf", b"(;B[hh];W[hh])(;B[aa];W[aa])", "games imported: 0; broken: 2"),
        ("cut.lib", &library[..library.len() - 2], "cut short"),
        ("illegal.sgf", b"(;;B[hh](;W[hg])(;W[hh]))", "1 left out, the first because move 2"),
        ("empty.sgf", b"", "nothing was imported"),
        ("oblong.db", oblong, "nothing was imported"),
    ] {
        std::fs::write(scratch.path(name), bytes).unwrap();
        let said = refusal(&["book", "import", &book, &scratch.path(name), &whole]);
        assert!(said.contains(taken) && said.contains("whole.txt: 2 positions"), "{said}");
    }
}

#[test]
fn a_missing_or_foreign_book_is_named() {
    let scratch = Scratch::new();
    let (missing, record) = (scratch.path("missing"), scratch.file("game.txt", "h8i9"));
    assert!(refusal(&["--book", &missing]).contains("cannot read the book"));
    assert!(refusal(&["book", "build", &record, "h8"]).contains("not a wuzi book"));
    assert_eq!(std::fs::read_to_string(&record).unwrap(), "h8i9");
    let reply = String::from_utf8(run(&[], "{\"op\":\"book\"}\n").stdout).unwrap();
    assert_eq!(json_lines(&reply)[0]["code"], "no_book");
}
