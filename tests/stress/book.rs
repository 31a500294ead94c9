//! A book's build, killed again and again.

use std::thread::sleep;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::*;

const BUILD: &str = "book build book h8h9i9 --nodes 300 --hash-mb 2 --threads 2";

/// The book's positions, once it has passed its check.
fn positions(folder: &Folder) -> u64 {
    let census = folder.run("", "book check book --json").expect(0, "").stdout;
    serde_json::from_str(&census).map_or(0, |census: Value| census["positions"].as_u64().unwrap())
}

#[test]
fn a_build_that_is_killed_twenty_times_loses_nothing_that_was_saved() {
    let (folder, mut random) = (Folder::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut saved = 0;
    for kill in 0..20 {
        let mut build = folder.wuzi("", BUILD).spawn().unwrap();
        // The first kills may come before there is a book. The later ones wait until it has grown.
        let before = saved;
        while kill > 3 && saved == before {
            assert!(build.try_wait().unwrap().is_none());
            saved = if folder.path("book").exists() { positions(&folder) } else { 0 };
        }
        sleep(Duration::from_micros(random.random_range(0..60_000)));
        build.kill().unwrap();
        build.wait().unwrap();
        if folder.path("book").exists() {
            let found = positions(&folder);
            assert!(found >= saved, "{found} positions are left of {saved}");
            saved = found;
        }
    }
}

#[test]
fn a_full_disk_ends_a_build_and_leaves_the_book_whole() {
    let folder = Folder::new();
    folder.run("", &format!("{BUILD} --searches 3")).expect(0, "white to move");
    let (saved, blocks) = (positions(&folder), folder.path("book").metadata().unwrap().len() / 512);
    folder.run(&format!("trap '' XFSZ; ulimit -f {blocks}"), BUILD).expect(1, "too large");
    assert!(positions(&folder) >= saved);
}
