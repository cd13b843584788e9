"""What a diagnostic carries for an editor: its code, its fixes and its related places."""

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.loading import read_ruleset_text

SOUND = """name: Test
players: 2
uses: standard-deck
options:
  stake: {default: 1.5, type: decimal}
  pace: {choices: [no hurry, quick], default: quick}
zones:
  deck: {seen_by: nobody}
terms:
  few: (1, 2)
  twice(n): n * 2.5
steps:
  game: |
    shuffle deck
    if pace = "no hurry" and top(deck).suit = "hearts": add twice(stake) to score[first(few)]
rulebook:
  goal: "Win: no more."
"""


def diagnostics(text):
    report = Report()
    read_ruleset_text(text, "game.yaml", report)
    return report.diagnostics


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("shuffle deck", "shuffle dekc"),
        ("shuffle", "shufle"),
        ("seen_by", "sen_by"),
        ("nobody", "nobdy"),
        ("standard-deck", "standard-dek"),
        ("twice(stake)", "twise(stake)"),
        (".suit", ".siut"),
        ('"hearts"', '"haerts"'),
        ('"no hurry"', "no_hurry"),
        ("default: quick", "default: quik"),
        ("1.5", "1,5"),
        ("2.5", "2,5"),
        ("(1, 2)", "[1, 2]"),
        ('"Win: no more."', "Win: no more."),
        ('"Win: no more."', "“Win: no more.”"),
        ("  few", "\tfew"),
    ],
)
def test_a_fix_gives_back_the_sound_ruleset(right, wrong):
    text = SOUND.replace(right, wrong)
    (fix,) = [fix for found in diagnostics(text) for fix in found.fixes]
    assert text[: fix.span.start] + fix.replacement + text[fix.span.end :] == SOUND


def test_the_sound_ruleset_is_sound():
    assert diagnostics(SOUND) == []


@pytest.mark.parametrize(
    ("text", "line", "written"),
    [
        (SOUND + "name: Again\n", 1, "name"),
        (SOUND.replace("twice(stake)", "twice(true)"), 15, "twice(true)"),
        ("extends: kuhn-poker\nremove: {steps: [game]}\n", 2, "game"),
        ("extends: kuhn-poker\nzones: {deck: {one_per: 1 to 3}}\n", 2, "one_per"),
        ("extends: cribbage\noptions: {target: {choices: [p, q]}}\n", 2, "choices"),
    ],
)
def test_a_related_place_is_a_span(text, line, written):
    places = [(each.span.line, each.span.written) for each in diagnostics(text)[0].related]
    assert places == [(line, written)]
