"""The grammar is LALR(1) with no conflict for Lark to settle in silence."""

import logging

import lark
import pytest

from cardwright.dsl.base.grammars import RULES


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
