"""A game whose odds can be worked out by hand, and ways to run the commands on it."""

import json

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main

DIE = """\
name: Die
players: 1 to 4
default_players: 2
options:
  needed: {default: 5}
  stuck_on: {default: 0}
  fails_on: {default: 0}
tables:
  faces: |
    face  value
    one   1
    two   2
    three  3
    four  4
    five  5
    six   6
cards:
  sides: {each: faces}
zones:
  deck: {seen_by: nobody}
state:
  rolled: number
actions:
  nod: {about: "Go on."}
  wave:
    pick:
      times: 1 to 3
  never:
    requires:
      no_way: {rule: rolled > 6, say: "No."}
whenever:
  big:
    when: rolled = 6
    do: say "A six."
steps:
  game: |
    shuffle deck
    set rolled to top(deck).value
    repeat rolled: first(players) chooses nod or wave or never
    while rolled = stuck_on: first(players) chooses nod
    set score[first(players)] to rolled / 3 + 0 / (rolled - fails_on)
    if rolled >= needed: end "A {rolled} is enough." won by first(players)
    if rolled = 1: end "A one." won by nobody
    if rolled = 2: end "A two." won by players
    end "Too low." won by last(players)
measures:
  high: {value: rolled >= 4}
  roll: {about: "The roll, by parity", value: rolled, by: rolled mod 2}
"""


@pytest.fixture
def die(tmp_path):
    """Writes the game, with each (old, new) replaced, and gives its path."""

    def write(*changes, name="die.yaml"):
        text = DIE
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def cardwright():
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def figures(cardwright):
    return lambda *arguments: json.loads(cardwright(*arguments, "--seed=1", "--format=json").stdout)
