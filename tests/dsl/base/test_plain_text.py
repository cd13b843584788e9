import pytest

from cardwright.dsl.base.characters import width
from cardwright.dsl.base.plain_text import aligned, in_ascii, wrapped


@pytest.mark.parametrize(
    "line", ["ab cd " * 40, "語" * 99, "x" * 200, " " * 90 + "y z", "a" + " " * 200 + "b"]
)
def test_wrapping_fits_the_width_and_loses_nothing(line):
    pieces = wrapped(line, 80, 2)
    assert max(map(width, pieces)) <= 80
    assert "".join(pieces).replace(" ", "") == line.replace(" ", "")


def test_a_long_word_can_be_kept_whole():
    assert wrapped(" see " + "x" * 12, 10, 2, cuts_words=False) == [" see", "   " + "x" * 12]


def test_columns_are_aligned_by_their_width_on_the_screen():
    assert aligned([["語語", "1", "x"], ["a", "100", ""]], "<>") == ["語語    1  x", "a     100"]
    assert aligned([["a", "b"], ["long one", "c"]], widest=3) == ["a    b", "long one  c"]


def test_any_character_has_a_form_in_ascii():
    assert in_ascii("é ⇒ ♥ ½ ─ 語") == "e => H 1/2 - \\u8a9e"
