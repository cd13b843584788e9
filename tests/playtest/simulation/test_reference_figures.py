"""Youscout against figures measured with the program of its author, JRF (version 0.35)."""

from math import hypot, sqrt

import pytest

GAMES = 3000
MOST_ERRORS = 3
"""Standard errors of the gap. Twelve figures that are all right stay within it 97 times in 100."""

REFERENCES = {
    "random": (66_800, 0.2613, 74.8),
    "always-move": (65_800, 0.2658, 74.4),
    "always-stay": (109_000, 0.2216, 74.4),
}
BY_START = [0.332, 0.331, 0.339, 0.192, 0.182, 0.192]


def error_of_gap(rate, *sizes):
    return hypot(*(sqrt(rate * (1 - rate) / size) for size in sizes))


@pytest.mark.parametrize("bot", REFERENCES)
def test_wins_and_draws(figures, bot):
    their_games, wins, draws = REFERENCES[bot]
    games = GAMES * 4 if bot == "random" else GAMES
    found = figures("simulate", "youscout", f"--seats={bot}", f"--games={games}")
    assert abs(found["seats"][0]["win_rate"] - wins) < MOST_ERRORS * error_of_gap(wins, games, their_games)
    low, high = found["actions"]["draw"]["interval"]
    error = (high - low) / 3.92 * sqrt(1 + games / their_games)
    assert abs(found["actions"]["draw"]["value"] - draws) < MOST_ERRORS * error
    if bot == "random":
        for ours, theirs in zip(found["measures"]["wins_by_start"]["by"].values(), BY_START, strict=True):
            assert abs(ours["value"] - theirs) < MOST_ERRORS * error_of_gap(
                theirs, ours["games"], their_games / 6
            )
