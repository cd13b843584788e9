"""What the tests of sheets share."""

from textwrap import indent

from cardwright.dsl.base.diagnostics import Report, RulesetError
from cardwright.dsl.loading import read_ruleset, read_ruleset_text
from cardwright.dsl.reader.yaml_writer import dump
from tests.dsl.reader.reading_tools import values


def game(table="cards.csv", group="", steps="shuffle deck"):
    return (
        f"name: Test\nplayers: 1\ntables:\n  kinds: {table}\ncards:\n  main:\n    each: kinds\n    {group}\n"
        f"zones: {{deck: {{seen_by: everyone}}}}\nsteps:\n  game: |\n{indent(steps, '    ')}\n"
    )


def pasted(text):
    return "|\n" + indent(text, "    ")


def checked(ruleset):
    """The ruleset, if it is sound, and the diagnostics, for text or for a path."""
    report = Report()
    is_text = isinstance(ruleset, str)
    result = read_ruleset_text(ruleset, "test.yaml", report) if is_text else read_ruleset(ruleset, report)
    return result, report.diagnostics


def with_sheet(folder, content, **parts):
    (folder / "cards.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    (folder / "game.yaml").write_text(game(**parts), encoding="utf-8")
    return folder / "game.yaml"


def sound(ruleset):
    result, diagnostics = checked(ruleset)
    assert not diagnostics, str(RulesetError(diagnostics))
    return result


def finding(ruleset):
    _, diagnostics = checked(ruleset)
    assert len(diagnostics) == 1, str(RulesetError(diagnostics))
    return diagnostics[0]


def column(ruleset, name):
    return [card.columns[name] for card in ruleset.cards]


def assert_reads_back(ruleset):
    """The merged text, which reads no file, has the same table and the same cards."""
    again, diagnostics = checked(dump(ruleset.document))
    assert again, str(RulesetError(diagnostics))
    assert values(again.document.root) == values(ruleset.document.root)
    assert again.cards == ruleset.cards
    assert dump(again.document) == dump(ruleset.document)
