//! Several files, folders and match results, as the games of `games` and `review --all`.

use super::*;

fn club() -> Scratch {
    let club = Scratch::new();
    std::fs::create_dir(club.path("old")).unwrap();
    club.file("a.sgf", "(;PB[Ada]C[a \\] b];B[hh])(;PB[Bo];B[ii])");
    club.file("old/b.sgf", "(;PW[Ada];B[aa])");
    club.file(".hidden", "h8");
    club
}

#[test]
fn games_lists_folders_and_results_and_writes_what_it_selects() {
    let (club, out) = (club(), Scratch::new());
    let (folder, results, chosen) = (club.path(""), sample("match-v1.jsonl"), out.path("ada.sgf"));
    let games = json_lines(&printed(&["games", &folder, &results, "--json"]));
    assert_eq!(Vec::from_iter(games.iter().map(|it| &it["game"])), [1, 2, 1, 1, 2, 3, 4, 5, 6]);
    assert_eq!((&games[5]["file"], &games[5]["black"]), (&results.into(), &"A: ./a".into()));

    printed(&["games", &folder, "--player", "ada", "--sgf", &chosen]);
    printed(&["games", &folder, "--player", "nobody", "--sgf", &chosen]);
    assert_eq!(printed(&["convert", &chosen]), "h8\na1\n");
    assert!(std::fs::read_to_string(chosen).unwrap().contains("C[a \\] b]"));
    let said = refusal(&["games", &folder, "--sgf", &club.path("old/b.sgf")]);
    assert!(said.contains("would be overwritten"));
}

#[test]
fn review_sums_up_a_player_over_files_and_goes_on_past_a_missing_one() {
    let club = club();
    let args = ["review", &club.path("gone.sgf"), &club.path(""), "--all", "--nodes=100", "--json"];
    let lines = json_lines(&refusal(&args));
    assert!(lines[0]["error"].as_str().unwrap().contains("gone.sgf"));
    let ada = lines.iter().find(|line| line["player"] == "Ada").unwrap();
    assert!(ada["games"] == 2 && ada["accuracy"].is_f64());
}
