//! `--at`, `--origin`, `show --tree`, `games`, and trees through `convert` and `review`.

use serde_json::json;

use super::*;

const TREE: &str =
    "(;RU[renju]EV[杯];B[hh]LB[hg:直]C[天元](;W[hg]C[好\u{1b}];B[ig](;W[aa])(;W[bb]))(;W[ig]))";

fn said(args: &[&str]) -> String {
    String::from_utf8(run(args, "").stderr).unwrap()
}

#[test]
fn at_chooses_the_position_for_every_command() {
    assert_eq!(printed(&["convert", TREE, "--at", "h8i7"]), "h8i7\n");
    assert!(
        printed(&["convert", TREE, "--at", "h8h7i7b2", "--to", "sgf"]).ends_with(";B[ig];W[bb])\n")
    );
    let puzzle = "(;AB[aa][ba][ca][da]PL[W](;W[ea])(;W[hh]))";
    for command in ["analyze", "solve"] {
        let answer = json_lines(&printed(&[command, puzzle, "--at=h8", "--json", "--nodes=100"]));
        assert_eq!(answer[0]["move"], "e1");
    }
    let moves = json_lines(&printed(&["review", TREE, "--at=h8i7", "--json", "--nodes=100"]));
    assert_eq!((moves.len(), &moves[1]["move"]), (2, &json!("i7")));
    assert!(
        refusal(&["show", TREE, "--at", "h8h9"])
            .contains("has h7 i7 after move 1 (h8), but not h9")
    );
}

#[test]
fn show_lists_the_branches_with_labels_and_sizes() {
    assert!(printed(&["show", TREE, "--tree"]).ends_with("h8           6          天元\n"));
    let listed = printed(&["show", TREE, "--tree", "--at", "h8", "--origin", "bottom"]);
    let end =
        "\n天元\n\nmove     nodes  label   comment\nh9           4  直       好\ni9           1\n";
    assert!(listed.ends_with(end), "{listed}");
    assert!(printed(&["show", TREE, "--tree", "--at", "h8i7"]).ends_with("no branches\n"));
}

#[test]
fn chinese_survives_every_conversion_and_losses_are_told() {
    let scratch = Scratch::new();
    let mut path = scratch.file("start", TREE);
    for (step, format) in ["json", "lib", "sgf", "lib", "json", "sgf"].into_iter().enumerate() {
        let output = run(&["convert", &path, "--to", format], "");
        let told = String::from_utf8(output.stderr).unwrap();
        assert_eq!(told.ends_with("cannot hold it: the property EV\n"), step == 1, "{told}");
        assert_eq!(told.is_empty(), step != 1, "{told}");
        path = scratch.path(&step.to_string());
        std::fs::write(&path, output.stdout).unwrap();
    }
    let direct = printed(&["convert", &TREE.replace("EV[杯]", "LIBCHARSET[GBK]"), "--to", "sgf"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), direct);
    assert!(said(&["convert", TREE]).contains("2 moves in variations, 2 comments, 1 label"));
}

#[test]
fn version_2_of_the_json_record_is_read_and_written() {
    let path = sample("record-v2.json");
    let mut written = json_lines(&printed(&["convert", &path, "--to", "json"]));
    written[0].as_object_mut().unwrap().remove("digest");
    assert_eq!(written, json_lines(&std::fs::read_to_string(&path).unwrap()));
    assert_eq!(
        printed(&["convert", &path, "--at", "h8 -- g7", "--to", "sgf"]).lines().last(),
        Some(";B[hh]C[天元]LB[hg:a];W[];B[gg])")
    );
}

#[test]
fn review_adds_to_the_tree_that_it_was_given() {
    let scratch = Scratch::new();
    let out = scratch.path("out.sgf");
    let game =
        "(;EV[Cup]AB[aa][ao][oo][gh]AW[ba][ca][da][ea]PL[B](;B[hh]C[mine]XY[z];W[fa])(;B[ii]))";
    printed(&["review", game, "--nodes", "2000", "--sgf", &out, "--origin", "bottom"]);
    let text = std::fs::read_to_string(&out).unwrap();
    for kept in [
        "EV[Cup]",
        "C[mine\nblack's win rate 0.0%\nblunder: allows five at f15; f15 ",
        "XY[z]",
        "(;B[ii])\n(;B[fa]",
    ] {
        assert!(text.contains(kept), "{kept} in {text}");
    }
}

#[test]
fn the_opening_is_named() {
    assert!(printed(&["show", "h8g8g9a1"]).contains("\nopening: Kagetsu 花月 (direct 4)\n"));
    let review = printed(&["review", "h8i7i9a1", "--nodes=100"]);
    assert!(review.lines().nth(3).unwrap().contains("opening: Hogetsu"), "{review}");
}

#[test]
fn games_lists_filters_and_skips() {
    let scratch = Scratch::new();
    let file = scratch.file(
        "games.sgf",
        "(;PB[Ada Lee]PW[Bo]RE[B+];B[hh];W[hg];B[ig];W[aa])\n(;B[hh];W[hh])\n\
         (;PB[Bo]PW[Cy]RE[0];B[gi];W[gh];B[hh])\n(;SZ[9]PW[ada];B[aa])",
    );
    let expected = "  game  result  moves  opening    black - white
     1  1-0         4  Kagetsu    Ada Lee - Bo
     3  draw        3  -          Bo - Cy
     4  -           1  -          ? - ada\n";
    assert_eq!(printed(&["games", &file]), expected);
    assert!(said(&["games", &file]).contains("game 2 is skipped: line 2: move 2 (h8)"));
    let numbers = |filter: &[&str]| {
        let lines = json_lines(&printed(&[&["games", &file, "--json"], filter].concat()));
        Vec::from_iter(lines.iter().map(|line| line["game"].as_u64().unwrap()))
    };
    assert_eq!(numbers(&["--player", "ADA"]), [1, 4]);
    assert_eq!(numbers(&["--player", "lee, ada", "--player", "bo"]), [1]);
    assert_eq!(numbers(&["--position", "h8i8i9"]), [1, 3]);
    assert_eq!(numbers(&["--position", "i9"]), [3, 4]);
    assert!(refusal(&["games", &file, "--position", "h8h8"]).contains("--position"));
    assert!(refusal(&["games", &scratch.file("letter", "Dear all")]).contains("wuzi reads pos"));
}

#[test]
fn the_origin_renames_points_and_moves_no_stone() {
    let below = |args: &[&str]| printed(&[args, &["--origin", "bottom"]].concat());
    assert!(below(&["convert", "a1", "--to", "sgf", "--size", "20"]).ends_with(";B[at])\n"));
    assert_eq!(below(&["convert", "(;SZ[9];B[aa])"]), "a9\n");
    assert_eq!(below(&["convert", "0,0, 0,-1"]), "h8h9\n");
    assert_eq!(printed(&["convert", "https://gomocalc.com/#/h8h9"]), "h8h7\n");
    assert_eq!(below(&["show", "a5", "--size", "5"]).lines().nth(1), Some(" 5 (X) .  .  .  .  5"));
    assert!(below(&["show", "", "--svg"]).contains(r##"<text x="18" y="59" fill="#3b2c14">15<"##));
    assert!(
        refusal(&["show", "c2c2", "--origin", "bottom"]).contains("move 2 (c2): c2 is occupied")
    );
    let (scratch, four) = (Scratch::new(), "a1a9b1b9c1c9d1o9");
    let proof = scratch.path("proof");
    assert!(below(&["analyze", four, "--nodes=100"]).contains(" 1  e1 "));
    assert!(below(&["bench", &scratch.file("list", four), "--nodes=100"]).contains("  e1 "));
    assert!(below(&["solve", four, "--proof", &proof]).starts_with("win for black: e1 "));
    let broken =
        scratch.file("broken", &std::fs::read_to_string(proof).unwrap().replace("e15", "a15"));
    assert!(refusal(&["verify", &broken, "--origin", "bottom"]).contains("the proof plays a1,"));
    let opening = ["openings", "--count=1", "--seed=1", "--nodes=100", "--tolerance=5000"];
    assert_eq!(
        below(&opening),
        below(&["convert", &printed(&["convert", &printed(&opening), "--to", "sgf"])])
    );
}

#[test]
fn the_origin_holds_in_the_baseline_and_json_protocols() {
    let answers = |input: &str| {
        let output = run(&["--origin", "bottom", "--nodes", "100"], input);
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(answers("a1\n14 0\n").contains("ERROR 14 0 (a1) is occupied"));
    let replies = json_lines(&answers(concat!(
        r#"{"op":"write","moves":"a1","format":"json"}"#,
        "\n",
        r#"{"op":"write","moves":"a1","format":"json","origin":"top"}"#,
        "\n",
        r#"{"op":"read","text":"(;B[aa](;W[ba])(;W[ca]))","at":"a15c15"}"#,
        "\n",
        r#"{"op":"status","moves":"a1a1"}"#,
        "\n",
        r#"{"op":"analyze","black":"b1c1d1e1","to_move":"black","exclude":"a1"}"#,
        "\n",
    )));
    assert!(replies[0]["text"].as_str().unwrap().contains("[[0,14]]"));
    assert!(replies[1]["text"].as_str().unwrap().contains("[[0,0]]"));
    assert_eq!(replies[2]["record"]["moves"], json!([[0, 0], [2, 0]]));
    assert_eq!(replies[3]["error"], "a1 is occupied");
    assert_eq!(replies[4]["lines"][0]["move"], "f1");
}
