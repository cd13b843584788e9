"""A value for each card is refused before play only if no card could take it."""

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text

GAME = """name: Marks
players: 1
tables: {kinds: [{name: Crown, stock: CROWNS}, {name: Penny, stock: 3}]}
cards: {money: {each: kinds, copies: stock, alike: true}}
zones: {deck: {seen_by: everyone}}
state: {mark: {type: number, one_per: card}}
steps: {game: "LINE"}
"""


@pytest.mark.parametrize(
    ("crowns", "line", "marked"),
    [
        ("2", "set mark[top(deck)] to 1", ["mark[top(deck)]"]),
        ("2", "for card in deck: add 1 to mark[card]", ["mark[card]"]),
        ("2", "reset mark", []),
        ("1", "set mark[Crown] to 1", []),
    ],
)
def test_it_is_an_error_where_all_cards_are_alike(crowns, line, marked):
    read_ruleset_text(GAME.replace("CROWNS", crowns).replace("LINE", line), "game.yaml", report := Report())
    assert [error.span.written for error in report.errors] == marked
