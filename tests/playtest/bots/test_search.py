import re
from collections import Counter

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.interpreter import load
from cardwright.interpreter.engine import Budget, Doubts, Searcher, Unsuited, use_host
from cardwright.interpreter.examples import Examples
from cardwright.playtest import simulate
from cardwright.playtest.bots.seats import Seats, play_out
from cardwright.playtest.simulation.intervals import wilson
from cardwright.tabletop.host import Host
from cardwright.tabletop.openings import new_match
from tests.playtest.bots.bot_tools import loaded, position, written

TABLE = """
name: Test
players: {players}
uses: standard-deck
zones:
  deck: {{seen_by: nobody}}
state:
  said: {{type: number, one_per: player}}
actions:
  name:
    pick:
      number: 1 to {most}
    do: set said[player] to number
  quit:
    last_resort: true
    do: end "Quit." won by player
steps:
  game: |
    {steps}
{more}
"""


def chosen(*steps, players=2, most=3, more="", playouts=200, table=TABLE):
    """The numbers that search names first, over a few seeds."""
    rules = written(table.format(steps="\n    ".join(steps), players=players, most=most, more=more))
    moves = (Seats(rules, [f"search:{playouts}"] * players, seed).choose(rules.start(0)) for seed in range(4))
    return {move.args.get("number") for move in moves}


@pytest.mark.parametrize(("best", "number"), [("highest", 3), ("lowest", 1)])
def test_it_knows_which_way_the_scores_count(best, number):
    steps = "1 chooses name", "set score[1] to said[1]", "repeat 1000: 2 chooses name"
    assert chosen(*steps, f'end "Done." won by {best} score', playouts=20) == {number}


@pytest.mark.parametrize("score", ["", "score: said[seat]"])
@pytest.mark.parametrize(
    ("winners", "number"),
    [
        ("lowest(seat in players by (score[seat], seat))", 1),
        ("players - highest(seat in players by score[seat])", 1),
        ("highest(seat in players by (score[seat], seat))", 3),
    ],
)
def test_it_finds_which_way_the_scores_count_where_no_end_says(winners, number, score):
    scoring = [] if score else ["set score[1] to said[1]", "set score[2] to 2"]
    steps = "1 chooses name", "set said[2] to 2", *scoring, "repeat 300: 2 chooses wait"
    table = TABLE.replace("actions:\n", "actions:\n  wait: {{}}\n")
    assert chosen(*steps, f'end "Done." won by {winners}', more=score, playouts=20, table=table) == {number}


def test_it_finds_that_way_though_the_end_is_in_a_step_of_its_own():
    steps = "1 chooses name", "set score[1] to said[1]", "set score[2] to 2", "repeat 300: 2 chooses wait"
    table = TABLE.replace("actions:\n", "actions:\n  wait: {{}}\n")
    finish = '  finish: end "Done." won by lowest(seat in players by (score[seat], seat))'
    assert chosen(*steps, "finish", more=finish, playouts=20, table=table) == {1}


def test_the_win_outweighs_scores_that_do_not_decide_it():
    ending = 'if said[1] = 2: end "Won." won by 1', 'end "Lost." won by 2'
    assert chosen("1 chooses name", "set score[1] to 10 * (said[1] - 1)", *ending) == {2}


def test_no_seat_makes_a_sealed_move_that_can_only_lose():
    close = 'if distance(said[1], said[2]) < 3: end "Close." in a draw'
    steps = "players choose name at once", close, 'end "Far." won by highest(seat in players by said[seat])'
    rules = written(TABLE.format(steps="\n    ".join(steps), players=2, most=5, more=""))
    assert {play_out(rules, ["search:200"] * 2, seed, 9).ending for seed in range(30)} == {"Close."}


def test_an_estimate_outranks_the_scores():
    steps = "1 chooses name", "set score[1] to said[1]", "repeat 1000: 2 chooses name"
    assert chosen(*steps, more="estimate: if seat = 1 and said[1] = 2 then 1 else 0", playouts=20) == {2}


def test_it_helps_its_partner():
    steps = "1 chooses name", "set score[said[1] + 1] to 5", "repeat 1000: 2 chooses name"
    assert chosen(*steps, players=4, more="teams: 2", playouts=20) == {2}


def test_it_plays_for_itself_when_it_chooses_for_another():
    assert chosen("1 chooses name for 2", 'end "Done." won by if said[2] = 2 then 1 else 2') == {2}


def test_it_wins_a_solitaire():
    ending = 'if said[1] = 3: end "Won." won by 1', 'end "Lost." won by nobody'
    assert chosen("1 chooses name", *ending, players=1) == {3}


GAMBLE = (
    'if said[1] = 1: end "A draw." won by nobody',
    'if said[1] = said[2]: end "Guessed." won by 2',
    'end "Missed." won by 1',
)


def test_it_expects_the_best_answer_to_an_open_move():
    assert chosen("1 chooses name", "2 chooses name", *GAMBLE, most=5, playouts=1000) == {1}


def test_it_expects_no_answer_to_a_sealed_move():
    assert 1 not in chosen("players choose name at once", *GAMBLE, most=5, playouts=1000)


def test_it_finds_a_good_pick_among_very_many():
    steps = "1 chooses name", "set score[1] to said[1]", "set score[2] to 400"
    assert min(chosen(*steps, most=500)) > 400


def test_it_takes_no_last_resort_even_to_win():
    assert None not in chosen("1 chooses name or quit", 'end "Lost." won by 2')


def test_it_steers_clear_of_a_rule_that_fails():
    assert chosen("1 chooses name", "set score[1] to 1 / (said[1] - 1) / (said[1] - 3)") == {2}


def test_it_moves_though_every_playout_fails():
    assert chosen("1 chooses name", "deal 99 from deck to deck", playouts=10) <= {1, 2, 3}


def test_costly_rules_get_fewer_playouts():
    def playouts(rounds):
        toil = f"if said[1] = 2:\n      repeat {rounds}: add 1 to said[2]"
        rules = written(TABLE.format(steps=f"1 chooses name\n    {toil}", players=2, most=9, more=""))
        return sum(advice.visits for advice in Seats(rules, ["search"] * 2, 1).advice(rules.start(0)))

    assert playouts(200_000) < playouts(1) / 5


def test_failed_playouts_are_counted():
    steps = "1 chooses name\n    set score[1] to 1 / (said[1] - 1)"
    doubts = Doubts()
    play_out(written(TABLE.format(steps=steps, players=2, most=2, more="")), ["search:50"] * 2, 1, 9, doubts)
    assert 0 < doubts.failed < 10 and doubts.playouts == 50


def test_one_legal_action_needs_no_search(monkeypatch):
    monkeypatch.delattr(Searcher, "advice")
    game = loaded("hearts", passing="none").start(1)
    assert str(Seats(game.rules, ["search"] * 4, 1).choose(game)) == "play 2C"


def test_the_first_advice_is_what_search_would_do():
    game = position(loaded("goofspiel"), 1, 1)
    advice = Seats(game.rules, ["human"] * 2, 7).advice(game)
    assert advice[0].action == Seats(game.rules, ["search"] * 2, 7).choose(game)
    assert {each.action for each in advice} == set(game.legal())
    assert [each.visits for each in advice] == sorted((each.visits for each in advice), reverse=True)


def test_advice_gives_each_moves_share_of_the_win():
    endings = 'if said[1] = 1: end "Won." won by 1', 'if said[1] = 2: end "Tied." won by players'
    steps = "\n    ".join(["1 chooses name", *endings, 'end "Lost." won by 2'])
    rules = written(TABLE.format(steps=steps, players=2, most=3, more=""))
    advice = Seats(rules, ["human"] * 2, 1).advice(rules.start(0))
    assert [(str(each.action), each.share) for each in advice] == [
        ("name 1", 1),
        ("name 2", 0.5),
        ("name 3", 0),
    ]


@pytest.mark.parametrize("name", ["yin-yang", "euchre"])
def test_it_moves_in_a_game_that_starts_from_an_example(name):
    ruleset = loaded(name).ruleset
    examples = Examples(ruleset)
    games = [game for game in map(examples.start, ruleset.examples) if not game.over][:4]
    assert games
    for game in games:
        assert Seats(game.rules, ["search:4"] * game.rules.players, 1).choose(game) in game.legal()


def test_it_beats_random():
    rules, games = loaded("gin-rummy", hands=1), 6
    won = sum(play_out(rules, ["search:14", "random"], seed, 200).winners == (1,) for seed in range(games))
    assert wilson(won, games)[0] > 0.5


POINT = """
name: The point
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
state:
  sign: number
actions:
  gain: {do: "add 1 to score[player]"}
  idle: {about: "Nothing."}
steps:
  game: |
    repeat 10:
      for seat in players:
        shuffle deck
        set sign to top(deck).pips
        seat chooses gain or idle
"""


def test_it_takes_a_point_though_a_hidden_card_sets_a_number_and_says_that_it_guessed(tmp_path):
    (path := tmp_path / "point.yaml").write_text(POINT)
    assert play_out(load(path), ["search:20"] * 2, 1, 99).scores == (10, 10)
    told = (
        CliRunner().invoke(main, ["simulate", str(path), "--games=2", "--seed=1", "--seats=search:4"]).stdout
    )
    assert re.search(r"Search could not explain \d+ of the \d+ moves", told)


def test_it_folds_a_hopeless_hand_where_the_game_is_for_stakes():
    game = loaded("leduc-poker").start(1, [["JH", "KH", "QS"]])
    for text in ("bet", "raise", "call", "check", "bet"):
        game.apply(text)
    moves = Counter(Seats(game.rules, ["search:400"] * 2, seed).choose(game).name for seed in range(10))
    assert moves["fold"] > 5


def test_it_plays_the_same_on_every_machine_and_python():
    outcome = play_out(loaded("hearts", hands=1), ["search:20", "random", "random", "random"], 1, 99)
    assert outcome.scores == (0, 13, 0, 13)


def test_a_long_search_comes_back_to_the_host_often(monkeypatch):
    rules, calls = written(TABLE.format(steps="repeat 999: 1 chooses name", players=2, most=3, more="")), []
    call = rules.native.instance.call
    monkeypatch.setattr(rules.native.instance, "call", lambda *given: calls.append(given[0]) or call(*given))
    advice = Searcher(rules, 1, 1).advice(rules.start(1), Budget(20_000))
    assert sum(each.visits for each in advice) == 20_000 and calls.count("resume_search") > 5


def without_native_code(name, **options):
    def host(text):
        raise Unsuited("there is no engine here")

    use_host(rules := load(name, options), host)
    return rules


def test_without_native_code_it_still_thinks_and_says_so():
    rules = without_native_code("goofspiel", rounds=4)
    figures = simulate(rules, games=30, seats="search:24,random", seed=1)
    assert figures["search"]["hasty"] == figures["search"]["decisions"] > 0
    assert figures["seats"][0]["mean_score"] > figures["seats"][1]["mean_score"]
    seats = Seats(rules, ["search:8"] * 2, 1)
    assert not seats.caution and seats.choose(rules.start(1))
    assert seats.caution == "The search bot is far weaker than usual, because there is no engine here."


def test_a_person_is_told_so_once_and_the_first_prompt_does_not_wait_for_native_code():
    rules = without_native_code("goofspiel", rounds=4)
    host = Host(new_match(rules, "goofspiel", 1, "human,search:8"))
    told = host.begin()
    assert host.turn.kind == "person" and "native" not in vars(rules)
    while host.turn:
        told += host.advance() if host.turn.kind == "bot" else host.enter(1, "1")
    assert sum("far weaker" in getattr(part, "text", "") for part in told) == 1


def test_ctrl_c_in_the_middle_of_thinking_changes_no_later_advice(monkeypatch):
    def interrupt(*given):
        raise KeyboardInterrupt

    game = position(loaded("hearts"), 1, 9)
    searcher, fresh = (Searcher(game.rules, game.actor, 1) for _ in range(2))
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr("cardwright.interpreter.follower.following.remember", interrupt)
        searcher.advice(game, Budget(20))
    assert searcher.advice(game, Budget(20)) == fresh.advice(game, Budget(20))
