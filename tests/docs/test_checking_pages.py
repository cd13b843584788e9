"""The pages on checking and on a first variant, held to the code."""

import re

from cardwright.dsl.base import limits
from cardwright.dsl.base.diagnostics import Code
from cardwright.playtest.audit import examples, games
from tests.docs.doc_examples import DOCS, blocks, run_page

PAGE = (DOCS / "checking.md").read_text(encoding="utf-8")
# Where each of these takes a diagnostic's code.
TAKERS = {"error": 0, "warning": 0, "fail": 0, "Diagnostic": 1, "Fault": 1}


def codes(pattern):
    """Those that the source names after this pattern."""
    paths = (
        path for folder in ("dsl", "interpreter", "playtest") for path in (DOCS.parent / folder).rglob("*.py")
    )
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    return {Code[name] for name in re.findall(rf"{pattern}Code\.([A-Z_]+)\b", source)}


def test_the_page_lists_just_the_codes_in_the_source():
    section = PAGE.partition("\n## Codes")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"(?m)^\| `([a-z-]+)` \|", section)) == sorted(Code) == sorted(codes(""))


def test_the_page_says_which_errors_may_be_warnings():
    warned = codes(r"\.warning\(\s*")
    errors = dict(re.findall(r"(?m)^\| `([a-z-]+)` \|(.*)", PAGE.partition("These are warnings.")[0]))
    assert "bad-value" in warned
    assert [code for code in warned & errors.keys() if "warning" not in errors[code]] == []


def test_the_page_gives_each_limit():
    named = vars(limits) | vars(examples) | vars(games)
    for name in filter(re.compile("MAX_").match, named):
        row = re.search(rf"(?m)^\|.*`{name}`.*", PAGE)
        assert row and f" {named[name]:,} " in row[0], name


def test_every_example_of_a_first_variant_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "PLAYING_WORK", 100_000)
    assert run_page("first-variant.md", tmp_path) == blocks("first-variant.md")


def test_the_example_of_a_check_runs(tmp_path):
    assert run_page("checking.md", tmp_path) == blocks("checking.md")
