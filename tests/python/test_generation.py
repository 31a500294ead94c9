"""wuzi-train on a cluster, at toy size. tests/training/run.rs has the rest."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from processes import is_alive, wait_until

START = Path(__file__).parents[1] / "data" / "network-v2.weights"
TOY = "--games=25 --nodes=150 --deep-nodes=300 --epochs=1 --test-games=6 --test-nodes=150"


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*arguments):
    return [sys.executable, "-m", "wuzi.training", *TOY.split(), *map(str, arguments)]


def train(*arguments):
    done = subprocess.run(command(*arguments), capture_output=True, text=True, timeout=600)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def stats(folder):
    files = sorted(Path(folder).glob("*/*.games"))
    arguments = [os.environ["WUZI_BINARY"], "train", "stats", "--json", *files]
    return [json.loads(line) for line in subprocess.check_output(arguments).splitlines()]


def test_a_cluster_plays_the_games_of_this_machine_and_a_kill_leaves_no_carrier():
    arguments = ["--generations=1", f"--from={START}"]
    assert "6 games" in train("local", *arguments)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=0, **options) as cluster:
        arguments.append(f"--scheduler={cluster.scheduler_address}")
        # With no worker, the carrier would wait for ever.
        with psutil.Popen(command("dask", *arguments)) as first:
            wait_until(first.children)
            (carrier,) = first.children()
            first.kill()
        wait_until(lambda: not is_alive(carrier))

        cluster.scale(2)
        assert "6 games" in train("dask", *arguments)
    assert stats("dask") == stats("local")
