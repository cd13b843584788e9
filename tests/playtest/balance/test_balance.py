"""`cardwright balance`, on games that are small enough to work out by hand."""

import csv
import json
import re
import shlex
from base64 import b64decode
from html.parser import HTMLParser

import pytest

from cardwright.interpreter import load
from cardwright.playtest.balance import ladder, study
from cardwright.playtest.balance.shares import sides_of
from cardwright.playtest.bots.seats import play_out

STALL = """\
name: Stall
players: 1 to 4
default_players: 2
tables:
  kinds: |
    name    points
    Crown   9
    Apple   4
    Pear    4
    Plum    4
    Thorn   0
cards:
  wares: {each: kinds, copies: 4}
zones:
  deck: {seen_by: nobody}
  market: {seen_by: everyone}
  bag: {one_per: player, seen_by: everyone}
actions:
  take:
    pick: {card: market}
    do: |
      add card.points to score[player]
      card ⇒ bag[player]
steps:
  game: |
    shuffle deck
    repeat 2:
      for seat in players:
        top(deck, 3) ⇒ market
        seat chooses take
        market ⇒ deck
        shuffle deck
    end "Done." won by highest score
bots:
  greedy: {prefer: {take: card.points}}
measures:
  first_score: {about: "What the first seat scores", value: "score[1]"}
"""


@pytest.fixture(autouse=True)
def little_thought(monkeypatch):
    monkeypatch.setattr(study, "_LEAST_FOR_PLAYOUTS", 2 * 10**6)


@pytest.fixture
def stall(tmp_path):
    def write(*changes):
        text = STALL
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "stall.yaml").write_text(text, encoding="utf-8")
        return str(tmp_path / "stall.yaml")

    return write


def test_in_kuhn_poker_the_advantages_are_the_exact_ones(figures):
    # Each holds the better card half the time. A bet is folded to or called, and so wins 3/4. The second
    # seat's check wins 1/2. The first seat's meets a check (1/2), or a bet that it calls half the time (1/4).
    # With random seats, the second is asked half as often as the first.
    bet = (2 * (3 / 4 - 3 / 8) + (3 / 4 - 1 / 2)) / 3
    exact = {"call": 1 / 2, "bet": bet, "check": -bet, "fold": -1 / 2}
    moves = figures("balance", "kuhn-poker", "--seats=random", "--games=600")["moves"]
    assert [(move["action"], move["card"]) for move in moves] == [(action, None) for action in exact]
    for move in moves:
        low, high = move["advantage_interval"]
        assert low < exact[move["action"]] < high < low + 0.1
    assert moves[0]["offered"] == moves[3]["offered"] == moves[0]["taken"] + moves[3]["taken"]


def test_a_strong_card_comes_first_and_a_weak_one_last_and_equal_ones_pass(stall, figures):
    found = figures("balance", stall(), "--seats=greedy", "--games=150")
    moves, verdicts = found["moves"], found["verdicts"]
    assert list(moves[0]) == ["action", "card", "offered", "taken", "advantage", "advantage_interval"]
    assert [move["card"] for move in moves[::4]] == ["Crown", "Thorn"] and len(moves) == 5
    assert moves[0]["taken"] == moves[0]["offered"] and moves[4]["taken"] == 0
    assert verdicts["strong"] == [{"action": "take", "card": "Crown"}]
    assert verdicts["weak"] == verdicts["unwanted"] == [{"action": "take", "card": "Thorn"}]
    lows, highs = zip(*(move["advantage_interval"] for move in moves[1:4]), strict=True)
    assert max(lows) < min(highs)
    assert re.match(
        r'Clearly stronger than the typical card for "take", .*: take Crown \(\+', found["conclusions"][0]
    )
    assert "--playouts-by greedy agrees" in found["conclusions"][2]


def test_two_equal_cards_at_the_line_share_their_verdict(stall, figures, monkeypatch):
    def for_one_twin_only(claims):
        next(claim for claim in claims if claim.leaning > 0).is_clear = True

    monkeypatch.setattr("cardwright.playtest.balance.findings.settle", for_one_twin_only)
    game = stall(("Apple   4", "Apple   9"), ("Thorn   0", "Thorn   4\n    Quince  4\n    Sloe    4"))
    found = figures("balance", game, "--seats=random", "--games=80")
    assert found["verdicts"]["strong"] == []
    assert re.match("Some or all of these are stronger.*: take (Apple|Crown)", found["conclusions"][0])
    assert "Apple" in found["conclusions"][0] and "Crown" in found["conclusions"][0]


def test_a_card_that_does_nothing_is_worth_exactly_nothing(stall, figures):
    idle = stall(("add card.points to", "add count(deck) mod 2 to"))
    found = figures("balance", idle, "--seats=random", "--games=40")
    assert [move["advantage"] for move in found["moves"]] == pytest.approx([0] * 5)
    assert not any(found["verdicts"].values())


@pytest.mark.parametrize(("goal", "is_hopeless"), [(99, True), (12, False)])
def test_a_game_that_the_playouts_never_win_is_not_called_even(stall, figures, goal, is_hopeless):
    ending = f'if score[1] > {goal}: end "Rich." won by players\n    end "Poor." won by nobody'
    game = stall(('end "Done." won by highest score', ending))
    said = " ".join(figures("balance", game, "--players=1", "--seats=random", "--games=20")["conclusions"])
    assert ("changed who won in none of the" in said) == ("random cannot play" in said) == is_hopeless
    assert "show no card" not in said


def test_a_rare_move_is_named_but_not_ranked(stall, cardwright):
    rare = "        if count(card in market where card.points = 9) > 1: seat may wave\n"
    game = stall(
        ("actions:\n", "actions:\n  wave: {}\n"), ("        seat chooses", rare + "        seat chooses")
    )
    text = cardwright("balance", game, "--seats=random", "--games=20", "--seed=1").stdout
    assert "too few games to rank: pass and wave." in text and text.count("wave") == 1


def test_a_head_start_shows_in_the_seats_and_the_lead(stall, figures):
    found = figures(
        "balance", stall(("    repeat 2:", "    add 50 to score[2]\n    repeat 2:")), "--games=30"
    )
    seats = [(each["bots"], each["seats"], each["share"]["value"], each["unfair"]) for each in found["seats"]]
    assert seats == [(bots, [seat], seat - 1, True) for bots in ("search:20", "random") for seat in (1, 2)]
    shape = found["shape"]
    assert [shape[key]["value"] for key in ("length", "half_time_leader_wins", "lead_changes")] == [4, 1, 0]
    assert not any(rung["beats_random"] for rung in found["skill"])


def test_thought_pays_in_a_solitaire(stall, figures, monkeypatch):
    monkeypatch.setattr(ladder, "_PART_OF_A_ROUND", 1.5)
    ending = 'if score[1] > 12: end "Rich." won by players\n    end "Poor." won by nobody'
    game = stall(('end "Done." won by highest score', ending))
    found = figures("balance", game, "--players=1", "--seats=random", "--games=200")
    assert found["seats"] == [] and found["shape"]["half_time_leader_wins"] is None
    assert found["moves"][0]["card"] == "Crown"
    assert found["skill"][-1]["beats_random"] and any("Thought pays" in each for each in found["conclusions"])


@pytest.mark.parametrize(("wins", "chance", "differs"), [(0, 0.02, False), (0, 0.4, True), (4, 0.01, True)])
def test_rare_wins_are_judged_by_how_many_chance_would_bring(wins, chance, differs):
    games = [ladder.Played(game < wins, chance + game % 2 / 50, game < wins) for game in range(30)]
    assert (ladder.gain_over_chance(games).p_value < 0.05) == differs


def test_partners_have_one_share(stall, figures):
    game = stall(("players: 1 to 4\ndefault_players: 2", "players: 4\nteams: 2"), ("highest score", "(1, 3)"))
    found = figures("balance", game, "--seats=random", "--games=3")
    assert [(each["seats"], each["share"]["value"]) for each in found["seats"]] == [([1, 3], 1), ([2, 4], 0)]


def test_players_who_win_together_are_one_side(stall, figures):
    ending = 'if sum(score) > 17: end "Rich." won by players\n    end "Poor." won by nobody'
    change, arguments = ('end "Done." won by highest score', ending), ("--games=6", "--seed=1")
    found = figures("balance", stall(change), *arguments)
    as_a_team = figures(
        "balance", stall(change, ("default_players: 2", "default_players: 2\nteams: 1")), *arguments
    )
    assert found == as_a_team and found["seats"] == []


@pytest.mark.parametrize(
    ("ending", "score", "sides"),
    [
        ('end "Done." won by everyone', "", 1),
        ('end "Done." won by highest score', "score: count(bag[1])", 1),
        ('end "Done." won by highest score', "score: count(bag[seat])", 2),
        ('if deck is empty: end "Stuck." won by players', "", 2),
        ('if deck is empty: end "Stuck." won by players\n    end "Done." won by 1', "", 2),
        ('if deck is not empty: leave game\n    end "Stuck." won by players', "", 2),
        ('end "Done." won by players\nwhenever:\n  out: {when: deck is empty, do: leave game}', "", 2),
        ('end "Done." in a draw', "", 2),
    ],
)
def test_a_game_is_cooperative_only_if_no_end_can_part_the_players(stall, ending, score, sides):
    changes = [("      add card.points to score[player]\n", ""), ("bots:", f"{score}\nbots:")] * bool(score)
    assert len(sides_of(load(stall(('end "Done." won by highest score', ending), *changes)))) == sides


def test_the_lowest_score_leads_if_it_wins_by_a_rule_of_the_game(stall, figures):
    lowest = "highest score", "lowest(seat in players by score[seat])"
    game = stall(("    repeat 2:", "    add 50 to score[2]\n    repeat 2:"), lowest)
    shape = figures("balance", game, "--seats=random", "--games=4")["shape"]
    assert [shape[key]["value"] for key in ("half_time_leader_wins", "lead_changes")] == [1, 0]


def test_points_after_the_last_decision_can_change_the_lead(stall, figures):
    game = stall(
        ("    repeat 2:", "    add 50 to score[2]\n    repeat 2:"),
        ("    end ", "    add 99 to score[1]\n    end "),
    )
    shape = figures("balance", game, "--seats=random", "--games=4")["shape"]
    assert [shape[key]["value"] for key in ("half_time_leader_wins", "lead_changes")] == [0, 1]


def test_unlike_bots_say_nothing_of_the_seats(stall, figures):
    found = figures("balance", stall(), "--seats=greedy,random", "--games=3")
    assert [each["unfair"] for each in found["seats"][:2]] == [None, None]


def test_forced_moves_are_counted_and_weigh_nothing(stall, figures):
    found = figures("balance", stall(("top(deck, 3)", "top(deck, 1)")), "--seats=random", "--games=3")
    assert found["moves"] == [] and found["shape"]["no_choice"]["value"] == 1


def test_a_stall_comes_with_a_game_that_shows_it(die, figures):
    found = figures("balance", die(), "--set=stuck_on=3", "--max-decisions=9", "--seats=random", "--games=9")
    stalls, rules = found["shape"]["stalls"][0], load(die(), {"stuck_on": 3})
    assert stalls["rate"]["interval"][0] < 1 / 6 < stalls["rate"]["interval"][1]
    for words in map(shlex.split, stalls["commands"]):
        assert words[-2:] == ["--set", "stuck_on=3"]
        assert play_out(rules, ["random"] * 2, int(words[words.index("--seed") + 1]), 99).ending is None


def test_a_rule_that_fails_is_located(die, cardwright):
    result = cardwright("balance", die(), "--set=fails_on=4", "--seed=1", status=1)
    assert "die.yaml:" in result.stderr and "cardwright play" in result.stderr and not result.stdout


def test_the_usual_work_is_the_same_however_it_is_shared(figures, stall, monkeypatch):
    monkeypatch.undo()  # a new process would not hear of it
    monkeypatch.setattr("cardwright.playtest.balance.findings.USUAL_WORK", 10**9)
    one, three = (figures("balance", stall(), "--seats=random", f"--jobs={jobs}") for jobs in (1, 3))
    assert one == three == figures("balance", stall(), "--seats=random", f"--games={one['games']}")
    assert 5 < one["games"] < 500 and not one["partial"]


def test_ctrl_c_gives_the_findings_so_far(stall, cardwright, figures, monkeypatch):
    whole, play = figures("balance", stall(), "--seats=random", "--games=1"), study.Study.play

    def interrupted(self, games):
        if games.start > 1:
            raise KeyboardInterrupt
        return play(self, games)

    monkeypatch.setattr(study.Study, "play", interrupted)
    result = cardwright("balance", stall(), "--seats=random", "--seed=1", "--format=json", status=130)
    found = json.loads(result.stdout)
    assert found["partial"] and found["moves"] == whole["moves"] and "Stopped early" in found["cautions"][0]


def test_search_cannot_play_the_playouts(stall, cardwright):
    assert "too slow" in cardwright("balance", stall(), "--playouts-by=search", status=2).stderr


def test_every_output_has_the_moves_and_a_card_name_stays_text(stall, cardwright, tmp_path):
    game, page = stall(("Crown   9", "<b>$x$  9")), tmp_path / "page.html"
    arguments = ["balance", game, "--seats=random", "--playouts-by=greedy", "--games=30", "--seed=1"]
    text = cardwright(*arguments, "--report", page).stdout
    assert "if greedy plays on" in " ".join(text.split()) and max(map(len, text.splitlines())) <= 80
    rows = list(csv.DictReader(cardwright(*arguments, "--format=csv").stdout.splitlines()))
    assert float(rows[0]["advantage_low"]) > 0 and rows[-1]["card"] == "Thorn"

    tags, parser, html = [], HTMLParser(), page.read_text("utf-8")
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(html)
    charts = [b64decode(given["src"].split(",")[1]).decode() for tag, given in tags if tag == "img"]
    assert "b" not in dict(tags) and "&lt;b&gt;$x$" in charts[0] and "a fair share" in charts[1]
    assert html.index("Clearly stronger") < html.index("<img") < html.index("What the first seat scores")
