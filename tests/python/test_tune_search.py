import argparse
import itertools
import os
import random
import threading

import pytest

from tune_search import match_contest, parse_tunable, reads_overrides, tune


def test_numbers_drift_to_where_noisy_games_are_won():
    noise = random.Random(1)

    def contest(*settings):
        first, second = (-abs(each["low"] - 20) - abs(each["high"] - 150) for each in settings)
        return round(max(-2, min(2, (first - second) / 50 + noise.gauss())))

    tunables = [parse_tunable("low=80:10"), parse_tunable("high=90:10")]
    *_, tuned = tune(tunables, contest, pairs=1500, concurrency=1, rate=0.03, seed=2)
    assert tuned == pytest.approx({"low": 20, "high": 150}, abs=8)


def test_a_long_pair_holds_up_no_other_worker():
    numbers, fourth_began = itertools.count(1), threading.Event()

    def contest(*_):
        number = next(numbers)
        if number == 4:
            fourth_began.set()
        assert number > 1 or fourth_began.wait(60)
        return 0

    settings = tune([parse_tunable("a=5:1")], contest, pairs=7, concurrency=2, rate=0.1, seed=0)
    assert list(settings) == [{"a": 5}] * 7
    assert next(numbers) == 8


@pytest.mark.parametrize("text", ["razor_base", "razor_base=40", "razor_base=40:0", "a b=1:1"])
def test_a_malformed_tunable_is_refused(text):
    with pytest.raises(argparse.ArgumentTypeError, match="NAME=VALUE:STEP"):
        parse_tunable(text)


def test_an_ordinary_build_is_recognised_and_plays_level_with_itself():
    wuzi = os.environ["WUZI_BINARY"]
    assert not reads_overrides(wuzi)
    assert match_contest(wuzi, ["h8i9j9g7"], nodes=500)({"razor_base": 0}, {"razor_base": 99}) == 0


def test_a_failed_match_ends_the_run_with_its_cause():
    with pytest.raises(SystemExit, match="occupied"):
        match_contest(os.environ["WUZI_BINARY"], ["h8h8"], nodes=500)({}, {})
