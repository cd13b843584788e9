"""A game with very many events keeps them in little room, and stops at a stated limit."""

import tracemalloc

import pytest

from cardwright.interpreter import RulesetError, load
from cardwright.interpreter.rules import load_text
from cardwright.interpreter.view import log

BUSY = """
name: Busy
players: 1
uses: standard-deck
zones:
  deck: {{seen_by: nobody}}
  heap: {{seen_by: nobody}}
state:
  turns: number
actions:
  stir:
    do: |
      add 1 to turns
      repeat 20: {work}
steps:
  game: |
    repeat: first(players) chooses stir
"""
WORK = ["deck => heap, heap => deck", 'say "{{deck}}"', 'say "{{n + turns for n in 1 to 100}}"']


def stirred(work, times):
    game = load_text(BUSY.format(work=work.format()), "busy.yaml").start(0)
    for _ in range(times):
        game.apply("stir")
    return game


@pytest.mark.parametrize("name", ["youscout", "goofspiel", "yin-yang"])
def test_packed_events_read_as_loose_ones(name, monkeypatch):
    def events():
        game = rules.start(3)
        for _ in range(12):
            if not game.over:
                game.clone().apply(game.legal()[0])
                game.apply(game.legal()[-1])
        return [
            game.events(seat, since) for seat in (None, 1, rules.players) for since in (0, 30, -3)
        ], game.reason

    rules = load(name)
    loose = events()
    monkeypatch.setattr(log, "_MOST_LOOSE", 1)
    assert events() == loose


@pytest.mark.parametrize("work", WORK)
def test_packed_events_take_a_small_part_of_the_room(work, monkeypatch):
    def growth():
        game = stirred(work, 1)
        tracemalloc.start()
        try:
            for _ in range(12):
                game.apply("stir")
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    loose = growth()
    monkeypatch.setattr(log, "_MOST_LOOSE", 2000)
    assert growth() < loose / 4


@pytest.mark.parametrize(("limit", "work"), [("MAX_EVENT_SIZE", WORK[0]), ("MAX_EVENT_BYTES", WORK[2])])
def test_the_limits_count_over_all_decisions_and_name_the_line(limit, work, monkeypatch):
    monkeypatch.setattr(log, "_MOST_LOOSE", 2000)
    monkeypatch.setattr(log, limit, 20_000)
    stirred(work, 3)
    with pytest.raises(RulesetError, match=r"(?s)error\[limit\]: this game has more events.*busy.yaml:1\d"):
        stirred(work, 100)
