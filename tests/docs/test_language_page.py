"""What is added to the language is explained, in the reference and in the editor."""

import re
from importlib.resources import files
from pathlib import Path

from cardwright.dsl.checker.expressions.functions import FUNCTIONS
from cardwright.dsl.syntax.errors import STATEMENTS
from cardwright.editor.analysis.built_ins import ABOUT

PAGE = Path(__file__).parents[2].joinpath("docs", "language.md").read_text("utf-8")
QUOTED_WORDS = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", PAGE, re.DOTALL))))


def test_every_function_and_statement_is_in_the_reference():
    assert {*FUNCTIONS, *STATEMENTS} - QUOTED_WORDS == set()


def test_every_function_has_a_sentence_in_the_editor():
    assert set(FUNCTIONS) - set(ABOUT) == set()


def test_every_statement_that_starts_with_a_keyword_has_a_sample():
    grammar = files("cardwright.grammar").joinpath("rules.lark").read_text("utf-8")
    forms = grammar[grammar.index("\nhead:") : grammar.index("\nmove:")]
    assert set(re.findall(r'^[\w?: ]*[:|] "(\w+)"', forms, re.MULTILINE)) - {"choose"} == set(STATEMENTS)
