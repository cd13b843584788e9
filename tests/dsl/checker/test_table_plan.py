import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text
from cardwright.dsl.reader.schema import ruleset_shape, without_validation
from cardwright.interpreter import load
from cardwright.interpreter.rules import load_text
from tests.playtest.audit.checking_tools import tiny

MAP = "1  .  2\n.  3  deck\n"


def read(**layout):
    zones, report = {"row": {"one_per": "1 to 3", "seen_by": "everyone"}}, Report()
    tables = {"roads": "road  from  to\nnorth  1  2\nback  2  1\nfar  3  9\n"}
    text = tiny(zones=zones, tables=tables, state={"pawn": "number", "held": "card or none"}, layout=layout)
    ruleset = read_ruleset_text(text, "game", report)
    return ruleset, [each for each in report.diagnostics if each.span.start > text.index("layout:")]


def test_a_layout_is_read():
    ruleset, found = read(map=MAP, zones="row", markers=["pawn"], lines="roads", piles="pile")
    plan = ruleset.table_plan
    assert found == [] and plan.spots == [("1", 0, 0), ("2", 0, 2), ("3", 1, 1), ("deck", 1, 2)]
    assert (plan.zones, plan.markers, plan.piles, plan.panels) == (["row"], ["pawn"], ["pile"], None)
    assert plan.links == [("1", "2", "north")]


@pytest.mark.parametrize(
    ("layout", "written", "words"),
    [
        ({"piles": "pil"}, "pil", 'did you mean "pile"'),
        ({"panels": "top"}, "top", 'no panel called "top"'),
        ({"map": MAP, "zones": "hand"}, "hand", "no key that is on the map"),
        ({"map": MAP, "markers": "held"}, "held", "never holds a place"),
        ({"markers": "pawn"}, "pawn", "never holds a place"),
        ({"map": MAP, "lines": "deck"}, "deck", "no table called"),
        ({"map": "1 7", "lines": "roads"}, "roads", "names two places"),
    ],
)
def test_what_does_not_fit_is_a_warning_at_its_word(layout, written, words):
    ruleset, (found,) = read(**layout)
    assert (
        ruleset and (found.severity, found.span.written) == ("warning", written) and words in found.render()
    )


@pytest.mark.parametrize(
    ("picture", "words"),
    [("1 2\n3\n", "this one has 1"), ("1 2\n2 .\n", "on the map twice"), (". " * 21, "at most 20")],
)
def test_a_misshapen_map_is_an_error(picture, words):
    ruleset, (found,) = read(map=picture)
    assert ruleset is None and words in found.message


def test_a_merged_ruleset_is_read_again_with_no_jsonschema(monkeypatch):
    rules = load("youscout")
    monkeypatch.setattr("jsonschema.Draft202012Validator", None)
    monkeypatch.setattr(ruleset_shape().fields["players"], "_accepted", set())
    with without_validation():
        assert load_text(rules.source, "again").ruleset.table_plan == rules.ruleset.table_plan
    with pytest.raises(TypeError):
        load_text(rules.source, "again")
