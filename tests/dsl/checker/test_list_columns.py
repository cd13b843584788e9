"""A column that the ruleset declares to hold lists."""

import pytest

from cardwright.interpreter import load
from tests.dsl.reader.tables.sheet_tools import assert_reads_back, column, finding, game, sound, with_sheet

SHEET = 'Name,Tags,Rolls\nFox,"hunter, night owl","1,2"\nOwl,night owl; bird,6\nElk,,-\n'
TABLE = "{file: cards.csv, lists: [tags, Rolls]}"


def test_a_cell_is_a_tuple_typed_as_a_list(tmp_path):
    ruleset = sound(with_sheet(tmp_path, SHEET, table=TABLE))
    assert column(ruleset, "tags") == [("hunter", "night owl"), ("night owl", "bird"), ()]
    assert column(ruleset, "rolls") == [(1, 2), (6,), ()]
    assert str(ruleset.tables["kinds"].types["rolls"]) == "a list of numbers"
    assert_reads_back(ruleset)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ('count(card in deck where "night owl" in card.tags)', 2),
        ("count(card in deck where hunter in card.tags and 2 in card.rolls)", 1),
        ("count(card in deck where card.tags is empty)", 1),
        ("sum(Fox.rolls) + first(kinds[Owl].rolls)", 9),
        ("count(Fox.tags + Owl.tags - (bird,))", 3),
        ("(if Fox.rolls = (1, 2) then 5 else 0)", 5),
    ],
)
def test_rules_use_it_as_any_list(tmp_path, expression, value):
    rules = load(with_sheet(tmp_path, SHEET, table=TABLE, steps=f"add {expression} to score[1]"))
    assert list(rules.start(seed=1).scores) == [value]


def test_only_keeps_the_cards_that_have_an_item(tmp_path):
    path = with_sheet(tmp_path, SHEET, table=TABLE, group="only: {tags: [bird, hunter]}")
    assert column(sound(path), "id") == ["Fox", "Owl"]


def test_a_list_in_brackets_declares_its_column():
    ruleset = sound(game("[{id: Fox, tags: [a, b]}, {id: Owl, tags: c}, {id: Elk, tags: []}]"))
    assert column(ruleset, "tags") == [("a", "b"), ("c",), ()]
    assert_reads_back(ruleset)


def test_cards_without_the_column_have_an_empty_list():
    text = game("[{id: Fox, tags: [a]}]\n  others: [{other: Owl}]", "\n  more: {each: others}")
    assert column(sound(text), "tags") == [("a",), ()]


def test_a_word_that_no_list_holds_is_a_mistake(tmp_path):
    found = finding(with_sheet(tmp_path, SHEET, table=TABLE, steps='if "huntr" in Fox.tags: shuffle deck'))
    assert str(found.hint) == 'did you mean "hunter"?'


def test_a_slip_in_a_list_is_marked(tmp_path):
    content = 'Name,Tags\nFox,"hunter, night"\nOwl,night\nBat,"small, nigth"'
    assert (
        finding(with_sheet(tmp_path, content, table="{file: cards.csv, lists: tags}")).span.written == "nigth"
    )


def test_an_undeclared_column_is_told_how(tmp_path):
    found = finding(with_sheet(tmp_path, "Name,Tags\nFox,a b", steps='if "a" in Fox.tags: shuffle deck'))
    assert '"lists: COLUMN"' in found.hint
