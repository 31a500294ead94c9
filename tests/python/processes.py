"""Watching the engine processes that a test has caused to start."""

import time

import psutil

PATIENCE = 60


def engines_of(pid=None):
    """The living `wuzi` children of a process; by default, of this one."""
    found = []
    for child in psutil.Process(pid).children():
        try:
            if child.name() in ("wuzi", "wuzi.exe") and is_alive(child):
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the awaited state never came"
        time.sleep(0.02)
    return result


def wait_until_searching(process):
    """An engine that waits for a request takes no processor time."""
    before = process.cpu_times().user
    wait_until(lambda: process.cpu_times().user > before + 0.05)
