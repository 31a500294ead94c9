//! `puzzles`, and the solutions that `solve` counts.

use serde_json::json;

use super::*;

/// Black wins by fours, of which the first two may be played in either order.
const VCF: &str =
    "(;AB[hh][ij][kj][ki][gi][hj][ik][kk][il]AW[hi][ii][ji][kh][ig][jj][fh][kl][jg][lk]PL[B])";
/// White has a four-three in each of two corners.
const TWO_WAYS: &str = "(;AB[ab][an]AW[bb:db][ec:ed][bn:dn][el:em]PL[W])";

#[test]
fn the_same_fours_in_another_order_are_one_solution() {
    let solved = |game| {
        json_lines(&printed(&["solve", game, "--only=vcf", "--all", "--nodes=99999", "--json"]))
            .remove(0)
    };
    let one = solved(VCF);
    assert_eq!((&one["solutions"], &one["others"][0][0]), (&json!(1), &json!("i13")));
    assert_eq!(solved(TWO_WAYS)["solutions"], 2);
}

#[test]
fn the_command_and_the_protocol_write_version_1() {
    let stored = json_lines(&std::fs::read_to_string(sample("puzzle-v1.jsonl")).unwrap());
    let mut found = json_lines(&printed(&["puzzles", VCF]));
    let Value::Object(mut request) = stored[0].clone() else { panic!() };
    request.retain(|name, _| ["black", "white", "to_move"].contains(&name.as_str()));
    request.insert("op".into(), "puzzles".into());
    let reply = run(&[], &Value::Object(request).to_string()).stdout;
    assert_eq!(json_lines(str::from_utf8(&reply).unwrap())[0]["puzzles"], json!(found));
    // It changes with the levels.
    found[0]["difficulty"] = stored[0]["difficulty"].clone();
    assert_eq!(found, stored);
    assert!(run(&["verify", "-"], &stored[0]["proof"].to_string()).status.success());
}

#[test]
fn a_collection_has_the_solutions_tree_and_a_page_ends_with_the_answers() {
    let sgf = printed(&["puzzles", VCF, "--to", "sgf"]);
    assert!(sgf.contains("C[Black wins by fours in 4."), "{sgf}");
    for line in ["j12k13i13", "i13i14j12"] {
        printed(&["show", &sgf, "--at", line]);
    }
    let page = printed(&["puzzles", VCF, "--to", "html"]);
    let (questions, answers) = page.split_once("<h1>Answers").unwrap();
    assert!(
        questions.contains("<svg") && !questions.contains("j12") && answers.contains("j12 k13")
    );
}

#[test]
fn self_play_repeats_on_any_number_of_cores_and_ends_where_there_is_nothing_to_find() {
    let quick = ["puzzles", "--count=2", "--seed=1", "--weights", crate::QUICK_WEIGHTS];
    let made = |cores| printed(&[&quick[..], &["--nodes=300", cores]].concat());
    let alone = made("--concurrency=1");
    assert_eq!((json_lines(&alone).len(), made("--concurrency=2")), (2, alone));
    let barren = [&quick[..], &["--size=5", "--nodes=1"]].concat();
    assert!(refusal(&barren).contains("finds no more puzzles"));
}
