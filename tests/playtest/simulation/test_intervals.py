"""The statistics, against published values and against how often the intervals hold the truth."""

import pickle
from fractions import Fraction
from math import comb, sqrt
from random import Random
from statistics import mean, stdev

import pytest

from cardwright.interpreter import load
from cardwright.interpreter.engine import Outcome, Outcomes
from cardwright.playtest.simulation.intervals import difference, estimate, t_quantile, wilson
from cardwright.playtest.simulation.outcomes import Setup, group_of
from cardwright.playtest.simulation.significance import beyond_chance
from cardwright.playtest.simulation.tally import CHOICES, DRAWS, LENGTH, MAX_GROUPS, UNFINISHED, Key, Tally

WIN, SCORE = Key("win", "1"), Key("score", "1")


@pytest.fixture
def tally_of(die):
    setup = Setup("die", load(die()), ("random", "random"))
    return lambda *games: Tally.of([setup] * len(games), [Outcomes.of(setup.rules, each) for each in games])


def game(won=False, score=0, decisions=1, choices=1, by=0, finished=True):
    measures = ((won, None), (score, by)) if finished else ()
    return Outcome(
        "Over." if finished else None, (1,) * won, decisions, choices, (score, 0), (0,) * 4, measures
    )


@pytest.mark.parametrize(
    ("successes", "trials", "expected"),  # Newcombe, Statistics in Medicine 17 (1998), 857-872
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_gives_the_published_intervals(successes, trials, expected):
    assert wilson(successes, trials) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (120, 1.980)])
def test_t_quantiles_match_the_tables(freedom, t):
    assert t_quantile(freedom) == pytest.approx(t, abs=1e-3)


def test_a_mean_has_the_t_interval_and_leaves_out_unfinished_games(tally_of):
    scores = [3, Fraction(1, 2), -4, 10, 7]
    tally = tally_of([*(game(score=score) for score in scores), game(score=99, finished=False)])
    margin = 2.7764 * stdev(scores) / sqrt(5)
    found = estimate(tally, 0, SCORE, is_rate=False)
    assert (found.value, found.games) == (3.3, 5)
    assert found.interval == pytest.approx((3.3 - margin, 3.3 + margin))


def test_huge_scores_lose_none_of_their_spread(tally_of):
    tally = tally_of([game(score=2**62 + n % 2) for n in range(40)], [game(score=2**62)] * 40)
    assert difference(tally, 1, SCORE, is_rate=False).interval == pytest.approx((-0.662, -0.338), abs=1e-3)


def test_a_difference_of_means_is_the_paired_t_interval(tally_of):
    first, gains = [100, -50, 3, 900, 41], [1, 2, 1, 3, 2]
    second = [a + b for a, b in zip(first, gains, strict=True)]
    found = difference(
        tally_of(*([game(score=n) for n in each] for each in (first, second))), 1, SCORE, False
    )
    margin = 2.7764 * stdev(gains) / sqrt(5)
    assert found.interval == pytest.approx((mean(gains) - margin, mean(gains) + margin))
    assert found.verdict == "higher"


def test_a_few_games_that_agree_prove_nothing(tally_of):
    tally = tally_of([game(score=1)] * 3, [game(won=True, score=2)] * 3)
    assert estimate(tally, 0, SCORE, is_rate=False).interval is None
    assert difference(tally, 1, SCORE, is_rate=False).verdict == "cannot tell"
    assert difference(tally, 1, WIN, is_rate=True).verdict == "cannot tell"


@pytest.mark.parametrize(
    ("gains", "losses", "ties"), [(8, 0, 1), (8, 0, 992), (11, 1, 500), (17, 3, 0), (65, 35, 0)]
)
def test_a_p_value_is_a_little_over_the_sign_tests_even_with_few_games_or_rare_events(
    tally_of, gains, losses, ties
):
    games = [game(score=50)] * gains + [game(score=-50)] * losses + [game()] * ties
    exact = 2 * sum(comb(gains + losses, n) for n in range(losses + 1)) / 2 ** (gains + losses)
    assert exact < difference(tally_of([game()] * len(games), games), 1, SCORE, False).p_value < 2 * exact


def test_holms_method_eases_step_by_step_and_stops_at_the_first_miss():
    assert beyond_chance({"a": 0.04, "b": 0.01, "c": 0.02}) == {"a", "b", "c"}
    assert beyond_chance({"a": 0.04, "b": 0.01, "c": 0.03}) == {"b"}
    assert beyond_chance({"a": 0.03, "b": 0.03}) == beyond_chance({}) == set()


def test_rates_that_never_differed_still_might(tally_of):
    games = [game(won=n % 2 == 0) for n in range(100)]
    assert difference(tally_of(games, games), 1, WIN, True).interval == pytest.approx(
        (-0.028, 0.028), abs=1e-3
    )


def test_intervals_hold_the_truth_about_95_times_in_100(tally_of):
    """The games are paired, some are unfinished, and long ones have more choices to a decision."""
    random, held, runs = Random(1), [0] * 4, 300

    def play(luck, chance):
        length = 2 if luck < 0.5 else 20
        return game(luck < chance, 4 * luck, length, length**2, random.randrange(2), random.random() < 0.9)

    for _ in range(runs):
        lucks = [random.random() for _ in range(80)]
        tally = tally_of([play(luck, 0.3) for luck in lucks], [play(luck, 0.45) for luck in lucks])
        claims = [
            (estimate(tally, 0, WIN, True), 0.3),
            (estimate(tally, 0, CHOICES, False), (4 + 400) / (2 + 20)),
            (difference(tally, 1, WIN, True), 0.15),
            (difference(tally, 1, Key("measure", "roll", group_of(1)), False), 0),
        ]
        for n, (found, truth) in enumerate(claims):
            held[n] += found.interval[0] <= truth <= found.interval[1]
    assert all(0.92 <= times / runs <= 0.98 for times in held), held


def test_no_split_or_order_changes_a_figure_even_with_too_many_groups(tally_of):
    random = Random(2)

    def play():
        score = Fraction(random.randrange(3), random.randrange(1, 999))
        return game(score > 0, score, random.randrange(1, 9), 9, random.randrange(150), random.random() < 0.9)

    first, second = ([play() for _ in range(400)] for _ in range(2))

    def all_figures(size, order):
        tally = Tally()
        for start in order(range(0, 400, size)):
            tally.add(tally_of(first[start : start + size], second[start : start + size]))
        groups = tally.groups(Key("measure", "roll"))
        assert len(groups) == MAX_GROUPS
        keys = [WIN, SCORE, LENGTH, CHOICES, UNFINISHED, DRAWS, *groups]
        return {key: (estimate(tally, 1, key, False), difference(tally, 1, key, False)) for key in keys}

    assert all_figures(400, list) == all_figures(1, reversed) == all_figures(37, list)


def test_a_tally_does_not_grow_with_the_games(tally_of):
    tally, sizes = Tally(), []
    for start in range(0, 4000, 200):
        tally.add(tally_of([game(score=Fraction(1, n + 1), by=-n) for n in range(start, start + 200)]))
        sizes.append(len(pickle.dumps(tally)))
    assert sizes[-1] < sizes[1] * 1.1
