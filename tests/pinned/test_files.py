"""The released files are as they were, and its saved games and pickles still open."""

import json
import pickle
import zlib
from base64 import b64decode, b64encode
from contextlib import chdir

import pytest

from cardwright.interpreter import Action, Rules, load
from tests.pinned.pinning import FROZEN, HERE, NAMES, assert_holds, digest, flowing, output, recorded

SAVES = HERE.parent / "fixtures" / "saves"
PICKLED = {
    "goofspiel": {"players": 3, "options": {"rounds": 4, "ties": "split"}},
    "hearts": {"options": {"hands": 1, "omnibus": True}},
    "youscout-war": {"options": {"multiplier": 1.5, "war": "unlimited"}},
}


def hashes(folder, pattern):
    """Of the text, since git may change the line endings."""
    paths = sorted(folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): digest(path.read_text(encoding="utf-8")) for path in paths}


def results():
    return json.loads((SAVES / "results.json").read_text(encoding="utf-8"))


def released_files():
    saves = hashes(SAVES, "*.json")
    return {
        "frozen rulesets": hashes(FROZEN, "**/*.yaml"),
        "saves": {name: saves[f"{name}.json"] for name in NAMES},
        "results of saves": {name: digest(results()[name]) for name in NAMES},
    }


def outcome(game):
    return {
        "view": digest(game.view()),
        "scores": game.scores,
        "winners": game.winners,
        "reason": game.reason,
    }


def record():
    yield "hashes", released_files()
    for name, settings in PICKLED.items():
        with chdir(FROZEN):  # a pickle holds the ruleset's path
            rules = load(f"{name}.yaml", **settings)
        game, actions = rules.start(seed=1), []
        while not game.over:
            actions.append(game.legal()[len(actions) % len(game.legal())])
            game.apply(actions[-1])
        packed = b64encode(zlib.compress(pickle.dumps((rules, actions)), 9)).decode()
        yield name, {"outcome": outcome(game), "pickle": packed}


def test_no_released_file_was_edited():
    assert_holds(released_files(), recorded("files")["hashes"])


@pytest.mark.parametrize("name", NAMES)
def test_a_released_save_replays_to_its_end(name):
    assert flowing(results()[name]["reason"]) in flowing(output("replay", SAVES / f"{name}.json"))


@pytest.mark.parametrize("name", PICKLED)
def test_pickled_rules_and_actions_play_their_game(name):
    pinned = recorded("files")[name]
    rules, actions = pickle.loads(zlib.decompress(b64decode(pinned["pickle"])))
    assert isinstance(rules, Rules)
    game = rules.start(seed=1)
    for action in actions:
        assert isinstance(action, Action) and action in set(game.legal())
        game.apply(action)
    assert_holds(outcome(game), pinned["outcome"])
