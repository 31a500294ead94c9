//! `wuzi bench`, `selfplay` and `train`, through the real binary.

mod run;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Output, Stdio};
use std::time::Duration;

fn wuzi(folder: &Path, arguments: &str) -> Output {
    let mut command = crate::binary();
    command.args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = wuzi(folder, arguments);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let output = wuzi(folder, arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains(cause), "{arguments}: {message}");
}

fn last_words(text: &str) -> Vec<&str> {
    text.lines().last().unwrap().split(' ').collect()
}

#[test]
fn the_bench_signature_is_the_recorded_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let output = succeeds(root, "bench");
    let [nodes, "nodes", _, "nps"] = last_words(&output)[..] else { panic!("{output}") };
    assert_eq!(nodes, include_str!("../bench-signature.txt").trim(), "play has changed");
}

#[test]
fn bench_reads_a_file_and_names_a_bad_line() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text: &str| fs::write(folder.path().join("positions"), text).unwrap();
    write("\u{feff}# two positions\r\nh8i9 # the first\r\n\r\nH8 G7\twin\r\n");
    assert_eq!(succeeds(folder.path(), "bench positions --depth 3").lines().count(), 3);
    write("h8i9\n\nh8h8\n");
    assert_refused(folder.path(), "bench positions", "line 3: h8 is occupied");
    write("\n");
    assert_refused(folder.path(), "bench positions", "no positions");
}

#[test]
fn a_toy_run_goes_from_self_play_to_evaluations_that_beat_their_teacher() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| succeeds(folder.path(), arguments);
    run("selfplay --eval runs --size 11 --games 700 --nodes 200 --seed 1 --threads 1 --output toy");
    fs::write(
        folder.path().join("openings"),
        run("openings --eval patterns --size 11 --count 20 --nodes 2000 --seed 2"),
    )
    .unwrap();
    for target in ["patterns", "network"] {
        assert!(
            run(&format!("train {target} toy --epochs 6 --output {target}")).contains("epoch 6/6")
        );
        let player = |setting: &str| format!("WUZI_SEED=1 {setting} '{}'", crate::WUZI);
        let output = crate::binary()
            .args(["match", &player(&format!("WUZI_WEIGHTS={target}")), &player("WUZI_EVAL=runs")])
            .args("--size 11 --games 40 --nodes 300 --openings openings --json".split(' '))
            .current_dir(folder.path())
            .output()
            .unwrap();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["forfeits"], serde_json::json!([0, 0]));
        assert!(result["wins"].as_u64() > result["losses"].as_u64(), "{target}: {result}");
    }
    run("train network toy --from network --epochs 1 --output second");

    let refused = |arguments, cause| assert_refused(folder.path(), arguments, cause);
    refused("train network toy --output network", "network exists");
    refused("train network toy --from patterns --output other", "not a network's");
    refused("train network toy --resume --output other", "cannot resume from other.checkpoint");
    refused("train patterns network --output other", "not a wuzi self-play file");
    refused("bench --weights toy", "not a wuzi weights file");
    refused("bench --weights patterns --eval network", "for the patterns evaluation");
}

#[test]
fn a_bad_variable_is_named() {
    let mut command = crate::binary();
    let output = command.arg("bench").env("WUZI_TIME_MS", "soon").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("variable WUZI_TIME_MS"));
}

#[test]
fn self_play_run_again_plays_only_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, seed) in [("seeded", " --seed 3"), ("unseeded", "")] {
        let command = format!(
            "selfplay --size 9 --games 6 --nodes 100 --threads 1 --generation 4 --output {name}{seed}"
        );
        let (run, path) = (|| succeeds(folder.path(), &command), folder.path().join(name));
        let stats = || wuzi(folder.path(), &format!("train stats --json {name}"));
        assert!(run().starts_with("6 games"));
        let (whole, counts) = (fs::read(&path).unwrap(), stats().stdout);
        let row: serde_json::Value = serde_json::from_slice(&counts).unwrap();
        assert_eq!([&row["generation"], &row["size"], &row["games"]], [4, 9, 6]);

        fs::write(&path, &whole[..whole.len() - 1]).unwrap();
        assert!(run().contains("already\n1 games"));
        let after = stats();
        assert_eq!(after.stdout, counts);
        assert!(String::from_utf8_lossy(&after.stderr).contains("damaged bytes at byte"));
        // With no seed, a finished run is followed by a new one.
        assert!(run().contains(if seed.is_empty() { "6 games" } else { "\n0 games" }));
    }
    let same_player = "selfplay --size 9 --games 6 --nodes 100 --generation 4 --output seeded --seed 3 --eval network";
    assert!(succeeds(folder.path(), same_player).contains("\n0 games"));
    let other_rule = "selfplay --size 9 --games 6 --nodes 100 --generation 4 --output seeded --seed 3 --rule renju";
    assert!(succeeds(folder.path(), other_rule).starts_with("6 games"));
    let table = succeeds(folder.path(), "train stats seeded unseeded");
    let total: Vec<&str> = table.lines().last().unwrap().split_whitespace().collect();
    assert_eq!((table.lines().count(), &total[..2]), (4, &["all", "24"][..]));
}

#[test]
fn a_killed_training_run_leaves_whole_files_and_resumes_to_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(folder.path(), "selfplay --size 9 --games 8 --nodes 100 --seed 1 --output games");
    let train =
        |output: &str| format!("train patterns games --epochs 12 --lambda 0.8 --output {output}");
    succeeds(folder.path(), &train("unbroken"));
    let exists = |name: &str| folder.path().join(name).exists();
    let mut kills = 0;
    for round in 0..100 {
        let resume = if exists("killed.checkpoint") { " --resume" } else { "" };
        let mut command = crate::binary();
        command.args((train("killed") + resume).split(' ')).current_dir(folder.path());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
        std::thread::sleep(Duration::from_micros(round % 6 * 1700));
        child.kill().unwrap();
        child.wait().unwrap();
        if exists("killed") {
            // It ended before the kill, so it starts again.
            for name in ["killed", "killed.checkpoint"].into_iter().filter(|&name| exists(name)) {
                fs::remove_file(folder.path().join(name)).unwrap();
            }
            kills = 0;
        } else if said.is_some_and(|line| line.unwrap().starts_with("epoch")) {
            kills += 1;
        }
        if kills == 2 {
            break;
        }
    }
    assert_eq!(kills, 2, "no run was killed twice before its end");
    succeeds(folder.path(), &(train("killed") + " --resume"));
    let [unbroken, killed] =
        ["unbroken", "killed"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(unbroken == killed);
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_cap_on_address_space_the_table_takes_what_there_is() {
    for megabytes in [50, 70] {
        let input = "START 15\nINFO max_node 2000\nTURN 7,7\nTURN 0,0\n";
        let script = format!("ulimit -v {}; printf '{input}' | \"$0\"", megabytes << 10);
        let output =
            std::process::Command::new("sh").args(["-c", &script, crate::WUZI]).output().unwrap();
        let replies = String::from_utf8_lossy(&output.stdout);
        let moves = replies.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
        assert!(output.status.success() && moves.count() == 2, "{megabytes} MB: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn training_reads_a_pipe_and_never_aborts_for_want_of_memory() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(folder.path(), "selfplay --size 9 --games 8 --nodes 100 --seed 1 --output games");
    let train = |setup: &str, words: &str| {
        let script = format!("{setup} \"$0\" train {words} --epochs 1");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, crate::WUZI]).current_dir(folder.path());
        let output = shell.output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    assert_eq!(train("cat games |", "network /dev/stdin --output piped").0, Some(0));
    assert!(train("", "network /dev/zero --output endless").1.contains("not a wuzi self-play"));
    for megabytes in [80, 150, 300, 600] {
        for target in ["network", "patterns"] {
            let cap = format!("ulimit -v {};", megabytes << 10);
            let (status, said) =
                train(&cap, &format!("{target} games --threads 200 --output {target}{megabytes}"));
            assert!(status == Some(0) || said.contains("training needs"), "{megabytes} MB: {said}");
        }
    }
}
