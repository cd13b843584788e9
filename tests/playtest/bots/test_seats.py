from collections import Counter

import pytest

from cardwright.interpreter import RulesetError, SetupError
from cardwright.interpreter.engine import Position
from cardwright.playtest.bots.seats import Seats, play_out, read_seats, seat_kinds
from cardwright.playtest.simulation.intervals import wilson
from tests.interpreter.back_ends import assert_back_ends_agree
from tests.playtest.bots.bot_tools import loaded, written


def test_the_kinds_include_the_rulesets_own():
    assert list(seat_kinds(loaded("royal-game"))) == ["random", "uniform", "search", "climber"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [("climber", ("climber", "climber")), ("human, search:020", ("human", "search:20"))],
)
def test_seats_are_read(text, kinds):
    assert read_seats(loaded("royal-game"), text, humans=True) == kinds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("serch", 'did you mean "search"'),
        ("", "the kinds are random, uniform, search, climber"),
        ("human", "only bots"),
        ("random,random,random", "has 2 seats, but 3 are named"),
        ("random:5", "only search takes"),
        *(
            (f"search:{bad}", "1 to 1,000,000 playouts")
            for bad in ("", "0", "-1", "²", "1000001", "9" * 5000)
        ),
    ],
)
def test_bad_seats_are_refused(text, message):
    with pytest.raises(SetupError, match=message):
        read_seats(loaded("royal-game"), text, humans=False)


@pytest.mark.parametrize("text", ["random", "climber,uniform", "random,search:4", "search:9,climber"])
def test_play_out_plays_the_game_that_seats_would_even_if_they_are_made_anew(text):
    rules = loaded("royal-game")
    kinds, game = read_seats(rules, text, humans=False), rules.start(9)
    while not game.over and len(game.history) < 30:
        game.apply(Seats(rules, kinds, 9).choose(game))
    assert play_out(rules, kinds, 9, 30) == Position(game).outcome()


GUESSING = """
name: Guessing
players: 1
uses: standard-deck
zones:
  deck: {seen_by: nobody}
actions:
  guess:
    pick:
      number: 1 to 13
steps:
  game: |
    shuffle deck
    1 chooses guess
bots:
  ends:
    prefer:
      guess: distance(number, 7)
  peeker:
    prefer:
      guess: if number = top(deck).ace_low then 1 else 0
"""


def test_a_preference_takes_the_best_and_leaves_ties_to_chance():
    rules = written(GUESSING)
    guesses = {Seats(rules, ["ends"], seed).choose(rules.start(1)).args["number"] for seed in range(12)}
    assert guesses == {1, 13}


def test_a_preference_cannot_read_a_hidden_card():
    rules = written(GUESSING)

    def outcome(seed):
        try:
            return Seats(rules, ["peeker"], 1).choose(rules.start(seed))
        except RulesetError as error:
            return str(error)

    assert len({outcome(seed) for seed in range(8)}) == 1


def test_the_climber_beats_random():
    rules = loaded("royal-game")
    won = sum(play_out(rules, ["random", "climber"], seed, 2000).winners == (2,) for seed in range(20))
    assert wilson(won, 20)[0] > 0.7


@pytest.mark.parametrize("players", [2, 6])
def test_climbers_finish_their_games(players):
    rules = loaded("royal-game", players)
    assert all(play_out(rules, ["climber"] * players, seed, 3000).ending for seed in range(4))


LOPSIDED = (
    GUESSING.split("steps:")[0] + "  quit: {last_resort: true}\nsteps:\n  game: 1 chooses guess or quit\n"
)


def test_uniform_takes_every_legal_action_alike_in_both_back_ends():
    rules = written(LOPSIDED)
    moves = Counter(Seats(rules, ["uniform"], seed).choose(rules.start(1)) for seed in range(700))
    assert len(moves) == 14 and 30 <= min(moves.values()) <= max(moves.values()) <= 75
    for game in range(20):
        assert_back_ends_agree(rules, game, 9, "uniform")
    assert_back_ends_agree(loaded("crazy-eights"), 1, 300, "uniform")


def test_a_rulesets_own_bot_hides_uniform():
    rules = written(GUESSING.replace("ends:", "uniform:"))
    guesses = {Seats(rules, ["uniform"], seed).choose(rules.start(1)).args["number"] for seed in range(12)}
    assert guesses == {1, 13}
    assert_back_ends_agree(rules, 1, 9, "uniform")
