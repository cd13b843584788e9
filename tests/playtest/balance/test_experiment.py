"""Playing on from a decision, and the sums that are made of it."""

from collections import Counter
from itertools import pairwise
from math import comb
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.engine import Effort, Fork, Move, Sequel, Unsuited, showing_forks
from cardwright.playtest.balance.chronicle import MoveKind
from cardwright.playtest.balance.claims import Claim, keep_equals_together
from cardwright.playtest.balance.experiment import Experiment
from cardwright.playtest.balance.ladder import DUEL, RUNGS, Costs
from cardwright.playtest.balance.ratios import Ratio, share
from cardwright.playtest.bots.seats import play_out


def forks_of(rules, seed=1, limit=1000, effort=None):
    forks = []
    play_out(
        rules,
        ["random"] * rules.players,
        seed,
        limit,
        None,
        showing_forks(rules, effort or Effort(), lambda f: forks.append(f.kept())),
    )
    return forks


@pytest.mark.parametrize(
    ("game", "options", "bot"),
    [
        ("market-day", {"rounds": 3}, "shopkeeper"),
        ("market-day", {"rounds": 3}, "random"),
        ("goofspiel", {}, "uniform"),
    ],
)
def test_the_reference_plays_on_as_native_code_does(game, options, bot, monkeypatch):
    rules = load(game, options)
    forks = forks_of(rules)[1:12:5]

    def endings():
        tries = [
            (fork, [(move, luck) for move in fork.moves[:2] for luck in range(2**47, 2**47 + 5)])
            for fork in forks
        ]
        return [end[:2] for fork, some in tries for end in fork.play_on(some, [bot] * rules.players, 1000)]

    with monkeypatch.context() as patch:
        patch.delattr(Fork, "_in_the_reference")
        natively = endings()
    rules.native = Unsuited("it is a test")
    assert endings() == natively and len(set(natively)) > 1


def test_where_native_code_traps_the_reference_plays_on(die):
    huge = "    set score[last(players)] to rolled / 1000000007\n    if rolled >= needed"
    rules = load(die(("    if rolled >= needed", huge)), {"needed": 1})
    assert rules.native.play(1, range(1), [None, None], 99).trapped
    fork = forks_of(rules)[0]
    assert [end[:2] for end in fork.play_on([(fork.moves[0], 1)], ["random"] * 2, 99)] == [((1,), True)]


def test_a_playout_in_which_a_rule_fails_is_counted_and_left_out(die):
    rules = load(
        die(("      times: 1 to 3\n", "      times: 1 to 3\n    do: set rolled to 9\n")), {"fails_on": 9}
    )
    fork, experiment = forks_of(rules, limit=1)[0], Experiment([(1,), (2,)], ["random"] * 2, 99, seed=1)
    assert experiment.advantages(fork, fork.moves, 2) == {}
    assert experiment.playouts["played"] == 8 and experiment.playouts["failed"] >= 6


def test_a_sample_of_many_moves_is_fair():
    # One pass that loses, and 40 bids of which 10 win. Bids beat the others by 1/160 on average.
    moves = [Move("pass", (), -1), *(Move("bid", (), number) for number in range(40))]
    fork = SimpleNamespace(actor=1, moves=moves)
    fork.play_on = lambda tries, *_: [Sequel((1 if 0 <= move.pick < 10 else 2,), True) for move, _ in tries]
    experiment = Experiment([(1,), (2,)], (), 9, seed=1)
    found = [experiment.advantages(fork, experiment.sample(fork), 1) for _ in range(200)]
    assert fmean(each[MoveKind("pass", None)] for each in found) == pytest.approx(-1 / 4, abs=0.02)
    assert fmean(each[MoveKind("bid", None)] for each in found) == pytest.approx(1 / 160, abs=0.001)


@pytest.mark.parametrize("work", [5 * 10**7, 5 * 10**8])
def test_the_playouts_take_about_the_work_that_they_are_given(work):
    effort = Effort()
    forks = [fork for fork in forks_of(load("market-day"), effort=effort) if fork.moves[1:]]
    experiment = Experiment([(1,), (2,), (3,)], ["random"] * 3, 1000, seed=1)
    plan = list(experiment.plan(forks, effort, work, 64))
    before = effort.work
    for trial in plan:
        experiment.advantages(*trial)
    assert work / 2 < effort.work - before < 1.5 * work
    assert len(plan) == len(forks) or {playouts for _, _, playouts in plan} == {1}


def test_the_effort_of_a_game_grows_with_its_search():
    rules, efforts = load("kuhn-poker"), {playouts: Effort() for playouts in (10, 1000)}
    for playouts, effort in efforts.items():
        play_out(rules, [f"search:{playouts}"] * 2, 1, 9, effort=effort)
    assert 0 < 2 * efforts[10].work < efforts[1000].work


def test_a_dearer_match_is_played_in_some_of_the_rounds_of_a_cheaper_one():
    periods = [match.period(((1,), (2,)), Costs(100, 90, 10_000, 10**9)) for match in (*RUNGS, DUEL)]
    assert all(dearer % cheaper == 0 for cheaper, dearer in pairwise(periods)) and periods[0] < periods[-1]


@pytest.mark.parametrize(
    ("cards", "kept"),
    [
        ({"twin": (0.21, 40, True), "other twin": (0.20, 40, False)}, []),
        ({"twin": (0.21, 40, True), "other twin": (0.20, 40, True)}, ["twin", "other twin"]),
        ({"top": (0.5, 40, True), "next": (0.21, 40, True), "close": (0.2, 40, False)}, ["top"]),
        ({"top": (0.26, 40, True), "next": (0.23, 40, True), "close": (0.2, 40, False)}, []),
        ({"common": (0.21, 40, True), "rare": (0.2, 8, False)}, ["common"]),
    ],
)
def test_a_card_has_no_verdict_that_its_possible_equal_lacks(cards, kept):
    claims, figures = {}, {}
    for place, (name, (value, games, is_clear)) in enumerate(cards.items()):
        # Each card's luck is unrelated to the others', and a gap of 0.045 can be told.
        noise = [0.1 * (-1) ** (game >> place) for game in range(games)]
        figure = Ratio([*((value + each, 1) for each in noise), *[(0, 0)] * (40 - games)])
        claims[name] = Claim(figure.estimate(), is_clear)
        figures[claims[name]] = figure
    keep_equals_together(figures)
    assert [name for name, claim in claims.items() if claim.is_clear] == kept


def test_many_decisions_of_one_game_are_no_surer_than_one():
    draw = Random(1).random
    values = [draw() for _ in range(50)]
    once, often = (Ratio((value * times, times) for value in values).estimate() for times in (1, 40))
    assert once.interval == pytest.approx(often.interval) and often.games == 50


@pytest.mark.parametrize("games", [5, 20, 200])
@pytest.mark.parametrize("fair", [1 / 2, 1 / 5])
@pytest.mark.parametrize("level", [0.05, 0.001])
def test_a_fair_seat_is_seldom_called_unfair(games, fair, level):
    alarms = [
        won for won in range(games + 1) if share(Counter({1: won, 0: games - won}), fair).p_value <= level
    ]
    assert sum(comb(games, won) * fair**won * (1 - fair) ** (games - won) for won in alarms) <= level
    assert games in alarms or games == 5
