import pickle
import random
import re

import pytest

from cardwright.dsl.base.diagnostics import Diagnostic, Report, RulesetError, did_you_mean
from cardwright.dsl.base.source import Source, Span
from cardwright.dsl.reader.files import shipped_names
from cardwright.dsl.reader.yaml_writer import dump
from cardwright.dsl.variants.inheritance import read_document


def marking(text, word):
    start = text.index(word)
    span = Span(Source("a.yaml", text), start, start + len(word))
    return Diagnostic("error", "unknown-name", span, "no such zone", "try again", ("a note",))


def test_the_whole_form():
    assert marking("\n" * 13 + "  stay: ♣ ⇒ resrve\n", "resrve").render().split("\n") == [
        "error[unknown-name]: no such zone",
        "  --> a.yaml:14:13",
        "   |",
        "14 |   stay: ♣ ⇒ resrve",
        "   |             ^^^^^^ try again",
        "   = a note",
    ]


@pytest.mark.parametrize(("before", "columns"), [("札札＞", 6), ("e\u0301", 1), ("\t", 4), ("\x1b", 1)])
def test_the_caret_allows_for_width(before, columns):
    assert marking(before + "x\n", "x").render().split("\n")[4] == f"   | {' ' * columns}^ try again"


def test_a_long_line_is_cut_around_the_spot():
    _, place, _, line, carets, _ = marking("a" * 5000 + "HERE" + "b" * 5000, "HERE").render().split("\n")
    assert place.endswith(":1:5001")
    assert len(line) < 140
    assert line.index("HERE") == carets.index("^^^^")


def test_an_error_survives_pickling():
    error = RulesetError([marking("a b\n", "b")])
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("hnad", "hand"),
        ("Deck", "deck"),
        ("ks", "KS"),
        ("SK", "KS"),
        ("pil", "pile"),
        ("discard_pile", "discard"),
    ],
)
def test_a_slip_gets_its_word(word, meant):
    assert (
        str(did_you_mean(word, ["hand", "band", "deck", "KS", "QS", "pile", "discard"]))
        == f'did you mean "{meant}"?'
    )


@pytest.mark.parametrize("word", ["", "x", "zebra", "a" * 10_000])
def test_nothing_close_gets_no_guess(word):
    assert did_you_mean(word, ["hand", "deck", "y"]) == ""


def test_a_huge_vocabulary_is_searched_whole():
    assert did_you_mean("nmae_99999", {f"name_{n}" for n in range(100_000)}).meant == "name_99999"


def test_nine_slips_in_ten_are_guessed_among_real_words():
    texts = [dump(read_document(name, Report())) for name in shipped_names()[:3]]
    words = sorted(set(re.findall(r"\b[a-z_]{3,}\b", "".join(texts))))
    rng = random.Random(1)
    right = []
    for word in rng.choices(words, k=400):
        at, letter = rng.randrange(len(word) - 1), rng.choice("etaoinsr")
        middle = rng.choice(["", letter, word[at] + letter, word[at + 1] + word[at]])
        slip = word[:at] + middle + word[at + (2 if middle[::-1] == word[at : at + 2] else 1) :]
        if slip not in words:
            right.append(f'"{word}"' in str(did_you_mean(slip, words)))
    assert sum(right) >= 0.9 * len(right) > 200
