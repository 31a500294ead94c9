//! Every command that reads a position says what it had to guess.

use super::*;

const SOLVE: &str = "solve input --nodes 10 --hash-mb 1";

#[test]
fn every_command_passes_a_warning_on_once() {
    let analyze = "analyze input --nodes 10 --hash-mb 1";
    let review = "review input --nodes 10 --hash-mb 1";
    for command in [CONVERT, "show input", analyze, review, SOLVE, BENCH, MATCH] {
        let said = run(command, "#note\nh8i9g7\tM5\n").stderr;
        let warning = "wuzi: warning: input: line 2: \"M5\" follows a tab";
        assert_eq!(said.matches(warning).count(), 1, "{command}: {said}");
        assert!(!run(command, "h8i9g7\tshin-zukou").stderr.contains("warning"), "{command}");
    }
}

#[test]
fn a_warning_is_about_the_games_that_are_used() {
    let list = "h8i9\nh8i9g7\tM5\n";
    assert!(!run("show input", list).stderr.contains("label"));
    for command in ["convert input --game 2", SOLVE, MATCH] {
        let said = run(command, list).stderr;
        assert!(said.contains("line 2: \"M5\" follows a tab"), "{command}: {said}");
    }
}

#[test]
fn a_set_up_position_with_two_winners_is_refused() {
    let ran = run(CONVERT, "(;AB[aa:ea]AW[ab:eb])");
    assert!(ran.code == Some(1) && ran.stderr.contains("both sides have a winning row"));
    assert_eq!(run(CONVERT, "(;AB[aa:ea]AW[ab:db])").stderr, "");
}

#[test]
fn a_long_list_gets_few_warnings() {
    let said = run(MATCH, "h8i9g7\tM5\n".repeat(100)).stderr;
    assert_eq!(said.matches("label").count(), 5);
    assert!(said.contains("95 more warnings"), "{said}");
}

#[test]
fn a_list_refuses_a_pass() {
    for command in [BENCH, MATCH] {
        let ran = run(command, "h8i9\nh8 -- i9\n");
        assert!(ran.stderr.contains("input: line 2: move 2 is a pass"), "{}", ran.stderr);
        assert_eq!(ran.code, Some(1));
    }
}

#[test]
fn an_unknown_rule_needs_the_flag() {
    let game = "(;GM[4]RU[Pente];B[hh])";
    let refused = run(CONVERT, game);
    assert!(refused.code == Some(1) && refused.stderr.ends_with("(give --rule)\n"));
    let ran = run(&format!("{CONVERT} --rule renju"), game);
    assert!(ran.stdout.contains(r#""rule":"renju""#) && ran.stderr.is_empty());
}

#[test]
fn an_argument_with_a_pass_a_label_or_a_comment_is_no_file_name() {
    for moves in ["1.h8 2.pass", "h8 #see notes.txt", "h8\tset/1"] {
        let output = crate::binary().args(["convert", "--to", "json", moves]).output().unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains("[[7,7]]"), "{moves}");
    }
}
