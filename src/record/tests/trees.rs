//! Variations and properties, whatever the format.

use super::*;

const TREE: &str = "(;GM[1]RU[Yamaguchi]RE[W+Resign]EV[杯]AP[a\\:b:1]LB[hh:centre]\
                    ;B[hh]LB[hg:d]LB[ig:i]XY[1][2](;W[hg]C[直指];B[gg]TR[hh])(;W[];B[aa])\
                    (;AW[oo](;W[ig])(;W[ii];B[ii])))";

fn at(moves: &str) -> Result<Record, RecordError> {
    let mut record = read(TREE);
    record.go_to(moves, Origin::Top).map(|()| record)
}

#[test]
fn sgf_keeps_every_variation_and_property() {
    let written = "RU[Yamaguchi]RE[W+Resign]AP[a\\:b:1]EV[杯]LB[hh:centre]\
                   ;B[hh]LB[hg:d][ig:i]XY[1][2](;W[hg]C[直指];B[gg]TR[hh])(;W[];B[aa])\
                   (;AW[oo](;W[ig])(;W[ii];B[ii]))";
    assert_eq!(sgf(&read(TREE)), written);
    assert_eq!(read(&read(TREE).to_text(Format::Json).unwrap()), read(TREE));
}

#[test]
fn loose_sgf_becomes_a_proper_tree() {
    for (loose, proper) in [
        ("(;B[hh]C[x]EV[e])", "EV[e];B[hh]C[x]"),
        ("(;;B[hh]W[ii]C[x])", ";B[hh];W[ii]C[x]"),
        ("(;B[hh](W[ii])(;W[i])C[x])", ";B[hh](;W[ii])(;W[i])(;C[x])"),
        ("(;;B[hh]PL[B]C[x];PL[W]W[ii])", ";B[hh]C[x];PL[B];PL[W]W[ii]"),
        ("(;AddBlack[aa]Private[x])", "AB[aa]Private[x]"),
    ] {
        assert_eq!(sgf(&read(loose)), format!("RU[freestyle]{proper}"));
    }
}

#[test]
fn a_given_rule_or_name_replaces_the_trees() {
    let mut record = Reader::from_text(TREE).rule(Rule::Caro).only_record().unwrap();
    record.set_player(Color::White, "a]b");
    record.set_result(Some(GameResult::Draw));
    assert!(sgf(&record).starts_with("RU[caro]PW[a\\]b]RE[0]AP"), "{}", sgf(&record));
}

#[test]
fn moves_lead_to_any_node() {
    let stones = |moves| pos_string(at(moves).unwrap().game().moves());
    assert_eq!(["", "h8 -- a1", "H8 i7"].map(stones), ["", "h8a1", "h8o15i7"]);
    let refusal = |moves| at(moves).unwrap_err().to_string();
    assert_eq!(refusal("h8a1"), "the tree has h7 -- i7 i9 after move 1 (h8), but not a1");
    assert_eq!(refusal("h8i9i9"), "move 2 (i9): i9 is occupied");
    let branches = at("h8").unwrap().branches().map(|it| (it.label, it.size)).collect::<Vec<_>>();
    assert_eq!(branches, [(Some("d".into()), 2), (None, 1), (None, 1), (None, 2)]);
}

#[test]
fn a_first_line_that_goes_on_after_the_end_does_not_spoil_its_tree() {
    let line = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea];W[eb]";
    let record = read(&format!("(;({line})(;B[hh]))"));
    assert!(record.warnings[0].to_string().ends_with("so the main line stops before it"));
    assert_eq!((record.game().stones().len(), record.tree.stone_count(tree::ROOT)), (9, 11));
}

#[test]
fn what_a_format_lacks_is_named() {
    let lost = |format| read(TREE).left_out(format).join(", ");
    assert_eq!(
        lost(Format::Pos),
        "4 moves in variations, which stones were set up, 1 comment, 3 labels, 1 mark, the result, \
         the rule (renju), the properties AP EV RU XY"
    );
    assert_eq!(
        lost(Format::Lib),
        "which stones were set up, 1 mark, the result, the properties AP EV RU XY"
    );
    assert_eq!(read("a1a2b1b2c1c2d1d2e1").left_out(Format::Pos), [""; 0]);
}

#[test]
fn json_needs_version_2_only_for_a_tree() {
    let json = |text| read(text).to_text(Format::Json).unwrap();
    assert!(!json("(;PB[a]RE[B+]C[x];B[hh]C[y])").contains("tree"));
    let text = json("(;PB[a];B[hh]C[y](;W[])(;W[ab]))");
    let tree = r#""tree":[{"parent":null,"properties":{"PB":["a"]}},{"parent":0,"color":"black","move":[7,7],"properties":{"C":["y"]}},{"parent":1,"color":"white","move":null},{"parent":1,"color":"white","move":[0,1]}]}"#;
    assert!(text.starts_with(r#"{"version":2,"#) && text.trim_end().ends_with(tree), "{text}");
    for (old, new, message) in [
        (r#""parent":0"#, r#""parent":1"#, "node 1: its parent is not an earlier node"),
        (r#""C":["y"]"#, r#""W":["aa"]"#, "\"W\" is not a property"),
        (r#""C":["y"]"#, r#""a]b":["y"]"#, "is not a property"),
        (r#""move":null"#, r#""moves":null"#, "unknown field `moves`"),
        ("[0,1]", "[0,200]", "node 3: its move is off every board"),
    ] {
        assert!(fault(&text.replace(old, new)).contains(message), "{new}");
    }
}

#[test]
fn a_deep_tree_needs_no_stack() {
    const DEPTH: usize = 100_000;
    let work = || {
        let text = format!(
            "(;RU[renju](;B[hh]){}{}",
            "(;B[](;W[aa])(;W[]".repeat(DEPTH),
            ")".repeat(2 * DEPTH + 1)
        );
        let (record, mut start) = (read(&text), read(&text));
        start.go_to("", Origin::Top).unwrap();
        assert_eq!(start.branches().last().unwrap().size, DEPTH);
        for format in [Format::Sgf, Format::Json, Format::Lib] {
            let bytes = record.clone().to_bytes(format, Origin::Top).unwrap();
            assert!(Reader::from_bytes(bytes).unwrap().only_record().unwrap() == record);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
