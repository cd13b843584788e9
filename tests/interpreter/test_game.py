"""Decisions, actions, refusals, clones and results."""

import pickle

import pytest

from cardwright.interpreter import IllegalAction, RulesetError
from tests.interpreter.market_tools import MARKET, after_bids, everything, played


def test_a_game_starts_at_its_first_decision():
    game = played()
    assert (game.actor, game.over, game.scores, game.winners, game.reason) == (1, False, (0, 0), (), None)
    assert [(action.name, action.args, str(action)) for action in game.legal()] == [
        ("bid", {"amount": amount}, f"bid {amount}") for amount in (0, 1, 2)
    ]


def test_a_decision_with_one_action_is_not_skipped():
    game = after_bids("peek", "sell R3")
    assert (game.actor, list(map(str, game.legal()))) == (1, ["close"])


def test_the_end():
    game = after_bids("peek", "sell R3", "close")
    assert (game.over, game.actor, game.legal()) == (True, None, [])
    assert (game.scores, game.winners, game.reason) == ((0, 1), (2,), "The market closes.")
    with pytest.raises(IllegalAction, match="over"):
        game.apply("close")


def test_a_tie_is_shared():
    assert after_bids("sell B2", "sell R3", "close").winners == (1, 2)


def test_actions_are_values():
    action, twin = played().legal()[1], played(seed=9, rate=2).legal()[1]
    assert action == twin == pickle.loads(pickle.dumps(action)) and len({action, twin}) == 1
    assert action not in (played().legal()[0], "bid 1", None)
    action.args["amount"] = 9
    assert action.args == {"amount": 1}
    with pytest.raises(AttributeError):
        action.name = "sell"


def test_an_action_of_another_game_is_taken_if_it_is_legal_here():
    game = played()
    game.apply(played(seed=9, rate=2).legal()[1])
    assert game.actor == 2
    with pytest.raises(IllegalAction):
        game.apply(after_bids().legal()[0])


@pytest.mark.parametrize("text", ["bury R1 B2", "bury B2 R1", " BURY  b2, r1 ", "bury cards B2 R1", "bury"])
def test_several_cards_come_in_declaration_order_and_are_typed_in_any(text):
    (action,) = (action for action in after_bids().legal() if action.name == "bury")
    assert (action.args, str(action)) == ({"cards": ("R1", "B2")}, "bury R1 B2")
    assert everything(after_bids(text)) == everything(after_bids(action))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("sell R1", r"A one is worth nothing. Sell B2. \[rule: no_ones\]"),
        ("sell R3", "You cannot sell R3"),
        ("bid 1", "not the time"),
        ("bury R1", "2 of R1 and B2"),
        ("bury R1 R1", "2 of R1 and B2"),
        ("sel B2", 'Did you mean "sell"'),
        ("sell X9", "X9"),
        ("sell B2 B2", "no use for"),
        ("peek 1", "no use for"),
        ("", "no action"),
        ("sell " + "9" * 50_000, "999"),
        (None, "not NoneType"),
        (3, "not int"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_why_and_changes_nothing(action, words):
    game = after_bids()
    with pytest.raises(IllegalAction, match=words) as caught:
        game.apply(action)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert everything(game) == everything(after_bids())


def test_text_that_fits_several_actions_is_refused():
    with pytest.raises(IllegalAction, match='"bid 0", "bid 1" or "bid 2"'):
        played("bid")


def test_what_a_caller_is_given_is_its_own():
    game = after_bids()
    game.legal().clear()
    game.view()["zones"]["deck"].clear()
    for event in game.events():
        event.get("cards", []).clear()
        event.get("values", {}).clear()
        (event.get("args") or {}).clear()
    assert everything(game) == everything(after_bids())


def test_a_clone_plays_on_alone_and_meets_the_same_shuffles():
    rest = ["bid 0", "sell B2", "bury", "close"]
    game = played("bid 2", rounds=2)
    clone, other = game.clone(), game.clone()
    for action in ("bid 1", "peek"):
        other.apply(action)
    for action in rest:
        clone.apply(action)
    assert everything(game) == everything(played("bid 2", rounds=2))
    assert everything(clone) == everything(played("bid 2", *rest, rounds=2))


def test_a_fault_in_play_gives_its_file_and_line_and_stops_the_game():
    game = after_bids()
    clone = game.clone()
    line = next(n for n, text in enumerate(MARKET.read_text("utf-8").splitlines(), 1) if "1 / count" in text)
    for action in ("spoil", "peek"):
        with pytest.raises(RulesetError, match=rf"market\.yaml:{line}:") as caught:
            game.apply(action)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    clone.apply("peek")
    assert clone.actor == 2
