"""What lowering writes out in place, or remembers, must play alike in both back ends."""

import pytest

from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree

HEAD = """
name: Shortcuts
players: 2
uses: [standard-deck]
cards:
  standard: {start_in: stock}
zones:
  stock: {seen_by: nobody}
  pile: {seen_by: everyone}
state:
  log: list of number
  held: card or none
"""

RULESETS = {
    "a step that offers the same actions again, inside one of them": """
actions:
  outer:
    requires:
      once: {rule: count(log) mod 2 = 0, say: "Not now."}
    do: |
      add 1 to log
      ask
  inner: {do: add 2 to log}
  other: {do: add 3 to log}
steps:
  ask: 2 chooses inner or other
  game: |
    for round in 1 to 20: 1 chooses outer or inner
""",
    "a costly argument, in a statement and in what a loop goes through": """
terms:
  weight(card): if card.suit = spades and card in pile then 3 else if card in pile then 2 else 1
actions:
  turn: {do: top(stock) ⇒ pile}
  look: {do: "add weight(top(stock)) to log"}
steps:
  game: |
    shuffle stock
    for round in 1 to 20:
      1 chooses turn or look
      add weight(top(stock)) + sum(n for n in 1 to weight(top(stock))) to log
""",
    "a table of two keys that are both none at times": """
terms:
  likeness(a, b): >
    if a = none or b = none then 0 else if a.suit = b.suit then 1 else if a.rank = b.rank then 2 else 3
actions:
  take: {do: set held to top(stock)}
  drop: {do: set held to none}
steps:
  game: |
    for round in 1 to 30:
      shuffle stock
      let before be held
      1 chooses take or drop
      add likeness(before, held) to log
""",
}


@pytest.mark.parametrize("name", RULESETS)
def test_the_back_ends_agree(name):
    rules = load_text(HEAD + RULESETS[name], "shortcuts")
    for seed in range(5):
        assert_back_ends_agree(rules, seed, 200)
