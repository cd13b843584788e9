"""No ruleset ends in an exception. benchmarks/fuzz.py tries many more."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.playtest.audit import games
from tests.playtest.audit.checking_tools import tiny
from tests.playtest.audit.fuzzing import mutant, try_out

WORDS = """deck hand pile player players card C1 ranks none 1 0.5 "a" "{pile}" ( ) [ ] , . : = < + - * / ! =>
if then else for in where by of to not and is empty top count value set let be add deal from show say repeat
chooses may give first do play end won ♥"""


@pytest.fixture(autouse=True, scope="module")
def briefly():
    with patch.multiple(games, PLAYING_WORK=1, MAX_PLAYING_WORK=1_000_000):
        yield


def test_mutants_of_the_shipped_rulesets():
    outcomes = [try_out(mutant(seed), seed) for seed in range(10)]
    assert all(was_read or diagnostics for diagnostics, was_read in outcomes)
    assert {was_read for _, was_read in outcomes} == {True, False}


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8).map(" ".join) | st.text(min_size=1),
    st.booleans(),
)
def test_any_line_is_refused_or_plays(line, is_expression):
    diagnostics, was_read = try_out(tiny(f"let x be {line}" if is_expression else line), 0)
    assert was_read or diagnostics
