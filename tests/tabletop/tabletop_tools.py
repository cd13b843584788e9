"""Small games, and a view of the tabletop that has no terminal."""

from pathlib import Path

from cardwright.interpreter import load
from cardwright.tabletop.host import Host
from cardwright.tabletop.moves.menus import Menu
from cardwright.tabletop.openings import new_match
from cardwright.tabletop.replies import Display, Line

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

STACK = "KS 2S QH 3H QD 9C"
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


def words(reply):
    lines = []
    for part in reply:
        match part:
            case Line(text):
                lines.append(text)
            case Display(table, secrets):
                lines += table + secrets
            case Menu():
                labels = (entry.label + f" [{entry.note}]" * bool(entry.note) for entry in part.entries)
                numbered = [f" {number}) {label}" for number, label in enumerate(labels, 1)]
                lines += filter(None, [part.question, *numbered, part.rest])
    return "".join(f"{line}\n" for line in lines)


class Sitting:
    """`said` has the answer to each line, with the bots' moves after it."""

    def __init__(self, match, is_open=False):
        self.host, self.replies = Host(match, is_open, load, explains_the_end=False), []
        self.opening = self._with_bots(self.host.begin())

    def _with_bots(self, reply):
        while self.host.turn and self.host.turn.kind == "bot":
            reply += self.host.advance()
        return reply

    def type(self, *lines):
        for line in lines:
            if self.host.turn:
                self.replies.append(self._with_bots(self.host.enter(self.host.turn.seat, line)))
        return self

    @property
    def said(self):
        return [words(reply) for reply in self.replies]

    @property
    def all_said(self):
        return words(self.opening) + "".join(self.said)

    @property
    def played(self):
        return list(self.host.match.record.actions)


def sit(game, typed=(), seats=None, seed=1, stack="", example=None, is_open=False, **options):
    match = new_match(load(game, options), game, seed, seats, [stack] if stack else [], example)
    return Sitting(match, is_open).type(*typed)


def sit_at_tiny(*typed, seats="human,random", file=None, **more):
    return sit(file or tiny(), typed, seats, stack=STACK, **more)
