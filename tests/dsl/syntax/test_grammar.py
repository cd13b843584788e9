"""The grammar is LALR(1) with no conflict for Lark to settle in silence."""

import json
import logging
from typing import get_args

import lark
import pytest

from cardwright.dsl.base.grammars import RULES, Grammar
from cardwright.dsl.syntax import tree


@pytest.fixture
def conflicts(caplog):
    """Lark refuses a reduce/reduce conflict, and only logs a shift/reduce one."""
    with caplog.at_level(logging.DEBUG, lark.logger.name):
        yield lambda: [record.getMessage() for record in caplog.records if "conflict" in record.getMessage()]


def test_the_grammar_has_no_conflict(conflicts):
    grammar = RULES.build(debug=True)
    assert conflicts() == []
    assert not any(rule.options.priority for rule in grammar.rules), "a priority could hide a conflict"


def test_a_conflict_would_be_noticed(conflicts):
    lark.Lark('start: start "+" start | "1"', parser="lalr", debug=True)
    assert conflicts()


def test_the_shipped_tables_are_those_of_the_grammar():
    stored = json.loads(RULES.stored.read_text())
    assert stored["grammar"] == RULES.fingerprint(), "the grammar has changed: run `make grammar`"


def placed(parsed):
    return [(part.data, part.meta.start_pos, part.meta.end_pos) for part in parsed.iter_subtrees()]


def test_the_short_cuts_change_no_tree_and_need_the_same_lark_and_grammar(tmp_path, monkeypatch):
    grammar = RULES._replace(source=tmp_path / "copy.lark")
    grammar.source.write_bytes(RULES.source.read_bytes())
    built = grammar.build(propagate_positions=True)
    monkeypatch.setattr(Grammar, "build", lambda self, **options: built)
    grammar.store()
    loaded = grammar.load(propagate_positions=True)
    assert loaded is not built
    for text in ("if not (1 + 2) * -x > 4: top(pile[1]) => deck", "let y be c.rank for c in hand where (c)"):
        ours, larks = (parser.parse(text, start="line") for parser in (loaded, built))
        assert ours == larks and placed(ours) == placed(larks)

    with monkeypatch.context() as patch:
        patch.setattr(lark, "__version__", "1.999")
        assert grammar.load() is built
    grammar.source.write_text("start: ")
    assert grammar.load() is built


def test_every_node_is_in_a_union_that_the_checker_must_cover():
    covered = {*get_args(tree.Expression), *get_args(tree.Statement)}
    assert set(tree.Placed.__subclasses__()) - covered == {tree.BestScore, tree.Else}
