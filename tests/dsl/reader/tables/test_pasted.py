"""A pasted table that is sound as it is written keeps that reading. Any other is read as a sheet."""

import pytest

from tests.dsl.reader.tables.sheet_tools import (
    assert_reads_back,
    checked,
    column,
    finding,
    game,
    pasted,
    sound,
)


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("id,cost\nAnt,1\nBee,2", [1, 2]),
        ("name;cost\nRed Ant;1,0\nBee;2", [1, 2]),
        ("name,text,cost\nAnt,Dig.  Carry.,1\nBee,,2", [1, 2]),
        ("id\tsize\tcost\nAnt\t\t1\nBee\t3\t", [1, None]),
        ("# insects\nid\tsize\tcost\nAnt\t\t1  # small\n# Fly\t1\t1\nBee\t3\t2", [1, 2]),
        ("# Card\tsize\tcost\nAnt\t\t1\nBee\t3\t2", [1, 2]),
        ('id\ttext\tcost\nAnt\t"Dig.\n“Carry.”"\t1\nBee\tHum.\t2', [1, 2]),
        ('"id"\t"cost"\n"Ant"\t"1"\n"Bee"\t"2"', [1, 2]),
        ("Insects\nid\tCost\nAnt\t1\nBee\t2", [1, 2]),
        ("Insects\nid  cost\nAnt  1\nBee  2", [1, 2]),
        ("| id | cost |\n|--|--|\n| Ant | |\n| Bee | 2 |", [None, 2]),
        ("name\tcost\nRed Ant\t1\nQueen's Bee\t2", [1, 2]),
        ("tier\tcost\n1\t1\n1\t2\n1\t2", [1, 2, 2]),
    ],
)
def test_a_table_from_a_spreadsheet_is_read(text, costs):
    ruleset = sound(game(pasted(text)))
    assert column(ruleset, "cost") == costs
    assert_reads_back(ruleset)


@pytest.mark.parametrize(
    ("text", "marked", "kept", "cured"),
    [
        ("id\ttext\tcost\tgain\nAnt\tDig.  Carry.\t\t2", "Ant\tDig.  Carry.\t\t2", ["Ant"], ["Ant"]),
        ("# Card\tcost\nAnt\t1\nBee\t2", "# Card\tcost", ["Bee"], ["Ant", "Bee"]),
        ("name;cost\nAnt;1\nBee;2", "name;cost", ["Ant;1", "Bee;2"], ["Ant", "Bee"]),
    ],
)
def test_a_plain_misreading_is_kept_with_a_warning(text, marked, kept, cured):
    ruleset, (found,) = checked(game(pasted(text)))
    assert (found.severity, found.span.written, column(ruleset, "id")) == ("warning", marked, kept)
    as_sheet = "\n    rows: " + pasted(text).replace("\n", "\n  ")
    assert column(sound(game(as_sheet)), "id") == cured


@pytest.mark.parametrize("text", ["id cost\nAnt 1\nBee 2", "id|cost\nAnt|1\nRed Bee|2\nFly|3"])
def test_cells_that_are_not_parted_never_become_names(text):
    assert finding(game(pasted(text))).message == "this is read as one column"
    assert column(sound(game(pasted("Card Name\nRed Ant\nOld Bee"))), "id") == ["Red_Ant", "Old_Bee"]


def test_a_files_name_under_a_bar_gets_a_warning():
    assert 'take out the "|"' in finding(game(pasted("cards.csv"))).hint


def test_a_sound_table_keeps_its_headings_and_ids_and_gains_tidy_names():
    text = "Kind\tFood Cost\tHow-many\nR&D\t\t3\t2\nAnt\t1\t\t1"
    group = "copies: how_many\n    only: {food_cost: 3}"
    steps = 'say "{top(deck).food_cost} {kinds[Ant].food_cost}"\nadd top(deck)["Food Cost"] to score[1]'
    ruleset = sound(game(pasted(text), group, steps))
    assert ruleset.cards[1].columns == {
        "Kind": "R&D",
        "Food Cost": 3,
        "How-many": 2,
        "id": "R&D_2",
        "name": "R&D",
    }


def test_a_repeated_key_that_may_be_a_slip_is_refused():
    found = finding(game(pasted("animal\tcost\nAnt\t1\nBee\t1\nAnt\t2")))
    assert (found.code, found.span.line) == ("duplicate-key", 8)


@pytest.mark.parametrize(
    ("cells", "marked"), [("N/A 2.5 7", "N/A"), ("1,0 2,5 7,0", "1,0"), ("1 2 3 4,5 5,5", "4,5")]
)
def test_a_column_that_is_nearly_numbers_has_one_error_at_its_cell(cells, marked):
    text = "id\tcost\n" + "\n".join(f"c{n}\t{cell}" for n, cell in enumerate(cells.split()))
    steps = "add top(deck).cost to score[1]\nadd sum(card.cost for card in deck) to score[1]"
    assert finding(game(pasted(text), steps=steps)).span.written == marked
