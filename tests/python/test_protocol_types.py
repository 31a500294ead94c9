"""The protocol's TypeScript types, checked against what the engine takes and says."""

import json
import os
import re
import subprocess
from pathlib import Path

JS = Path(__file__).resolve().parents[2] / "scripts/js"
TSC = JS / "node_modules/typescript/bin/tsc"

SEARCH = {"nodes": 2000, "report_ms": 0}
WON = {"black": "h8i8j8", "to_move": "black"}
RENJU = {"rule": "renju", "moves": "h8h7i7"}
TREE = "(;PB[Ada]C[all]AB[aa]PL[B];B[hh]C[centre](;W[hg])(;W[]))"
PRELUDE = """
import type { Ops, ReadGame, Refusal } from "./protocol.js";
type Keys<T> = T extends unknown ? keyof T : never;
type Page = { games: (ReadGame | Refusal)[]; more: boolean };
"""


def requests(proof):
    """Each op, in each shape that its reply can take."""
    return [
        ("status", RENJU),
        ("status", {"rule": "renju", "black": "f8g8h6h7", "to_move": "black"}),
        ("status", {"black": "a1b1c1d1e1"}),
        ("move", {**RENJU, **SEARCH}),
        ("analyze", {**RENJU, **SEARCH}),
        ("evaluate", {"positions": ["h8", WON]}),
        ("evaluate", {"positions": ["h8"], "policy": False}),
        ("review", {**RENJU, **SEARCH}),
        ("review", {**WON, **SEARCH, "moves": "a1"}),
        ("puzzles", {"black": "a2g2", "white": "b2c2d2e3e4", "to_move": "white"}),
        ("puzzles", {**SEARCH, "nodes": 300, "count": 1, "seed": 1}),
        ("solve", {**WON, **SEARCH, "all": True, "only": "vcf", "proof": True}),
        ("solve", {**RENJU, **SEARCH, "proof": True}),
        ("verify", {"proof": proof, "report_ms": 0}),
        ("verify", {"proof": {**proof, "black": []}}),
        ("advise", {**RENJU, **SEARCH, "opening_rule": "soosyrv-8"}),
        ("choices", {**RENJU, "opening_rule": "soosyrv-8"}),
        ("choices", {**RENJU, "moves": "h8h7i7g9", "opening_rule": "taraguchi-10"}),
        ("book", {"moves": "h8"}),
        ("book", {"moves": "a1"}),
        ("read", {"text": TREE}),
        ("read", {"text": "h8\nh8h8", "count": 2}),
        ("read", {"text": "h8h8"}),
        ("write", {**RENJU, "format": "svg"}),
        ("write", {**RENJU, "format": "pos"}),
        ("write", {**RENJU, "format": "lib"}),
        ("stop", {}),
    ]


def replies(op, fields, *flags):
    line = json.dumps({"op": op, **fields})
    output = subprocess.check_output([os.environ["WUZI_BINARY"], *flags], input=line, text=True)
    return [json.loads(reply) for reply in output.splitlines()]


def listed(refusal):
    """The ops or fields that the engine names when it refuses an unknown one."""
    names = re.split(r", | and ", re.split(" are | takes ", refusal["error"])[1])
    return {name: 0 for name in names if name not in ("id", "op")}


def claims(book):
    """Values with their types. The compiler refuses a literal with a key too many or too few."""
    ops = listed(*replies("unknown", {}))
    yield ops, "Record<keyof Ops, 0>"
    (solution,) = replies("solve", {**WON, "proof": True})
    for op, fields in requests(solution["proof"]):
        for reply in replies(op, fields, book):
            kind = f'Ops["{op}"]["{"reply" if reply.pop("done", False) else "report"}"]'
            del reply["id"]
            is_page = op == "read" and "count" in fields
            yield reply, "Refusal" if "error" in reply else "Page" if is_page else kind
        # The package stops a search by its signal, so its `stop` takes no target.
        if ops.pop(op, None) is not None and op != "stop":
            taken = listed(*replies(op, {**fields, "unknown": 0}, book))
            if op == "read":
                del taken["count"]
            yield taken, f'Record<Keys<Ops["{op}"]["fields"]>, 0>'
    assert not ops


def test_the_types_fit_the_engine(lacking, tmp_path):
    if not TSC.exists():
        lacking("the check of the types needs `scripts/dev/test-platform js` to have run")
    (tmp_path / "book.sgf").write_text("(;B[hh](;W[hg]C[direct])(;W[ig]))")
    command = [os.environ["WUZI_BINARY"], "book", "import", "book", "book.sgf"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    lines = [
        f"({json.dumps(it)}) satisfies {kind};" for it, kind in claims(f"--book={tmp_path}/book")
    ]
    (tmp_path / "replies.ts").write_text(PRELUDE + "\n".join(lines))
    (tmp_path / "protocol.ts").write_bytes((JS / "src/protocol.ts").read_bytes())
    command = ["node", TSC, "--strict", "--noEmit", "--lib", "es2022", "replies.ts"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
