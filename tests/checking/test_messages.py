"""What someone who does not program might write, and the hint that sets them right."""

import pytest
from checking.checking_tools import tiny

from cardwright.dsl.diagnostics import Report, did_you_mean
from cardwright.dsl.loading import read_ruleset_text

HINTS = {
    "shuffle the deck": 'leave out "the"',
    "deal 1 card from deck to hand": 'leave out "card"',
    "repeat 3 times: shuffle deck": 'leave out "times"',
    "for each seat in players: seat chooses play": 'leave out "each"',
    "move top(deck) to pile": 'move cards with "top(deck) ⇒ pile"',
    "until deck is empty: shuffle deck": 'write "repeat until"',
    "if pile is empty then shuffle deck": 'write ":" in place of "then"',
    "if pile is empty\n  shuffle deck": 'the line of "if" must end with ":"',
    "if pile is empty 3: shuffle deck": 'expected ":"',
    "if 1 < count(pile) < 5: shuffle deck": 'write each comparison in full, as in "x > 1 and x < 5"',
    "if count(pile) > 2 and < 5: shuffle deck": 'write each comparison in full, as in "x > 1 and x < 5"',
    "if pile = empty: shuffle deck": 'write "is empty" or "is not empty"',
    "if pile contains C1: shuffle deck": 'turn it round, as in "card in pile"',
    "let x be len(pile)": 'write "count"',
    "let x be pile.size": "use count(...)",
    "let x be top(pile)'s value": 'use a dot, as in "card.value", or brackets: "hand[seat]"',
    "let x be count(card in pile where rank = 1)": 'for the column, say whose: "card.rank"',
    "set score(1) to 3": "write score[...]",
    "set total to 0": 'declare it in "state", or start it with "let total be ..."',
    'say "{1 # the base + 10}"': "take it out",
    "say Hello there": "put the sentence in quotes",
}


def errors(text):
    report = Report()
    read_ruleset_text(text, "game.yaml", report)
    return report.errors


@pytest.mark.parametrize("line", HINTS)
def test_plain_english_gets_one_hint(line):
    assert [error.hint for error in errors(tiny(line))] == [HINTS[line]]


@pytest.mark.parametrize(
    "text",
    [
        tiny("if top(deck) = C1: C2 => pile", cards={"pack": {"each": "rnaks"}}),
        tiny(actions={"play": {"pick": {"card": "2 of hnad[player]"}}}),
    ],
    ids=["cards that are not made", "a pick of several"],
)
def test_one_slip_is_one_error(text):
    assert [error.code for error in errors(text)] == ["unknown-name"]


@pytest.mark.parametrize(("typed", "meant"), [("SA", "AS"), ("HH4", "H4"), ("H144", "H14")])
def test_letters_exchanged_or_doubled_are_the_likeliest_slip(typed, meant):
    known = ["AS", "H4", "H14", *(f"{letter}A" for letter in "BCDEFGHIJKL")]
    assert did_you_mean(typed, known) == f'did you mean "{meant}"?'
