"""Rulesets, saves and piped input all become text in one way."""

import os
from pathlib import Path

import pytest

from cardwright.dsl.base.decoding import decoded, text_stream
from cardwright.interpreter.saves import SaveError, read_record

SAVE = (Path(__file__).parents[2] / "fixtures" / "saves" / "youscout.json").read_text(encoding="utf-8")
FORMS = [
    (mark, encoding)
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    for mark in ("", "\ufeff")
]


@pytest.mark.parametrize(("mark", "encoding"), FORMS)
def test_each_form_gives_the_same_text_and_the_same_save(mark, encoding):
    assert decoded(f"{mark}a ♠\r\nb\rहाथ\n".encode(encoding)) == "a ♠\nb\nहाथ\n"
    saved = (mark + SAVE.replace("\n", "\r\n")).encode(encoding)
    assert read_record(saved) == read_record(SAVE.encode())
    for length in (400, 401):
        with pytest.raises(SaveError, match="cut short"):
            read_record(saved[:length])


def test_another_encoding_is_refused_by_name():
    with pytest.raises(SaveError, match="byte 14 is not UTF-8"):
        read_record('{"game": "Café au lait"\n}'.encode("cp1252"))


def test_a_line_is_read_while_its_pipe_stays_open():
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe, open(writing, "wb", buffering=0) as other_end:
        other_end.write(b"1\n")
        assert text_stream(pipe).readline() == "1\n"
