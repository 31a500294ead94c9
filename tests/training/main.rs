//! `wuzi bench`, `selfplay` and `train`, through the real binary.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn wuzi(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi"));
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
fn the_bench_signature_is_the_documented_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let output = succeeds(root, "bench");
    let [nodes, "nodes", _, "nps"] = last_words(&output)[..] else { panic!("{output}") };
    let documented = fs::read_to_string(root.join("docs/performance.md")).unwrap();
    assert!(documented.contains(&format!("`{nodes} nodes`")), "play has changed: now {nodes}");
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
        run("openings --size 11 --count 20 --nodes 2000 --seed 2"),
    )
    .unwrap();
    for target in ["patterns", "network"] {
        assert!(
            run(&format!("train {target} toy --epochs 6 --output {target}")).contains("epoch 6/6")
        );
        let player =
            |setting: &str| format!("WUZI_SEED=1 {setting} '{}'", env!("CARGO_BIN_EXE_wuzi"));
        let output = Command::new(env!("CARGO_BIN_EXE_wuzi"))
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
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi"));
    let output = command.arg("bench").env("WUZI_TIME_MS", "soon").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("variable WUZI_TIME_MS"));
}
