import pytest

from tests.dsl.reader.reading_tools import HEAD, fault, read

TABLE = (["card", "title", "♥"], ["A1", "Hanged Man", "3/5"], ["A2", "-", "010"])


def ruleset(table):
    block = "" if table.startswith("-") else "|"
    return f"{HEAD}tables:\n  t: {block}\n" + "".join(f"    {line}\n" for line in table.split("\n"))


@pytest.mark.parametrize(
    "table",
    [
        "card  title       ♥\nA1    Hanged Man  3/5\nA2    -           010",
        "card\ttitle\t♡\ufe0f\nA1\tHanged Man\t３/５\t\nA2\t-\t010\n\t\t",
        "card\u00a0\u00a0title  ♥\n----  ---  --\n\nA1  Hanged\u00a0Man  3/5  # a note\n# more\nA2  -  010",
        "| card | title | ♥ |\n| :--- | --- | -: |\n| A1 | Hanged Man | 3/5 |\n|A2|-|010|  # a note",
        "card | title | ♥\n-|-|-\nA1 | Hanged Man | 3/5\nA2 | - | 010",
        "- {card: A1, title: Hanged Man, ♥: 3/5}\n- {♥: 010, card: A2, title: '-'}",
        "- [card, title, ♥]\n- [A1, Hanged Man, 3/5]\n- [A2, '-', 010]",
    ],
)
def test_every_form_gives_the_same_table(table):
    assert read(ruleset(table))["tables"]["t"] == TABLE


def test_a_spreadsheets_truths_are_truths():
    assert read(ruleset("k\ta\tb\n1\tTRUE\tFalse"))["tables"]["t"][1] == ["1", "true", "false"]
    options = read(HEAD + "options: {a: {default: FALSE, unlimited: True}}")["options"]
    assert options == {"a": {"default": "false", "unlimited": "true"}}


def test_signs_can_be_cells():
    assert read(ruleset("#  b\n#1  a|b"))["tables"]["t"] == (["#", "b"], ["#1", "a|b"])
    assert read(ruleset("| # | b |\n| # 1 | a\\|b |"))["tables"]["t"] == (["#", "b"], ["# 1", "a|b"])


@pytest.mark.parametrize(
    ("table", "code", "line", "marked"),
    [
        ("a  b\n1  2\n3 4", "bad-table", 8, "3 4"),
        ("a  b\n1  2  3", "bad-table", 7, "3"),
        ("a\tb\n1\t2\t3", "bad-table", 7, "3"),
        ("a  b\n1  2\n1  3", "duplicate-key", 8, "1"),
        ("a  ♥  ♡\n1  2  3", "duplicate-key", 6, "♡"),
        ("| id | b |\n| 1 | 2 |\n| | 3 |", "bad-table", 8, ""),
        ("- {a: 1, b: 2}\n- {a: 2}", "bad-table", 7, "{a: 2}"),
        ("- {a: 1, b: 2}\n- {a: 2, c: 3}", "bad-table", 7, "c"),
    ],
)
def test_a_faulty_row_is_marked(table, code, line, marked):
    found = fault(ruleset(table))
    assert (found.code, found.span.line, found.span.written) == (code, line, marked)


@pytest.mark.parametrize("sign", ["", ">"])
def test_a_table_whose_lines_yaml_joined_is_refused(sign):
    assert '"|"' in fault(f"{HEAD}tables:\n  t: {sign}\n    a  b\n    1  2\n").hint
