"""A game with one of most things, in which the tests move about."""

from tests.editor.client import CURSOR

GAME = """\
name: Duel 🂡
players: 2
options:
  pace: {about: How fast it goes., choices: [slow, fast], default: slow}
tables:
  kinds: |
    kind  power  colour
    imp   1      red
    ogre  3      green
    elf   2      green
cards:
  troops: {each: kinds, start_in: stock}
zones:
  stock: {about: The cards to come., seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
state:
  turns: number
terms:
  beats(card, least): card.power > least
actions:
  show_off:
    about: Show a strong card.
    pick:
      troop: hand[player]
    say: "🂡🂡 {player} shows {troop} after {turns} turns."
    do: |
      troop ⇒ stock
      if beats(troop, 1) and pace = slow: add 1 to score[player]
steps:
  game: |
    deal 1 from stock to hand
    for seat in players: turn_of(seat)
    end "Done." won by highest score
  turn_of(seat): |
    let gain be 1
    add gain to turns
    seat chooses show_off
examples:
  an ogre scores:
    during: turn_of(1)
    given: {"hand[1]": ogre, turns: 0}
    after: [show_off ogre]
    expect: turns = 1 and ogre in stock
"""


def at(piece, text=GAME):
    """The game with the cursor where the piece has it."""
    return changed(piece.replace(CURSOR, ""), piece, text)


def changed(old, new, text=GAME):
    assert old in text
    return text.replace(old, new, 1)
