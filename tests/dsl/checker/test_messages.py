"""What someone who does not program might write, and the hint that sets them right."""

import pytest

from cardwright.dsl.base.diagnostics import Report, did_you_mean
from cardwright.dsl.loading import read_ruleset_text
from tests.playtest.audit.checking_tools import cardwright, findings, save, tiny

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
    "remove 1 from score[1]": 'write "subtract 1 from total"',
    "let x be 2 ** 3": 'write "power(2, n)"',
    "let x be 2 ^ 3": 'write "power(2, n)"',
    "let x be hand[1][2]": "use item(..., n) for the n-th",
    "if 1 can play or play: shuffle deck": (
        'it is an action; to ask whether it is legal, write "SEAT can play" in full'
    ),
    "say Hello there": "put the sentence in quotes",
}


def errors(text):
    report = Report()
    read_ruleset_text(text, "game.yaml", report)
    return report.errors


@pytest.mark.parametrize("line", HINTS)
def test_plain_english_gets_one_hint(line):
    assert [str(error.hint) for error in errors(tiny(line))] == [HINTS[line]]


@pytest.mark.parametrize(
    "text",
    [
        tiny("if top(deck) = C1: C2 => pile", cards={"pack": {"each": "rnaks"}}),
        tiny(actions={"play": {"pick": {"card": "2 of hnad[player]"}}}),
        tiny(
            "C2 => pile", cards={"pack": {"only": {"rnak": "2"}}, "rest": {"each": "ranks", "id": "C{rank}"}}
        ),
        tiny("C2 => pile", cards={"pack": {"only": {"rank": "22"}}}),
        tiny("roll lne from 1 to 6\nadd lane to score[1]", state={"lane": "number"}),
    ],
    ids=["cards that are not made", "a pick of several", "only's column", "only's word", "a rolled variable"],
)
def test_one_slip_is_one_error(text):
    assert [error.code for error in errors(text)] == ["unknown-name"]


@pytest.mark.parametrize("count", ["1O", "4?"])
def test_a_warning_of_a_cell_does_not_hide_an_error_there(count):
    ranks = f"rank  count\n1  2\n2  {count}\n3  2\n4  2\n"
    read_ruleset_text(
        tiny(tables={"ranks": ranks}, cards={"pack": {"copies": "count"}}), "g", report := Report()
    )
    (found,) = report.diagnostics
    assert (found.severity, found.message) == ("error", f'"{count}" should be a number of copies')


def test_a_roll_that_is_used_may_be_named_like_a_variable():
    assert not errors(tiny("roll die from 1 to 6\nadd die to dice", state={"dice": "number"}))


@pytest.mark.parametrize("bots", [{}, {"bots": {"loud": {"prefer": {"veto": "score[target]", "pass": "0"}}}}])
@pytest.mark.parametrize(
    "steps",
    [
        {"idle": "1 may veto(first(players))"},
        {"idle(seat)": "if first rival of players - seat may veto(seat): idle(rival)"},
    ],
)
def test_an_action_with_a_parameter_may_be_offered_only_by_an_unused_step(tmp_path, steps, bots):
    game = tiny(steps=steps, actions={"veto(target)": {"say": "No."}}, depths={"idle": "3"}, **bots)
    assert {(each["severity"], each["code"]) for each in findings(tmp_path, game)} == {("warning", "unused")}


def test_a_roll_that_an_example_cannot_fix_is_located(tmp_path):
    game = tiny("repeat 2: roll die from 1 to 6", examples={"lucky": {"rolls": ["6", "7"], "actor": "1"}})
    (found,) = findings(tmp_path, game, "--quick")
    assert "7" in game.splitlines()[found["line"] - 1] and "roll 2 is fixed" in found["message"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("for n in count(deck) to 1: shuffle deck", "backwards(1 to count(deck))"),
        ("hide top(pile)", 'everyone sees "pile"'),
    ],
)
def test_a_line_that_would_do_nothing_gets_a_warning(line, words):
    read_ruleset_text(tiny(line), "game.yaml", report := Report())
    (found,) = report.diagnostics
    assert found.severity == "warning" and words in found.render()


def test_a_slip_that_spells_an_action_still_gets_its_suggestion():
    (found,) = errors(tiny("top(deck) => play", zones={"plays": {"seen_by": "everyone"}}))
    assert str(found.hint) == 'did you mean "plays"?'


def test_adding_up_cards_that_have_no_value_says_so():
    (found,) = errors(tiny("set score[1] to sum(pile)", tables={"ranks": "rank\n1\n2\n3\n4\n"}))
    assert 'have no "value"' in found.message and "card.COLUMN for card in PILE" in found.hint


def test_an_example_that_gives_many_zones_at_once_is_told_how(tmp_path):
    (found,) = findings(tmp_path, tiny(examples={"dealt": {"given": {"hand": "C1"}, "expect": "true"}}))
    assert '"hand[1]"' in found["message"]


def test_stacking_a_card_twice_points_to_its_copy(tmp_path):
    save(tmp_path, tiny(cards={"pack": {"copies": "2"}}))
    assert "its second copy is C1_2" in cardwright(tmp_path, "play", "game.yaml", "--stack", "C1 C1").stderr


@pytest.mark.parametrize(("typed", "meant"), [("SA", "AS"), ("HH4", "H4"), ("H144", "H14")])
def test_letters_exchanged_or_doubled_are_the_likeliest_slip(typed, meant):
    known = ["AS", "H4", "H14", *(f"{letter}A" for letter in "BCDEFGHIJKL")]
    assert str(did_you_mean(typed, known)) == f'did you mean "{meant}"?'
