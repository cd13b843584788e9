import re

import pytest

from tests.dsl.reader.reading_tools import HEAD, attempt, fault, read

ACTION = HEAD + "actions:\n  play:\n"


@pytest.mark.parametrize("word", ["on", "no", "010", "1.10", "3:5", "null", "~", "1e3", "2001-01-01"])
def test_a_scalar_stays_as_written(word):
    assert read(f"{HEAD}terms:\n  {word}: {word}\n")["terms"] == {word: word}


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("do: @♦ ⇒ pile", 'do: "@♦ ⇒ pile"'),
        ("do: @♦ ⇒ pile  # why", 'do: "@♦ ⇒ pile"  # why'),
        ("do: [♠/] > 3", 'do: "[♠/] > 3"'),
        ("do: [♠/]", 'do: "[♠/]"'),
        ("do: !a > 3", 'do: "!a > 3"'),
        ("do: *a", 'do: "*a"'),
        ("do: > 3", 'do: "> 3"'),
        ("do: if a: b", 'do: "if a: b"'),
        ('do: say "Score: {a}"', """do: 'say "Score: {a}"'"""),
        ('do: say "Round #1"', """do: 'say "Round #1"'"""),
        ('do: "a" = b', """do: '"a" = b'"""),
        ("do: a = #3", 'do: "a = #3"'),
        ("do:card", "do: card"),
        ("do： card", "do: card"),
        ("say: {player} plays.", 'say: "{player} plays."'),
        ("say: {player}", 'say: "{player}"'),
        ("say: Take card #1 now", 'say: "Take card #1 now"'),
        ("say: Count the # of cards", 'say: "Count the # of cards"'),
        ("say: Trick # {won} is over", 'say: "Trick # {won} is over"'),
        ("say: Discard #{count(discard)}", 'say: "Discard #{count(discard)}"'),
        ("say: Done. #{won} is next", 'say: "Done. #{won} is next"'),
        ("say: Trick # of {player}", 'say: "Trick # of {player}"'),
        ("say: #{won} is over", 'say: "#{won} is over"'),
        ("say: #1 wins", 'say: "#1 wins"'),
        ("say: “Well played.”", 'say: "Well played."'),
        ("say: “Follow: {allowed}.”", 'say: "Follow: {allowed}."'),
        ("say: 'It's over.'", 'say: "It\'s over."'),
        ('say: "Never closed.', 'say: "Never closed."'),
        ("pick: {card: hand[player]}", 'pick: {card: "hand[player]"}'),
        ("pick: {n: max(a, b), m: c}", 'pick: {n: "max(a, b)", m: c}'),
        ("requires: {a: {rule: b, say: No, never.}}", 'requires: {a: {rule: b, say: "No, never."}}'),
    ],
)
def test_a_trap_is_shown_mended(line, mended):
    found = fault(f"{ACTION}    {line}\n    about: Last\n")
    assert (found.severity, found.code, found.span.line) == ("error", "yaml-syntax", 6)
    assert str(found.notes[0]).endswith(f"\n    {mended}")
    assert "play" in read(f"{ACTION}    {mended}\n")["actions"]


def test_a_tab_is_shown_as_spaces():
    found = fault(f"{ACTION}\tdo: a\n")
    assert "tab" in found.message
    assert str(found.notes[0]).endswith("\n    do: a")


def test_a_pasted_markdown_fence_is_named():
    _, found = attempt(f"```yaml\n{HEAD}```\n")
    assert [one.span.line for one in found if "fence" in one.message] == [1, 5]


def test_a_comma_cannot_cut_a_rule_in_a_list():
    found = fault(HEAD + "examples:\n  a:\n    expect: [max(a, b) = 1, c]\n")
    assert str(found.notes[0]).endswith('expect: ["max(a, b) = 1", c]')


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ('do: end "Why." won by seat', 'end "Why." won by seat'),
        ("do: $♥ + (@A)[♥/] > 3", "$♥ + (@A)[♥/] > 3"),
        ("do: a > 3 # an honest comment", "a > 3"),
        ("do: a > 3 #honest", "a > 3"),
        ("do: a ⇒ b, c ⇒ d", "a ⇒ b, c ⇒ d"),
        ("say: It is over. # honest", "It is over."),
        ("say: Over # a working title", "Over"),
        ("say: It is over.  # {player} is not named", "It is over."),
        ("say: Card  #1 of my notes", "Card"),
        ('say: "Card #1" # honest', "Card #1"),
        ("say: She said “go” and went", "She said “go” and went"),
    ],
)
def test_what_is_no_trap_is_left_alone(line, value):
    assert list(read(f"{ACTION}    {line}\n")["actions"]["play"].values()) == [value]


def test_steps_without_a_bar_get_a_warning():
    assert fault(f"{ACTION}    do:\n      shuffle a\n      shuffle b\n").hint.endswith('"do: |"')
    assert read(f"{ACTION}    do: a => b,\n      c => d\n")["actions"]["play"]["do"] == "a => b, c => d"


def test_a_doubtful_comment_is_only_a_warning():
    assert fault(f"{ACTION}    say: Highest # wins.\n").severity == "warning"


def test_all_the_traps_of_a_file_come_in_one_run():
    _, found = attempt(HEAD + "terms:\n  a: @x\n  b: fine\n  c: x: y\n  d: [x] y\n")
    assert [(one.span.line, one.span.column) for one in found] == [(5, 6), (7, 7), (8, 6)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("zones:\n    a: {}\n  b: {}\n", "line up"),
        ("terms:\n  a: b\n    c: d\n", "indentation"),
        ("terms: {a: b\nzones: {}\n", "not closed"),
        ("---\nname: Second\n", "one ruleset"),
        ("terms:\n  <<: {a: b}\n", "<<"),
    ],
)
def test_other_yaml_errors_are_in_plain_words(text, words):
    assert words in fault(HEAD + text).message


def test_a_repeated_key_names_the_first():
    found = fault(HEAD + "terms:\n  near(a): 1\n  near(b): 2\n")
    assert (found.code, found.span.line, str(found.hint)) == ("duplicate-key", 6, "it is also on line 5")
    assert fault(HEAD + "terms:\n  ♥: 1\n  ♡: 2\n").code == "duplicate-key"


def test_an_alias_repeats_its_anchor():
    zones = read(HEAD + "zones:\n  a: &open {seen_by: everyone}\n  b: *open\n")["zones"]
    assert zones["a"] == zones["b"] == {"seen_by": "everyone"}


@pytest.mark.parametrize(
    ("written", "rule"),
    [
        (">\n    a * b # the base\n    + 10", "a * b + 10"),
        (">\n    a # it's one \n    + b # it's two\n    + c # last", "a + b + c # last"),
        (">\n    # first\n    a＃ wide\n    + ♡", "a + ♥"),
        ('"a # the base\n    + 10"', "a + 10"),
        ("'a # the base  \n    + 10'", "a + 10"),
        ('>\n    "Trick #1\n    is over" # why\n    + a', '"Trick #1 is over" + a'),
        ("|\n    a # the base\n    + 10", "a # the base\n+ 10"),
    ],
)
def test_a_comment_in_a_rule_ends_with_its_line(written, rule):
    found = read(f"{HEAD}terms:\n  t: {written}\n")["terms"]["t"]
    assert re.sub(" +", " ", found).strip() == rule
