"""A ruleset's bot knows just as much of `played_from` in native code as in the reference."""

import pytest

from cardwright.interpreter.native.runtime import cards
from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree

MOVES = [
    "card => zone",
    "card => zone face up",
    "card => zone at the bottom",
    "(card, other) => zone",
    "card.zone => zone",
    "deal min(2, count(card.zone)) from card.zone to (zone,)",
    "swap card with other",
    "turn zone over",
    "sort each in zone by each.ace_low",
    "show card to player",
    "show zone",
    "hide zone",
    "if turn mod 5 = 0:\n        shuffle zone",
]
BRANCHES = "".join(f"    if way = {way}:\n      {move}\n" for way, move in enumerate(MOVES))
NOSY = f"""
name: Nosy
players: 3
tables: {{ranks: "ace_low\\n1\\n2\\n3\\n4\\n5\\n6\\n7\\n8"}}
cards: {{little: {{each: ranks, id: "C{{ace_low}}"}}}}
zones:
  deck: {{seen_by: nobody}}
  pile: {{seen_by: everyone}}
  hand: {{one_per: player, seen_by: owner}}
  heap: {{one_per: player, seen_by: nobody}}
state: {{turn: number, way: number, card: card or none, other: card or none, place: number, calls: number}}
actions:
  call: {{pick: {{guess: 0 to 6}}, do: set calls to (calls * 7 + guess) mod 1000003}}
terms:
  zone: item((deck, pile, hand[1], hand[2], hand[3], heap[1], heap[2]), place)
  origins: sum(it.ace_low * it.played_from for it in all cards where it.played_from != none)
steps:
  game: |
    repeat 150:
      for seat in players: handle(seat)
      for seat in players: seat chooses call
  handle(player): |
    add 1 to turn
    roll way from 0 to {len(MOVES) - 1}
    roll card from all cards
    roll other from all cards
    roll place from 1 to 7
{BRANCHES}
bots:
  nosy: {{prefer: {{call: "-distance(guess, origins mod 7)"}}}}
"""


def play():
    rules = load_text(NOSY, "nosy")
    for game in range(3):
        assert assert_back_ends_agree(rules, game, 1000, "nosy")


def test_both_back_ends_know_the_same_origins():
    play()


def test_a_slip_in_what_is_known_would_show(monkeypatch):
    monkeypatch.setattr(cards, "note_mixing", cards.note_leaving)
    with pytest.raises(AssertionError):
        play()
