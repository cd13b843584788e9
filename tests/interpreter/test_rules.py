"""`load`, options, and how a game starts."""

import pickle
import shutil
from fractions import Fraction

import pytest

import cardwright.interpreter
from cardwright.interpreter import RulesetError, SetupError, load
from tests.interpreter.market_tools import MARKET, after_bids, everything, market


def test_the_public_names():
    names = ["Action", "Game", "IllegalAction", "Rules", "RulesetError", "SetupError", "load"]
    assert sorted(cardwright.interpreter.__all__) == names


def test_a_shipped_name_or_a_path():
    assert load("youscout", options={"terminals": 1}, players=None).players == 1
    assert [(rules.name, rules.players) for rules in (load(MARKET), load(str(MARKET), players=3))] == [
        ("Market", 2),
        ("Market", 3),
    ]


@pytest.mark.parametrize("game", ["no-such-game", "", "missing.yaml", "nul\0.yaml", MARKET.parent])
def test_what_is_no_ruleset_is_refused(game):
    with pytest.raises(RulesetError):
        load(game)


@pytest.mark.parametrize(
    ("rate", "score"),
    [(3, 3), ("3", 3), (2.0, 2), (1.5, Fraction(3, 2)), ("1.5", Fraction(3, 2)), (0.1, Fraction(1, 10))],
)
def test_options_take_values_or_text_and_scores_are_exact(rate, score):
    scores = after_bids("sell B2", rate=rate).scores
    assert (scores, type(scores[0]), type(scores[1])) == ((score, 0), type(score), int)


@pytest.mark.parametrize("value", [True, "true"])
def test_a_truth(value):
    assert None not in after_bids(open_hands=value).view(1)["zones"]["hand[2]"]


def test_unlimited():
    assert not after_bids("peek", "peek", "close", rounds="unlimited").over


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"ruonds": 1}, 'did you mean "rounds"'),
        *(({"rounds": value}, "rounds") for value in (0, 10, 1.5, "many", None, True, [1], 10**5000)),
        *(({"rate": value}, "rate") for value in (float("nan"), float("inf"), "1/0", "unlimited", 1e300)),
        ({"open_hands": "perhaps"}, "open_hands"),
        ({"style": "plian"}, "plain"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_wrong_option_is_named(options, words):
    with pytest.raises(SetupError, match=words):
        load(MARKET, options)


@pytest.mark.parametrize("players", [0, 1, 4, True, 2.0, "two"])
def test_a_wrong_number_of_players(players):
    with pytest.raises(SetupError, match="2 to 3 players"):
        load(MARKET, players=players)


def test_the_seed_decides_the_game():
    deals = [str(market().start(seed).view()) for seed in (7, 7, 8, -7, 10**30)]
    assert deals[0] == deals[1] and len(set(deals)) == 4
    assert len({str(market().start().view()) for _ in range(5)}) > 1


@pytest.mark.parametrize("seed", ["seven", 7.5, True, [7]])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(SetupError, match="seed"):
        market().start(seed)


@pytest.mark.parametrize(
    ("stack", "words"),
    [([["R9"]], "no card"), ([["R1", "R1:reversed"]], "twice"), (["R1"], "one list"), ([1], "one list")],
)
def test_a_wrong_stack(stack, words):
    with pytest.raises(SetupError, match=words):
        market().start(0, stack)


def test_a_stack_names_only_cards_that_are_being_shuffled():
    with pytest.raises(SetupError, match="S1 for shuffle 1"):
        load("youscout").start(0, [["S1"]])


def test_rules_pickle_with_their_options_and_need_no_file(tmp_path):
    shutil.copytree(MARKET.parent, tmp_path / "files")
    rules = load(tmp_path / "files/market.yaml", {"rate": 0.25, "rounds": "unlimited"}, 3)
    shutil.rmtree(tmp_path / "files")
    games = [each.start(1, [["R2"]]) for each in (rules, pickle.loads(pickle.dumps(rules)))]
    for game in games:
        for action in ("bid 1", "bid 1", "bid 1", "sell R2"):
            game.apply(action)
    assert everything(games[0]) == everything(games[1]) and games[1].scores == (Fraction(1, 4), 0, 0)
