"""A variant edits a sheet's rows and cells as it does any table's."""

import pytest

from cardwright.dsl.reader.yaml_writer import dump
from cardwright.dsl.variants.diff import differences
from tests.dsl.reader.reading_tools import write
from tests.dsl.reader.tables.sheet_tools import (
    assert_reads_back,
    checked,
    column,
    finding,
    game,
    pasted,
    sound,
    with_sheet,
)

SHEET = 'Qty,Name,Food Cost,Tags\n1,Red Fox,3,"a, b"\n1,Tower #2,4,\n'


def variant(folder, text, sheet=SHEET, table="{file: cards.csv, lists: tags}"):
    with_sheet(folder, sheet, table=table)
    return write(folder / "variant.yaml", f"extends: game.yaml\n{text}\n")


@pytest.mark.parametrize(
    ("text", "name", "cells"),
    [
        ("tables: {kinds: {Red Fox: {food_cost: 9}}}", "food_cost", [9, 4]),
        ("tables: {kinds: {Tower2: {Food Cost: 9}}}", "food_cost", [3, 9]),
        ("tables: {kinds: {food_cost: {Red_Fox: ''}}}", "food_cost", [None, 4]),
        ("tables: {kinds: {Tower2: {tags: [c, d]}}}", "tags", [("a", "b"), ("c", "d")]),
        ("tables: {kinds: {lists: [tags, qty]}}", "qty", [(1,), (1,)]),
        ("remove: {tables: {kinds: Red_Fox}}", "id", ["Tower2"]),
        ("cards: {main: {without: [Red Fox]}}", "id", ["Tower2"]),
        ("add: {tables: {kinds: {Old Owl: {qty: 1, food_cost: 2}}}}", "id", ["Red_Fox", "Tower2", "Old_Owl"]),
        ("add: {tables: {kinds: {Qty: {qty: 1, food_cost: 2}}}}", "id", ["Red_Fox", "Tower2", "Qty"]),
        ("add: {tables: {kinds: [[name, qty, food_cost], [Qty, 1, 2]]}}", "id", ["Red_Fox", "Tower2", "Qty"]),
        ("add: {tables: {kinds: [[Food Cost, Name, Qty], [7, Owl, 1]]}}", "food_cost", [3, 4, 7]),
    ],
)
def test_an_edit_reaches_the_cards(tmp_path, text, name, cells):
    ruleset = sound(variant(tmp_path, text))
    assert column(ruleset, name) == cells
    assert_reads_back(ruleset)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("add: {tables: {kinds: {Owl: {qty: 1, tags: a}}}}", "Owl"),
        ("tables: {kinds: {Red_Fox: {qty: [1, 2]}}}", "[1, 2]"),
        ("tables: {kinds: {Red_Fox: {tags: ['a, b']}}}", "['a, b']"),
        ("tables: {kinds: {qty: {Red_Fox: 1, Red Fox: 2}}}", "Red Fox"),
        ("tables: {kinds: {lists: tag}}", "tag"),
        ("add: {tables: {kinds: {Food Cost: {Red_Fox: 1}}}}", "Food Cost"),
    ],
)
def test_a_faulty_edit_is_marked(tmp_path, text, marked):
    assert finding(variant(tmp_path, text)).span.written == marked


@pytest.mark.parametrize("added", ["[[tier, cost], [1, 7]]", "more.csv"])
def test_rows_added_to_numbered_ones_are_numbered_on(tmp_path, added):
    write(tmp_path / "more.csv", "Tier,Cost\n1,7")
    path = variant(tmp_path, f"add: {{tables: {{kinds: {added}}}}}", "Tier,Cost\n1,3\n1,3", "cards.csv")
    assert [(card.id, card.columns["cost"]) for card in sound(path).cards] == [("1", 3), ("2", 3), ("3", 7)]


def test_columns_called_file_and_lists_can_still_be_edited(tmp_path):
    write(tmp_path / "game.yaml", game(pasted("id  file  lists  rows\nA  a  b  c")))
    text = "extends: game.yaml\ntables: {kinds: {file: {A: x.csv}, lists: [y], rows: z}}"
    (card,) = sound(write(tmp_path / "variant.yaml", text)).cards
    assert [card.columns[name] for name in ("file", "lists", "rows")] == ["x.csv", "y", "z"]


def test_a_written_table_may_still_gain_a_column_under_anothers_tidy_name(tmp_path):
    write(tmp_path / "game.yaml", game(pasted("id  Cost\nA  1")))
    text = "extends: game.yaml\nadd: {tables: {kinds: {cost: {A: 2}}}}\ncards: {main: {copies: cost}}"
    assert column(sound(write(tmp_path / "variant.yaml", text)), "Cost") == [1, 1]


def test_a_column_that_was_read_whole_stays_whole_in_the_merged_text(tmp_path):
    ruleset, (warning,) = checked(variant(tmp_path, "tables:\n  kinds: " + pasted("name;cost\nRed Ant;1")))
    assert "one column" in warning.message
    assert_reads_back(ruleset)


def test_diff_and_show_name_the_one_cell(tmp_path):
    new = sound(variant(tmp_path, "tables: {kinds: {Red_Fox: {food_cost: 9}, lists: [tags, qty]}}")).document
    found = differences(sound(tmp_path / "game.yaml").document, new)
    assert [(each.where[2:], each.old, each.new) for each in found] == [
        (("qty",), ["single values"], ["lists"]),
        (("Red Fox", "food_cost"), ["3"], ["9"]),
    ]
    assert (
        dump(new, "tables.kinds.Red Fox.food_cost") == "tables:\n  kinds:\n    Red Fox:\n      food_cost: 9\n"
    )
