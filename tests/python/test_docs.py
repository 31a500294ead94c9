"""Runs the console examples of the manual, and follows its links.

WUZI_UPDATE_DOCS=1 rewrites the examples' outputs instead of comparing them.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])

CONSOLE_BLOCK = re.compile(r"^```console\n(.*?)^```$", re.M | re.S)
CODE = re.compile(r"^```.*?^```$|`[^`\n]*`", re.M | re.S)
# Of all that an example prints, only its times may differ between runs.
TIME = re.compile(r'\d+(?= ms\b)|(?<="ms":)\d+')


def name(page):
    return page.relative_to(ROOT).as_posix()


def read(page):
    return page.read_text(encoding="utf-8")


def transcribe(command, folder, environment):
    """The command and what it prints, as a page shows them."""
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=60,
    )
    # A failure is part of the output, so that an update cannot hide one.
    status = f"[exit status {done.returncode}]\n" if done.returncode else ""
    return f"$ {command}\n{TIME.sub('…', done.stdout)}{status}"


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", [p for p in PAGES if CONSOLE_BLOCK.search(read(p))], ids=name)
def test_the_examples_print_what_they_show(page, bin_dir, tmp_path):
    environment = {"PATH": f"{bin_dir}{os.pathsep}{os.environ['PATH']}"}

    def rerun(block):
        commands = re.findall(r"^\$ (.*)", block[1], re.M)
        assert commands, f"no command in\n{block[0]}"
        printed = "".join(transcribe(command, tmp_path, environment) for command in commands)
        return f"```console\n{printed}```"

    shown = read(page)
    fresh = CONSOLE_BLOCK.sub(rerun, shown)
    if os.environ.get("WUZI_UPDATE_DOCS") == "1":
        page.write_text(fresh, encoding="utf-8")
    else:
        assert shown == fresh, "if the new output is right, run this with WUZI_UPDATE_DOCS=1"


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```$", "", read(page), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]*)\)", CODE.sub("", read(page)))
    assert [link for link in links if not leads_somewhere(link, page)] == []
