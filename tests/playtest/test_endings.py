"""What a simulation makes of a drawn solitaire, and of measures that go through a list."""

import json

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.interpreter import load
from tests.interpreter.back_ends import assert_back_ends_agree

GAME = """
name: Three doors
players: 1 to 3
tables:
  doors: |
    door   worth
    win    1
    tie    2
    lose   4
state: {opened: doors}
actions:
  open:
    pick: {door: doors}
    do: set opened to door
steps:
  game: |
    first(players) chooses open
    if opened = tie: end "Level." in a draw
    if opened = lose: end "Lost." won by nobody
    end "Won." won by last(players)
measures:
  taken: {for: door in doors where door.worth > 1, value: opened = door}
  won: {for: seat in players, value: seat in winners}
  victors: {value: count(winners), by: opened}
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "doors.yaml").write_text(GAME, encoding="utf-8")
    return tmp_path / "doors.yaml"


def simulated(game, *arguments):
    result = CliRunner().invoke(main, ["simulate", str(game), "--games", "60", "--seed", "1", *arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("players", "door", "winners", "drawn"),
    [(1, "win", (1,), False), (1, "tie", (), True), (1, "lose", (), False), (2, "tie", (), True)],
)
def test_a_draw_is_neither_won_nor_lost(game, players, door, winners, drawn):
    played = load(game, players=players).start(0)
    assert not played.drawn
    played.apply(f"open {door}")
    assert (played.winners, played.drawn) == (winners, drawn)
    assert tuple(played.events()[-1]["winners"]) == winners


@pytest.mark.parametrize("players", [1, 3])
def test_the_back_ends_agree(game, players):
    rules = load(game, players=players)
    assert all(assert_back_ends_agree(rules, number, 5) for number in range(8))


def test_a_solitaire_counts_its_draws_apart_from_its_losses(game):
    figures = json.loads(simulated(game, "--format", "json"))
    assert 0 < figures["draws"]["value"] == figures["endings"]["Level."]["value"]
    assert figures["shared_wins"] is None
    victors = figures["measures"]["victors"]["by"]
    assert {door: each["value"] for door, each in victors.items()} == {"win": 1, "tie": 0, "lose": 0}


def test_a_measure_is_taken_for_each_item_that_passes(game):
    figures = json.loads(simulated(game, "--format", "json", "--players", "2"))
    measures = {name: each["value"] for name, each in figures["measures"].items()}
    won, tied, lost = (figures["endings"][ending]["value"] for ending in ("Won.", "Level.", "Lost."))
    assert measures == {"taken[tie]": tied, "taken[lose]": lost, "won[1]": 0, "won[2]": won, "victors": won}


def test_the_items_of_a_measure_share_a_heading(game):
    lines = simulated(game).splitlines()
    assert [line.split()[0] for line in lines[lines.index("taken") :][:4]] == [
        *("taken", "taken[tie]", "taken[lose]", "won")
    ]
