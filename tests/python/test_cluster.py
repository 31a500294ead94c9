"""wuzi-cluster, on its own and on clusters of two workers that listen on this machine only."""

import json
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster, SchedulerPlugin

from processes import is_alive, wait_until
from wuzi.cluster import _book

# The real engine, once the gate is open. Until then it says who it is and waits, so that a test
# can act while a shard is certain to be running.
GATED_ENGINE = """
import os, pathlib, subprocess, sys, time
folder = pathlib.Path(__file__).parent
engine = subprocess.Popen([os.environ["WUZI_BINARY"], "--hash-mb=1"], stdin=subprocess.PIPE)
FREE_GAMES = 0
games = 0
for line in sys.stdin.buffer:
    games += line.strip() == b"INFO rule 0"
    if games > FREE_GAMES and (folder / "gate").exists():
        (folder / f"waiting-{os.getpid()}").touch()
        while (folder / "gate").exists():
            time.sleep(0.05)
    engine.stdin.write(line)
    engine.stdin.flush()
"""


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DASK_SCHEDULER_ADDRESS", raising=False)


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as started:
        yield started


@pytest.fixture
def match(tmp_path):
    """The arguments of a match of eight games, with A behind the gate."""
    (tmp_path / "gated.py").write_text(GATED_ENGINE)
    (tmp_path / "openings").write_text("e5d4\ne5e4\nc3d5\nf4f6\n")
    a = f'"{sys.executable}" "{tmp_path / "gated.py"}"'
    b = f'"{os.environ["WUZI_BINARY"]}" --hash-mb=1'
    return ["match", a, b, "--games=8", "--nodes=200", "--size=9", "--openings", "openings"]


def start(*arguments, under=()):
    command = [*under, sys.executable, "-m", "wuzi.cluster", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process, status=0):
    try:
        output, errors = process.communicate(timeout=300)
    finally:
        process.kill()
    assert process.returncode == status, errors
    assert "Traceback" not in errors
    return output if status == 0 else errors


def waiting_engines(folder):
    wait_until(lambda: len(list(folder.glob("waiting-*"))) == 2)
    return [psutil.Process(int(path.name.split("-")[1])) for path in folder.glob("waiting-*")]


def game_numbers(path):
    entries = map(json.loads, path.read_text().splitlines())
    return sorted(entry["game"] for entry in entries if "game" in entry)


def test_a_killed_workers_shard_is_played_again(cluster, match, tmp_path):
    (tmp_path / "gate").touch()
    job = start("--scheduler", cluster.scheduler_address, "--shards=4", *match, "--sgf=g", "--json")
    engines = waiting_engines(tmp_path)
    worker = psutil.Process(cluster.workers[0].pid)
    [orphan] = [engine for engine in engines if worker in engine.parents()]
    worker.kill()
    wait_until(lambda: not is_alive(orphan))
    (tmp_path / "gate").unlink()

    result = json.loads(finish(job))
    assert (result["games"], sum(result["pairs"]), result["forfeits"]) == (8, 4, [0, 0])
    assert game_numbers(tmp_path / "g.jsonl") == list(range(1, 9))
    assert (tmp_path / "g").read_text().count(";B[cc];W[de]") == 2
    assert not (tmp_path / "g.jsonl.parts").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no polite signal to send")
def test_an_interrupted_job_frees_the_workers_and_resumes(cluster, match, tmp_path):
    command = [*match, "--scheduler", cluster.scheduler_address, "--games=400", "--results=r"]
    command.remove("--games=8")
    command += ["--shards=20", "--draw-after=3"]
    job = start(*command)
    kept = wait_until(lambda: [p for p in tmp_path.glob("r.parts/*") if not p.suffix])[0]
    (tmp_path / "gate").touch()
    engines = waiting_engines(tmp_path)
    job.terminate()
    assert "interrupted" in finish(job, 130)
    wait_until(lambda: not any(map(is_alive, engines)))
    (tmp_path / "gate").unlink()

    assert "add --resume" in finish(start(*command), 1)
    assert "other arguments" in finish(start(*command, "--resume", "--rule=caro"), 1)
    kept.write_text(kept.read_text().replace("a draw", "a kept draw"))
    assert "drew 400" in finish(start(*command, "--resume"))
    assert game_numbers(tmp_path / "r") == list(range(1, 401))
    assert (tmp_path / "r").read_text().count("a kept draw") == 20


def kept_games(folder):
    """The games in a folder of shards, by what `wuzi results` makes of its files."""
    command = [os.environ["WUZI_BINARY"], "results", "--json", *folder.iterdir()]
    return json.loads(subprocess.check_output(command))["games"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no polite signal to send")
@pytest.mark.parametrize(
    ("is_remote", "ending"), [(False, "SIGINT"), (False, "SIGHUP"), (True, "SIGHUP")]
)
def test_a_match_with_no_results_file_keeps_the_games_of_its_running_shards(
    request, match, tmp_path, is_remote, ending
):
    if is_remote:
        match += ["--scheduler", request.getfixturevalue("cluster").scheduler_address]
    (tmp_path / "gated.py").write_text(GATED_ENGINE.replace("FREE_GAMES = 0", "FREE_GAMES = 2"))
    (tmp_path / "wuzi-match-1.jsonl").write_text("precious")
    (tmp_path / "gate").touch()
    command = [*match, "--workers=2", "--shards=2"]
    job = start(*command)
    waiting_engines(tmp_path)
    job.send_signal(getattr(signal, ending))
    assert "are in wuzi-match-2.jsonl.parts; to go on" in finish(job, 130)
    assert kept_games(tmp_path / "wuzi-match-2.jsonl.parts") == 4

    # Games that were played again would wait at the gate.
    finish(start(*command, "--results=wuzi-match-2.jsonl", "--resume"))
    assert game_numbers(tmp_path / "wuzi-match-2.jsonl") == list(range(1, 9))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no nohup")
def test_a_local_match_opens_no_port_and_under_nohup_outlives_a_hang_up(match, tmp_path):
    (tmp_path / "gate").touch()
    job = start(*match, "--workers=2", "--shards=2", under=["nohup"])
    waiting_engines(tmp_path)
    family = [psutil.Process(job.pid), *psutil.Process(job.pid).children(recursive=True)]
    assert not any(process.net_connections() for process in family)
    job.send_signal(signal.SIGHUP)
    (tmp_path / "gate").unlink()
    finish(job)
    assert game_numbers(tmp_path / "wuzi-match-1.jsonl") == list(range(1, 9))


def test_a_jobs_files_are_sent_once(cluster, tmp_path):
    size = 1 << 20
    (tmp_path / "large").write_bytes(os.urandom(size))
    received = {}

    class Scales(SchedulerPlugin):
        def update_graph(self, scheduler, *, tasks, **_):
            for key in tasks:
                received[key] = len(pickle.dumps(scheduler.tasks[key].run_spec))

    cluster.sync(cluster.scheduler.register_scheduler_plugin, Scales(), name="it", idempotent=False)
    command = ["selfplay", "--games=1", "--nodes=50", "--size=7", "--output=games"]
    finish(start("--scheduler", cluster.scheduler_address, "--shards=4", "--send=large", *command))
    assert size < sum(received.values()) < 2 * size


def test_the_sprt_ends_a_job_early_on_this_machine():
    a, b = f'"{os.environ["WUZI_BINARY"]}"', f'"{os.environ["WUZI_BINARY"]}" --no-such-flag'
    flags = ["--games=200", "--sprt", "-200,200", "--json", "--empty-board"]
    result = json.loads(finish(start("--workers=2", "--shards=20", "match", a, b, *flags)))
    assert (result["sprt"]["verdict"], result["wins"], result["forfeits"]) == ("H1", 10, [0, 10])


def selfplay_games(path):
    """The games of a self-play file: each has a length and a checksum, and headers may recur."""
    rest, games = path.read_bytes(), []
    while rest:
        if rest.startswith(b"WUZISELF"):
            rest = rest[10:]
        else:
            end = 2 + int.from_bytes(rest[:2], "little") + 4
            games.append(rest[:end])
            rest = rest[end:]
    return sorted(games)


def test_self_play_gives_the_games_of_a_single_run(cluster, tmp_path):
    command = ["selfplay", "--games=5", "--nodes=200", "--size=9", "--seed=7", "--output"]
    finish(start("--scheduler", cluster.scheduler_address, "--shards=6", *command, "gathered"))
    subprocess.run([os.environ["WUZI_BINARY"], *command, "single"], check=True)
    games = selfplay_games(tmp_path / "gathered")
    assert len(games) == 5
    assert games == selfplay_games(tmp_path / "single")


def test_a_failing_shard_fails_the_job_with_its_message(cluster, tmp_path):
    flags = ["--scheduler", cluster.scheduler_address, "--results=r", "--empty-board"]
    assert "cannot launch A, ./absent" in finish(start("match", "./absent", "./b", *flags), 1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("bench", 2, "match or selfplay"),
        ("match a b --shard 1/2", 2, "use --shards"),
        ("match a b --shards 0", 2, "from 1 to"),
        ("match a b --openings absent", 1, "absent"),
        ("match a b --results notes", 1, "notes exists"),
        ("match a b --sgf notes", 1, "notes exists"),
        ("match a b --output x", 1, "no --output"),
        ("match a b --resume", 1, "needs --results"),
        ("selfplay", 1, "needs --output"),
        ("selfplay --output notes", 1, "notes exists"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(tmp_path, arguments, status, cause):
    (tmp_path / "notes").write_text("precious")
    assert cause in finish(start(*arguments.split()), status)
    assert (tmp_path / "notes").read_text() == "precious"


def test_a_book_grows_by_the_work_of_every_shard():
    build = ["book", "build", "book", "h8i8k7f10", "--nodes=300", "--hash-mb=2"]
    assert "--searches or --minutes" in finish(start(*build), status=1)
    finish(start("--workers=2", "--shards=2", *build, "--searches=20"))
    # Six searches here and twenty in one shard could add 27 at the most, and a few proofs' moves.
    assert positions("book") > 35


ENDLESS_BUILD = ["h8i8k7f10", "--nodes=300", "--hash-mb=2", "--threads=1", "--minutes=60"]


def positions(book):
    check = [os.environ["WUZI_BINARY"], "book", "check", book, "--json"]
    return json.loads(subprocess.check_output(check) or "{}").get("positions", 0)


def test_the_shards_get_a_sound_copy_of_a_book_that_is_being_written(tmp_path, monkeypatch):
    book, copy = tmp_path / "book", tmp_path / "copy"
    read_bytes = Path.read_bytes

    def read_slowly(path):
        """The book grows between the first page and the rest."""
        first, before = read_bytes(path)[:4096], positions(book)
        wait_until(lambda: positions(book) > before + 20)
        return first + read_bytes(path)[4096:]

    def run_shards(job, _):
        copy.write_bytes(job.book)
        yield from ()

    monkeypatch.setattr(Path, "read_bytes", read_slowly)
    writer = subprocess.Popen([os.environ["WUZI_BINARY"], "book", "build", book, *ENDLESS_BUILD])
    try:
        _book.build(book, _book.BookJob(tuple(ENDLESS_BUILD), "", (), 1), [], run_shards)
    finally:
        writer.kill()
        writer.wait()
    assert positions(copy) > 0


@pytest.mark.skipif(os.name == "nt", reason="Windows has no polite signal to send")
def test_an_interrupted_build_merges_what_its_shards_have_found(tmp_path):
    job = start("--shards=1", "book", "build", "book", *ENDLESS_BUILD)
    [copy] = wait_until(lambda: list(tmp_path.glob("book.*.parts/1.book")))
    wait_until(lambda: positions(copy) > 20)
    job.terminate()
    finish(job, 130)
    assert positions("book") > 20
    assert os.listdir() == ["book"]
