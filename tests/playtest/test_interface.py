import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.interpreter import RulesetError, SetupError, load
from cardwright.interpreter.engine import Position
from cardwright.playtest import Bot, simulate
from cardwright.playtest.bots.seats import play_out
from tests.playtest.bots.bot_tools import written


def test_importing_the_package_imports_nothing_else_of_ours():
    code = "import sys, cardwright.playtest; print([m for m in sys.modules if m.startswith('cardwright.')])"
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['cardwright.playtest']"
    )


@pytest.mark.parametrize("seats", ["random", "search:8,uniform"])
def test_simulate_gives_what_the_command_prints(seats):
    arguments = f"simulate kuhn-poker --games 40 --seed 3 --seats {seats} --format json".split()
    printed = json.loads(CliRunner().invoke(main, arguments).stdout)
    assert simulate(load("kuhn-poker"), games=40, seats=seats, seed=3) == printed
    assert simulate(load("kuhn-poker"), games=40, seats=seats.split(","), seed=3, jobs=2) == printed
    assert ("search" in printed) == ("search" in seats)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "at least 1"),
        ({"games": "9"}, "whole number, not str"),
        ({"jobs": 0}, "from 1 to 256"),
        ({"seed": 1.5}, "whole number, not float"),
        ({"seats": "human"}, "only bots"),
    ],
)
def test_simulate_refuses_bad_arguments(arguments, message):
    with pytest.raises(SetupError, match=message):
        simulate(load("kuhn-poker"), **arguments)


def test_simulate_raises_the_failure_of_a_rule():
    text = "name: T\nplayers: 1\nuses: standard-deck\nzones:\n  deck: {seen_by: nobody}\n"
    with pytest.raises(RulesetError, match="deals 99 cards"):
        simulate(written(f"{text}steps:\n  game: deal 99 from deck to deck\n"), games=2)


def test_bots_play_the_game_that_simulation_does():
    rules, kinds = load("leduc-poker"), ["search:30", "uniform"]
    bots = [Bot(kind, seed=5) for kind in kinds]
    game = rules.start(5)
    while not game.over:
        game.apply(bots[game.actor - 1].choose(game))
    assert Position(game).outcome() == play_out(rules, kinds, 5, 99)
    with pytest.raises(ValueError, match="the game is over"):
        bots[0].choose(game)


def test_a_bot_of_no_kind_is_refused():
    with pytest.raises(SetupError, match='did you mean "search"'):
        Bot("serch").choose(load("kuhn-poker").start(1))
    with pytest.raises(SetupError, match="one kind"):
        Bot("random,random")
