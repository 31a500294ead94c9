"""The command line of `wuzi-cluster`."""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from wuzi._binary import find_binary
from wuzi._errors import EngineNotFoundError
from wuzi.cluster import _dask, _local
from wuzi.cluster._book import BookJob, build
from wuzi.cluster._job import ClusterError, Job, Runner, tell
from wuzi.cluster._parts import Parts, ensure_unused

INTERRUPTED = 130
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def main(argv: Sequence[str] | None = None) -> int:
    """Runs `wuzi-cluster`, and returns its exit status."""
    parser = _parser()
    options, command = parser.parse_known_args(_bind_sprt(sys.argv[1:] if argv is None else argv))
    commands = {"match": _match, "selfplay": _selfplay, "book": _book}
    if not command or command[0] not in commands:
        parser.error("expected the command match or selfplay, or book build")
    if options.shard:
        parser.error("--shard is chosen for each worker; use --shards")
    for ending in _ENDING_SIGNALS:
        # `nohup` has asked for hang-ups to be ignored.
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, _interrupt)
    if options.tethered:
        threading.Thread(target=_end_with_stdin, daemon=True).start()
    try:
        return commands[command[0]](options, command)
    except (ClusterError, EngineNotFoundError, OSError, ValueError) as error:
        tell(f"wuzi-cluster: {error}")
        return 1
    except KeyboardInterrupt:
        tell("wuzi-cluster: interrupted")
        return INTERRUPTED


def _end_with_stdin() -> None:
    """A caller that is killed cannot end this process, but its end of the pipe closes."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def _interrupt(*_: object) -> None:
    # These often come twice, and the second must not cut short the saving of the work.
    for ending in _ENDING_SIGNALS:
        signal.signal(ending, lambda *_: None)
    raise KeyboardInterrupt


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wuzi-cluster",
        usage="%(prog)s [options] {match,selfplay,book build} ARGUMENTS...",
        description="Runs `wuzi match`, `selfplay` or `book build` in shards, here or on a "
        "Dask cluster, and gathers one result. ARGUMENTS are those of that command.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "--scheduler",
        metavar="ADDRESS",
        default=os.environ.get("DASK_SCHEDULER_ADDRESS"),
        help="the scheduler (default: DASK_SCHEDULER_ADDRESS, else the shards run here)",
    )
    add("--workers", metavar="N", type=_count, help="workers on this machine (default: one a core)")
    add("--shards", metavar="N", type=_count, default=32, help="parts of the job (default: 32)")
    add("--resume", action="store_true", help="keep the shards that an earlier run finished")
    add(
        "--send",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="a file that engine commands name, to put where each shard runs; repeatable",
    )
    # The commands' own flags, which name files on this machine or concern the whole result.
    for flag in ("--openings", "--weights", "--results", "--sgf", "--output"):
        add(flag, type=Path, help=argparse.SUPPRESS)
    for flag in ("--sprt", "--threads", "--shard"):
        add(flag, help=argparse.SUPPRESS)
    for flag in ("--json", "--tethered"):
        add(flag, action="store_true", help=argparse.SUPPRESS)
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 10000")
    return int(text)


def _bind_sprt(arguments: Sequence[str]) -> list[str]:
    """Joins `--sprt -5,5` into one word, or argparse would take the bounds for a flag."""
    words = iter(arguments)
    return [f"--sprt={next(words, '')}" if word == "--sprt" else word for word in words]


def _match(options: argparse.Namespace, command: list[str]) -> int:
    _refuse(options, "match", "output", "weights", "threads")
    job = _job(options, command, "--results")
    flags = [f"--{name}={value}" for name in ("sprt", "sgf") if (value := getattr(options, name))]
    report = [str(find_binary()), "results", *flags] + ["--json"] * options.json
    results = options.results or (options.sgf and Path(f"{options.sgf}.jsonl"))
    if options.resume and not results:
        raise ClusterError("--resume needs --results or --sgf")
    if options.sgf:
        ensure_unused(options.sgf)
    if not results:
        results = _new_results_file()
        tell(f"wuzi-cluster: the games are kept in {results}")
    _gather(options, job, results, lambda parts: _is_decided(options.sprt, parts))
    return subprocess.run([*report, "--", results]).returncode


def _new_results_file() -> Path:
    """Takes the first free name as `wuzi match` does: here, or else in the temporary folder."""
    for folder in (Path(), Path(tempfile.gettempdir())):
        with suppress(OSError):
            for path in (folder / f"wuzi-match-{number}.jsonl" for number in count(1)):
                if not path.exists() and Parts.reserve(path):
                    return path
    raise ClusterError("cannot create a file for the games; name one with --results")


def _is_decided(sprt: str | None, parts: Parts) -> bool:
    if not sprt or (games := parts.joined()).stat().st_size == 0:
        return False
    command = [str(find_binary()), "results", "--json", f"--sprt={sprt}", "--", str(games)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise ClusterError(done.stderr.strip())
    return bool(json.loads(done.stdout)["sprt"]["verdict"] != "undecided")


def _selfplay(options: argparse.Namespace, command: list[str]) -> int:
    _refuse(options, "selfplay", "openings", "results", "sgf", "sprt", "json")
    if not options.output:
        raise ClusterError("selfplay needs --output FILE")
    # Dask runs a shard for each of a worker's threads, so each should keep to one core.
    job = _job(options, [*command, f"--threads={options.threads or 1}"], "--output")
    _gather(options, job, options.output, lambda _: False)
    print(f"wrote {options.output}")
    return 0


def _book(options: argparse.Namespace, command: list[str]) -> int:
    _refuse(options, "book build", "openings", "results", "sgf", "sprt", "json", "output", "send")
    if len(command) < 4 or command[1] != "build" or command[2].startswith("-"):
        raise ClusterError("expected book build FILE MOVES, and then its flags")
    if not any(word.startswith(("--searches", "--minutes")) for word in command):
        raise ClusterError("book build needs --searches or --minutes, to end each shard")
    book, arguments = Path(command[2]), (*command[3:], f"--threads={options.threads or 1}")
    inputs = (("--weights", options.weights.read_bytes()),) if options.weights else ()
    local_flags = [f"--threads={_local.cores()}"]
    local_flags += [f"--weights={options.weights}"] if options.weights else []
    build(book, BookJob(arguments, "", inputs, options.shards), local_flags, _runner(options))
    print(f"added to {book}")
    return 0


def _runner(options: argparse.Namespace) -> Runner:
    if options.scheduler:
        return partial(_dask.run_shards, scheduler=options.scheduler)
    return partial(_local.run_shards, workers=options.workers or _local.cores())


def _refuse(options: argparse.Namespace, command: str, *names: str) -> None:
    for name in names:
        if getattr(options, name):
            raise ClusterError(f"{command} has no --{name}")


def _job(options: argparse.Namespace, command: list[str], output_flag: str) -> Job:
    files = {"--openings": options.openings, "--weights": options.weights}
    inputs = tuple((flag, path.read_bytes()) for flag, path in files.items() if path)
    sent = {path.name: path.read_bytes() for path in options.send}
    if len(sent) < len(options.send):
        raise ClusterError("two files of --send have the same name")
    return Job(tuple(command), output_flag, inputs, options.shards, tuple(sent.items()))


def _gather(
    options: argparse.Namespace, job: Job, output: Path, is_enough: Callable[[Parts], bool]
) -> None:
    parts = Parts(output, job, options.resume)
    try:
        with closing(_runner(options)(job, parts.drafts())) as ended:
            for number in ended:
                parts.finish(number)
                tell(f"{len(parts.finished())} of {job.shards} shards done")
                if is_enough(parts):
                    break
        parts.deliver()
    finally:
        parts.remove_if_empty()
        if parts.folder.exists():
            advice = f"to go on, use {job.output_flag} {output} --resume"
            tell(f"wuzi-cluster: the finished games are in {parts.folder}; {advice}")
