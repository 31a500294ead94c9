"""wuzi-train, at toy size."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from processes import is_alive, wait_until
from wuzi.training._sprt import is_accepted

START = Path(__file__).parents[1] / "data" / "network-v2.weights"
TOY = "--games=25 --nodes=150 --deep-nodes=300 --epochs=1 --test-games=6 --test-nodes=150"


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*arguments):
    return [sys.executable, "-m", "wuzi.training", *TOY.split(), *map(str, arguments)]


def train(*arguments, status=0):
    done = subprocess.run(command(*arguments), capture_output=True, text=True, timeout=600)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stdout if status == 0 else done.stderr


def stats(folder):
    files = sorted(Path(folder).glob("*/*.games"))
    arguments = [os.environ["WUZI_BINARY"], "train", "stats", "--json", *files]
    return [json.loads(line) for line in subprocess.check_output(arguments).splitlines()]


def test_a_killed_run_goes_on_and_plays_the_games_of_a_cluster():
    arguments = ["--generations=1", f"--from={START}"]
    with psutil.Popen(command("local", *arguments)) as first:
        wait_until(Path("local/1/freestyle-20.games").exists)
        first.suspend()
        children = first.children(recursive=True)
        first.kill()
    wait_until(lambda: not any(map(is_alive, children)))
    output = train("local", *arguments)
    assert "6 games" in output and "the best weights are" in output
    assert train("local", "--generations=1") == output
    assert [row["games"] for row in stats("local")] == [9, 8, 3, 4, 1]

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        assert "6 games" in train("dask", *arguments, f"--scheduler={cluster.scheduler_address}")

        # A test that was cut short on this machine is not taken for a finished one.
        results = Path("local/1/results.jsonl")
        results.write_text("".join(results.read_text().splitlines(keepends=True)[:3]))
        Path("local/1/verdict.json").unlink()
        assert "6 games" in train("local", *arguments, f"--scheduler={cluster.scheduler_address}")
    assert stats("dask") == stats("local")


@pytest.mark.parametrize("accepted", [True, False])
def test_the_next_generation_meets_the_winner(accepted):
    other = START.with_name("network-v1.weights")
    Path("run/1").mkdir(parents=True)
    Path("run/1/network.weights").write_bytes(other.read_bytes())
    Path("run/1/verdict.json").write_text(json.dumps({"accepted": accepted, "summary": ""}))
    train("run", "--generations=2", f"--from={START}")
    assert Path("run/2/rival.weights").read_bytes() == (other if accepted else START).read_bytes()
    assert "other weights" in train("run", f"--from={other}", status=1)


@pytest.mark.parametrize(
    ("verdict", "elo_low", "accepted"),
    [("H1", -1, True), ("H0", 1, False), ("undecided", 1, True), ("undecided", -1, False)],
)
def test_only_a_shown_gain_is_accepted(verdict, elo_low, accepted):
    result = {"sprt": {"verdict": verdict}, "elo_low": elo_low}
    assert is_accepted({**result, "forfeits": [0, 0]}) == accepted
    assert not is_accepted({**result, "forfeits": [0, 1]})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give --from"),
        ([f"--from={__file__}"], "not a wuzi weights file"),
        ([f"--from={START}", f"--hold-out={__file__}"], "line 1"),
        ([f"--from={START}", f"--extra={__file__}"], "not a wuzi self-play file"),
    ],
)
def test_bad_arguments_are_refused_before_any_games(arguments, cause):
    assert cause in train("run", *arguments, status=1)
    assert not Path("run").exists()
