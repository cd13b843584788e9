"""The verifier refuses planted faults, and nothing that the checker accepts. See also tests/conftest.py."""

import random
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from cardwright.dsl.base.diagnostics import Report
from cardwright.dsl.base.source import Text
from cardwright.dsl.checker.verifier import IllTyped, verify, verify_ruleset
from cardwright.dsl.loading import read_ruleset
from cardwright.dsl.model import typed
from cardwright.dsl.model.types import CARD, CARDS, DECIMAL, UNKNOWN, list_of
from cardwright.dsl.reader.files import shipped_names

EVERY_KIND = Path(__file__).with_name("every_kind.yaml")
VALUES = [
    *(
        "()",
        "((),)",
        "kept(())",
        "best(())",
        "none",
        "(none,)",
        "1",
        "(1 / 2)",
        "true",
        "red1",
        "red",
        '"{n}"',
    ),
    *("deck", "hand", "players", "teams", "first(teams)", "high", "log", "held", "(held,)", "call", "phase"),
    *("who", "suits", "score", "red1.sides", "(call,)", "(log,)"),
]
FUNCTIONS = "count first above cards_in flatten distinct sorted sum max any all same consecutive abs round_up"
OF_ONE = [
    *(f"{name}({{}})" for name in f"{FUNCTIONS} left_of team_of members partner_of kept best".split()),
    *(f"({{}}).{name}" for name in ("rank", "owner", "key", "warm", "value", "zone")),
    *(f"{name}[{{}}]" for name in ("hand", "chips", "score", "suits", "grid", "grid[1]")),
    *("not {}", "-{}", "{} is empty", "({})[sides/]", "{} in 1 to 3", "any(x for x in {})"),
    *(f"{name}(x in {{}} by x)" for name in ("highest", "sorted", "groups")),
    *("runs(x in {} by x, 2)", "best_split(x in {} by 1)", "groups(x in {} by (x, red))"),
]
OF_TWO = [
    *(
        f"{{}} {sign} {{}}"
        for sign in ("+", "-", "*", "/", "mod", "=", "<", "in", "to", "of", "starting with")
    ),
    *(f"{name}({{}}, {{}})" for name in ("top", "item", "position", "min", "power", "distance")),
    *("if n = 0 then {} else {}", "({}, {})", "({})[{}]"),
]
STEPS = [
    *(f"set {name} to {{}}" for name in ("n", "high", "log", "held", "call", "phase", "who", "score[1]")),
    *("{} ⇒ deck", "deck ⇒ {}", "show {}", "show deck to {}", "hide {}", "swap {} with red1", "shuffle {}"),
    *("deal {} from deck to hand", "deal 1 from deck to {}", "sort x in {} by 1", "{} chooses play"),
    *("{} choose play at once", 'say "Hello." to {}', "say {}", "repeat {}: shuffle deck"),
]
STEPS_OF_TWO = ["let x be {}\nset x to {}", "let x be {}\nadd {} to x"]


@cache
def ruleset():
    return read_ruleset(EVERY_KIND, Report())


def checked(text, steps=False):
    late = ruleset().checker.late_steps if steps else ruleset().checker.late_expression
    return late(Text.implied(text, ruleset().document.root.span), Report())


@pytest.mark.parametrize("game", shipped_names())
def test_a_shipped_ruleset_is_well_typed(game):
    verify_ruleset(read_ruleset(game, Report()))


@pytest.mark.parametrize("forms", [OF_ONE, OF_TWO, STEPS, STEPS_OF_TWO], ids=["one", "two", "steps", "lets"])
def test_whatever_the_checker_accepts_is_well_typed(forms):
    texts = [form.format(*given) for form in forms for given in product(VALUES, repeat=form.count("{}"))]
    sample = random.Random(0).sample(texts, min(len(texts), 600))
    accepted = [each for text in sample if (each := checked(text, forms in (STEPS, STEPS_OF_TWO)))]
    verify(*accepted)
    assert len(accepted) > 50


def operands(*texts):
    return tuple(map(checked, texts))


@pytest.mark.parametrize(
    ("text", "plant", "words"),
    [
        ("n + 1", lambda node: replace(node, type=UNKNOWN), "has no type"),
        ("(n, 1)", lambda node: replace(node, type=list_of(UNKNOWN)), "has no type"),
        ("n + 1", lambda node: replace(node, name="plus"), "not in the table"),
        ("n + 1", lambda node: replace(node, operands=operands("n")), 'uses "add"'),
        ("n + 1", lambda node: replace(node, operands=operands("n", "(1 / 2)")), 'uses "add"'),
        ("n + 1", lambda node: replace(node, operands=operands("n", "log")), 'uses "add"'),
        ("n + 1", lambda node: replace(node, operands=operands("n", "none")), 'uses "add"'),
        ("n + 1", lambda node: replace(node, type=DECIMAL), 'uses "add"'),
        ("first(log)", lambda node: replace(node, type=CARD), 'uses "first"'),
        ("n in log", lambda node: replace(node, operands=operands("high", "log")), 'uses "in"'),
        ("count(deck)", lambda node: replace(node, operands=operands("deck")), 'uses "count"'),
        ("(1, 2, 3)", lambda node: replace(node, operands=operands("1", "2", "red1")), 'uses "list"'),
        ("high.rank", lambda node: replace(node, card=checked("n")), "where a card belongs"),
        ("sorted(x in log by x)", lambda node: replace(node, type=CARDS), 'uses "sorted_by"'),
        ("runs(x in log by x, 2)", lambda node: replace(node, extra=()), 'uses "runs"'),
        ("(x for x in log)", lambda node: replace(node, item=checked("(1 / 2)")), "where a number belongs"),
        ("best(held)", lambda node: replace(node, arguments=operands("log")), "where a list of cards"),
        ("best(held)", lambda node: replace(node, arguments=()), "0 arguments"),
        ("grid[1][2]", lambda node: replace(node, second_key=replace(node.key, type=UNKNOWN)), "no type"),
    ],
)
def test_a_fault_planted_in_an_expression_is_refused(text, plant, words):
    node = checked(text)
    verify(node)
    with pytest.raises(IllTyped, match=words):
        verify(typed.Sentence(node.span, checked('"{n}"').type, (typed.Placeholder(plant(node)),)))


@pytest.mark.parametrize(
    ("text", "plant", "words"),
    [
        ("shuffle deck", lambda node: replace(node, verb="riffle"), "not in the table"),
        ("shuffle deck", lambda node: replace(node, operands=operands("held")), 'uses "shuffle"'),
        ("set n to 1", lambda node: replace(node, value=checked("true")), "where a number belongs"),
        ("if n = 0: shuffle deck", lambda node: replace(node, test=checked("n")), "where a true-or-false"),
        ("1 chooses play", lambda node: replace(node, who=checked("1")), "where a player belongs"),
    ],
)
def test_a_fault_planted_in_a_statement_is_refused(text, plant, words):
    routine = checked(text, steps=True)
    verify(routine)
    with pytest.raises(IllTyped, match=words):
        verify(replace(routine, body=(plant(routine.body[0]),)))


@pytest.mark.parametrize(
    "find",
    [
        lambda ruleset: ruleset.game.body[0].routine.body[0].value.operands[1],
        lambda ruleset: ruleset.actions["play"].picks[0].source,
        lambda ruleset: ruleset.actions["play"].requires[0].rule.operands[0],
        lambda ruleset: ruleset.actions["play"].effect.body[0].operands[0],
        lambda ruleset: ruleset.card_value.body,
    ],
)
def test_a_fault_deep_in_a_ruleset_is_found_with_its_line(find):
    planted = read_ruleset(EVERY_KIND, Report())
    find(planted).type = UNKNOWN
    with pytest.raises(IllTyped, match=r"every_kind.yaml:\d+: .* has no type"):
        verify_ruleset(planted)
