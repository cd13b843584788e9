"""What the tests of the prompt share."""

import json
import os
import re
import sys
from pathlib import Path

import pexpect
from click.testing import CliRunner

from cardwright.cli.main import main

COMMAND = [sys.executable, "-c", "from cardwright.cli.main import main; main()"]

TINY = """
name: Tiny
players: 2
uses: standard-deck
options:
  size: {default: 3}
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  middle: {seen_by: everyone}
state:
  secret: {type: number, one_per: player, seen_by: owner, start: 41}
actions:
  play:
    pick:
      card: hand[player]
    if_able:
      follow:
        when: middle is not empty
        rule: card.suit = top(middle).suit
        say: "Keep to the suit: {allowed}."
    say: "{player} plays the {card}."
    do: |
      card => middle
      add card.ace_high to score[player]
steps:
  game: |
    shuffle deck
    deal size from deck to hand
    repeat size:
      for seat in players: seat chooses play
    end "The hands are empty." won by highest score
rulebook:
  goal: "Play high cards."
  deal: "Deal {size} each."
examples:
  a forced heart:
    given: {"hand[1]": 2H 3C, "hand[2]": 4H 5C}
    during: |
      for seat in (2, 1, 2, 1): seat chooses play
    after: [play 4H]
"""

DEAL = ["--stack", "KS 2S QH 3H QD 9C"]
"""Seat 1 gets KS, QH and QD, and seat 2 gets 2S, 3H and 9C."""


def tiny(*replacements, file="tiny.yaml"):
    text = TINY
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    Path(file).write_text(text, encoding="utf-8")
    return file


def solo(actions, game, more=""):
    """A game for one, who holds the clubs from 2 to 9."""
    Path("solo.yaml").write_text(
        f"name: Solo\nplayers: 1\nuses: standard-deck\n{more}\n"
        "cards: {standard: {only: {suit: [clubs], rank: [2, 3, 4, 5, 6, 7, 8, 9]}, start_in: hand}}\n"
        "zones: {hand: {seen_by: everyone}, away: {seen_by: everyone}}\n"
        f"actions:\n{actions}\nsteps:\n  game: '{game}'\n",
        encoding="utf-8",
    )
    return "solo.yaml"


def run(*arguments, typed=(), status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input="".join(f"{line}\n" for line in typed))
    assert result.exit_code == status, result.output
    return result.output


def play_tiny(*typed, extra=(), seats="human,random", file=None):
    return run("play", file or tiny(), "--seed", 1, *DEAL, "--seats", seats, *extra, typed=typed)


def answers(output):
    """What was written after each line that was typed."""
    return [
        part.partition("\n")[2] for part in re.split(r"^(?:Seat \d.*)?> ?", output, flags=re.MULTILINE)[1:]
    ]


def flowing(text):
    return " ".join(text.split())


def saved(file):
    return json.loads(Path(file).read_text(encoding="utf-8"))


def autosaves():
    return sorted(Path("data").rglob("*.json"), key=lambda file: file.stat().st_mtime_ns)


def actions_played():
    return saved(autosaves()[-1])["actions"]


def terminal(*arguments, **environment):
    return pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *map(str, arguments)],
        env=os.environ | {"TERM": "xterm"} | environment,
        encoding="utf-8",
        dimensions=(40, 100),
        timeout=60,
    )
