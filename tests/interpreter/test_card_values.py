"""A variable with a value per card must not give a hidden card away."""

from cardwright.interpreter import load

RULESET = """
name: Marks
players: 2
uses: standard-deck
zones:
  deck: {seen_by: nobody}
  hand: {one_per: player, seen_by: owner}
  table: {seen_by: everyone}
state:
  mark: {type: number, one_per: card}
actions:
  play:
    pick:
      card: hand[player]
    do: card ⇒ table
steps:
  game: |
    QS ⇒ hand[1]
    set mark[QS] to 4
    1 chooses play
"""


def marks(game, seat):
    seen = {name: value for name, value in game.view(seat)["state"].items() if name.startswith("mark")}
    told = [event["values"] for event in game.events(seat) if event["type"] == "state"]
    return seen, told


def test_it_is_seen_and_told_only_with_its_card(tmp_path):
    (tmp_path / "marks.yaml").write_text(RULESET, encoding="utf-8")
    game = load(tmp_path / "marks.yaml").start(seed=1)
    known = {"mark[QS]": 4}, [{"mark[QS]": 4}]
    assert marks(game, 1) == known
    assert marks(game, 2) == ({}, [])
    game.apply("play QS")
    assert marks(game, 1) == marks(game, 2) == known
