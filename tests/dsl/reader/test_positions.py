import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.dsl.base.source import Text
from tests.dsl.reader.reading_tools import HEAD, attempt


def term(written):
    document, diagnostics = attempt(f"{HEAD}terms:\n  t: {written}\n")
    assert not diagnostics
    return document.root.entries["terms"].entries["t"]


@pytest.mark.parametrize(
    ("written", "line", "column"),
    [
        ("♥😀 + here", 5, 11),
        ("a +\n     here", 6, 6),
        ("'it''s here'", 5, 13),
        ('"\\u2665\\n\\" here"', 5, 18),
        ('"a \\\n    b\n\n    here"', 8, 5),
        ("|  # here\n    a\n\n      b here", 8, 9),
        ("|2-\n      a\n    here", 7, 5),
        (">\n    a\n    b\n\n    c here\n", 9, 7),
        ("&anchor here", 5, 14),
        ("&anchor |\n    here", 6, 5),
    ],
)
def test_a_word_is_placed_in_every_style_of_scalar(written, line, column):
    text = term(written)
    start = text.value.index("here")
    span = text.span_of(start, start + 4)
    assert (span.line, span.column, span.written) == (line, column, "here")


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(
    st.text("ab♥😀'\"\\ \n\t#:", min_size=1, max_size=40).filter(str.strip),
    st.sampled_from([None, "'", '"', "|", ">"]),
)
def test_every_letter_maps_to_itself(value, style):
    written = yaml.dump({"rulebook": {"t": value}}, default_style=style, allow_unicode=True, width=12)
    document, _ = attempt(HEAD + written)
    text = document.root.entries["rulebook"].entries["t"]  # a sentence, in which "#" starts no comment
    assert text.value == value
    assert len(text.offsets) == len(value) + 1
    assert list(text.offsets) == sorted(text.offsets)
    for character, offset in zip(value, text.offsets, strict=False):
        assert character not in "ab♥#:" or text.source.text[offset] == character


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("＄♡\ufe0f＋（＠A）＞２", "$♥+(@A)>2"),
        ("a\u00a0≤\u3000b − c ≠ d ≥ e", "a <= b - c != d >= e"),
        ("cafe\u0301 \u1112\u1161\u11ab", "café 한"),
        ("say “♡ ≤ ２” ♡", 'say "♡ ≤ ２" ♥'),
        ('say "a “♡” b" ♡', 'say "a “♡” b" ♥'),
        ('" ♡\n♡ "', '" ♥\n♥ "'),
    ],
)
def test_look_alikes_become_plain_outside_strings(written, plain):
    text = Text.standalone(written, "x").normalised()
    assert text.value == plain
    assert len(text.offsets) == len(plain) + 1


def test_normalising_keeps_each_column():
    text = Text.standalone("♡\ufe0f ≤ e\u0301 here", "x").normalised()
    assert text.value == "♥ <= é here"
    assert [text.span_of(*at).written for at in [(2, 4), (7, 11)]] == ["≤", "here"]
