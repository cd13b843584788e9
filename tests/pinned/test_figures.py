"""`simulate` gives the release's figures, with `random` and with each ruleset's own bots."""

import json

import pytest

from tests.pinned.pinning import FORMS, assert_holds, output, recorded, ruleset

RUNS = [
    "crazy-eights --games 4",
    "crazy-eights --games 4 --seats saver --players 3 --set hands=2",
    "cribbage --games 4",
    "cribbage --games 3 --seats greedy,random,greedy,random --players 4 --set target=61",
    "euchre --games 6",
    "four-houses --games 4",
    "gin-rummy --games 3 --set hands=2",
    "gin-rummy --games 2 --seats knocker --set target=40",
    "goofspiel --games 40",
    "goofspiel --games 20 --seats matcher,random,random --players 3 --set ties=split",
    "hearts --games 4",
    "klondike --games 6",
    "klondike --games 3 --seats tidy",
    "kuhn-poker --games 100",
    "leduc-poker --games 100",
    "royal-game --games 4 --max-decisions 400",
    "royal-game --games 3 --seats climber --players 3",
    "royal-game-ryder --games 3 --set trading=false",
    "royal-game-ryder --games 2 --seats climber",
    "royal-game-waite --games 3 --set exhausted=draw",
    "royal-game-waite --games 2 --seats climber,random --players 2",
    "scopa --games 6",
    "scopa --games 4 --seats greedy --players 4",
    "yin-yang --games 6",
    "yin-yang-sackson --games 4",
    "youscout --games 30",
    "youscout --games 8 --seats always-move",
    "youscout --games 8 --seats always-stay --set multiplier=1.5",
    "youscout-solid --games 10",
    "youscout-solid --games 4 --seats always-stay",
    "youscout-war --games 10",
    "youscout-war --games 4 --seats always-move",
]


def figures(run, form):
    name, *flags = run.split()
    game = ruleset(name, form)
    found = json.loads(output("simulate", game, "--seed", 1, "--format", "json", *flags))
    assert found.pop("game") == game
    return found


def record():
    for run in RUNS:
        yield run, figures(run, "frozen")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("run", RUNS)
def test_figures(run, form):
    assert_holds(figures(run, form), recorded("figures")[run])
