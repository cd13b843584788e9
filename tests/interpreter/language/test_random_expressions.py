"""Random expressions against plain Python. They mix constants, variables, terms and loops, so that folding,
tabulating, inlining and hoisting meet each other."""

import random
from fractions import Fraction
from math import floor
from pathlib import Path

import pytest

from cardwright.interpreter import IllegalAction, load
from cardwright.interpreter.machine import Machine

DECK = Path(__file__).with_name("little-deck.yaml")
CARDS = [f"{mark}{rank}" for mark in "RB" for rank in range(1, 5)]


def rank(card):
    return int(card[1])


# For each kind of value: how it is written, the kinds of its operands, and what it means.
FORMS = {
    "number": [
        ("({} + {})", "number number", lambda a, b: a + b),
        ("({} - {})", "number number", lambda a, b: a - b),
        ("({} * {} mod 7)", "number number", lambda a, b: a * b % 7),
        ("(-{})", "number", lambda a: -a),
        ("round_down({} / 2 + 0.25)", "number", lambda a: floor(Fraction(a, 2) + Fraction(1, 4))),
        ("max({}, {})", "number number", max),
        ("(if {} then {} else {})", "truth number number", lambda test, a, b: a if test else b),
        ("count({})", "numbers", len),
        ("count({})", "cards", len),
        ("sum({})", "numbers", sum),
        ("sum({})", "cards", lambda cards: 10 * sum(map(rank, cards))),
        ("(top({}) + 0)", "cards", lambda cards: 10 * rank(cards[-1]) if cards else 0),
        ("({}.rank + 0)", "card", rank),
        ("(left_of({}, {}) + 0)", "player number", lambda seat, n: (seat + n - 1) % 3 + 1),
        ("chips[{}]", "player", lambda seat: 4),
    ],
    "truth": [
        ("({} < {})", "number number", lambda a, b: a < b),
        ("({} = {})", "number number", lambda a, b: a == b),
        ("({} = {})", "truth truth", lambda a, b: a == b),
        ("({} != {})", "numbers numbers", lambda a, b: a != b),
        ("({} <= {})", "numbers numbers", lambda a, b: a <= b),
        ("({} and {})", "truth truth", lambda a, b: a and b),
        ("({} or {})", "truth truth", lambda a, b: a or b),
        ("(not {})", "truth", lambda a: not a),
        ("({} in {})", "number numbers", lambda a, items: a in items),
        ("({} not in {})", "card cards", lambda a, items: a not in items),
        ("({} in ({}, {}))", "cards cards cards", lambda a, b, c: a in (b, c)),
        ("({} is empty)", "cards", lambda items: not items),
        ("({}.suit = {}.suit)", "card card", lambda a, b: a[0] == b[0]),
    ],
    "player": [("right_of({})", "player", lambda seat: (seat - 2) % 3 + 1)],
    "card": [
        ("first({} + {})", "cards card", lambda cards, card: [*cards, card][0]),
        ("(if {} then {} else {})", "truth card card", lambda test, a, b: a if test else b),
    ],
    "numbers": [
        ("({}, {})", "number number", lambda a, b: [a, b]),
        ("(1 to {} mod 4)", "number", lambda n: list(range(1, n % 4 + 1))),
        ("({} + {})", "numbers numbers", lambda a, b: a + b),
        ("({} - {})", "numbers number", lambda items, n: [each for each in items if each != n]),
        ("sorted({})", "numbers", sorted),
        ("distinct({})", "numbers", lambda items: list(dict.fromkeys(items))),
        ("backwards({})", "numbers", lambda items: items[::-1]),
        ("(if {} then {} else {})", "truth numbers numbers", lambda test, a, b: a if test else b),
    ],
    "cards": [
        ("({},)", "card", lambda card: [card]),
        ("first({}, {})", "cards number", lambda cards, n: cards[: max(n, 0)]),
        ("({} - {})", "cards cards", lambda a, b: [card for card in a if card not in b]),
        ("(if {} then {} else {})", "truth cards cards", lambda test, a, b: a if test else b),
    ],
}
CONSTANTS = {
    "number": [("0", 0), ("2", 2), ("5", 5)],
    "truth": [("true", True), ("false", False)],
    "player": [("left_of(1)", 2)],
    "card": [("R1", "R1"), ("B3", "B3")],
    "numbers": [("(2, 0, 2)", [2, 0, 2]), ("(1 to 0)", [])],
    "cards": [("(B2, R4)", ["B2", "R4"]), ("top(deck, 8)", CARDS)],
}
VARIABLES = {"n": "number", "lit": "truth", "dealer": "player", "high": "card", "log": "numbers"}
SETTINGS = [
    {"n": 3, "lit": True, "dealer": 1, "high": "R2", "log": [1, 3]},
    {"n": 0, "lit": False, "dealer": 3, "high": "B4", "log": []},
    {"n": -2, "lit": True, "dealer": 3, "high": "R1", "log": [2, 2, 0]},
]


class Maker:
    """Makes pairs of an expression's text and a Python function of its names' values."""

    def __init__(self, seed):
        self.random, self.terms, self.names = random.Random(seed), {}, 0
        for _ in range(6):
            self.add_term()

    def make(self, kind, depth, scope):
        pick = self.random.choice
        if depth <= 0 or self.random.random() < 0.1:
            names = [name for name in scope if scope[name] == kind]
            if names and self.random.random() < 0.7:
                name = pick(names + names[-1:])
                return name, lambda values: values[name]
            text, value = pick(CONSTANTS[kind])
            return text, lambda values: value
        if kind in ("numbers", "cards", "truth") and self.random.random() < 0.4:
            return self.loop(kind, depth, scope)
        terms = [form for gives, _, form in self.terms.values() if gives == kind]
        is_term = terms and self.random.random() < 0.3
        written, kinds, meaning = pick(terms if is_term else FORMS[kind])
        texts, operands = zip(*(self.make(each, depth - 1, scope) for each in kinds.split()), strict=True)
        return written.format(*texts), lambda values: meaning(
            *(operand(values) for operand in operands), *[values][: bool(is_term)]
        )

    def loop(self, kind, depth, scope):
        self.names += 1
        x, over = f"x{self.names}", "card" if kind == "cards" else self.random.choice(["number", "card"])
        inner = scope | {x: over}
        source, items = self.make(f"{over}s", depth - 1, scope)
        test, holds = self.make("truth", depth - 1, inner)
        item, value = self.make("number", depth - 1, inner)

        def each(values, filtered=True):
            rounds = [values | {x: one} for one in items(values)]
            return [one for one in rounds if not filtered or holds(one)]

        where = f"{x} in {source} where {test}"
        return self.random.choice(
            {
                "truth": [
                    (f"any({where})", lambda v: bool(each(v))),
                    (f"all({test} for {x} in {source})", lambda v: all(map(holds, each(v, False)))),
                ],
                "numbers": [
                    (f"({item} for {where})", lambda v: list(map(value, each(v)))),
                    (f"({item} for {x} in {source})", lambda v: list(map(value, each(v, False)))),
                    (
                        f"({item} for {where} for y in 1 to 2)",
                        lambda v: [value(w) for w in each(v) for _ in "12"],
                    ),
                ],
                "cards": [
                    (f"({where})", lambda v: [one[x] for one in each(v)]),
                    (f"sorted({where} by {item})", lambda v: [one[x] for one in sorted(each(v), key=value)]),
                ],
            }[kind]
        )

    def add_term(self):
        name, gives = f"term{len(self.terms)}", self.random.choice(["number", "truth", "numbers", "cards"])
        kinds = self.random.choices(["number", "card", "numbers", "truth"], k=2)
        text, body = self.make(gives, 2, VARIABLES | dict(zip("ab", kinds, strict=True)))
        form = f"{name}({{}}, {{}})", " ".join(kinds), lambda a, b, values: body(values | {"a": a, "b": b})
        self.terms[name] = gives, text, form


def random_rules(folder, maker, work, actions=()):
    """A game that does `work` once for each of the settings."""

    def written(value):
        return f"({''.join(f'{n},' for n in value)})" if isinstance(value, list) else str(value).lower()

    lines = ["name: Random", "players: 3", f"uses: {DECK.name}", "zones: {deck: {seen_by: nobody}}", "state:"]
    lines += ["  n: number", "  lit: truth", "  dealer: player", "  high: card", "  log: list of number"]
    lines += ["  chips: {type: number, one_per: player, start: 4}", "  found: list of list of number"]
    lines += ["terms:", *(f"  {name}(a, b): {text}" for name, (_, text, _) in maker.terms.items())]
    lines += [*actions, "steps:", "  game: |"]
    for setting in SETTINGS:
        lines += [f"    set {k} to {v if k == 'high' else written(v)}" for k, v in setting.items()]
        lines.append("    work")
    (folder / DECK.name).write_bytes(DECK.read_bytes())
    (folder / "random.yaml").write_text("\n".join([*lines, "  work: |", *(f"    {line}" for line in work)]))
    return load(folder / "random.yaml")


@pytest.mark.parametrize("seed", range(5))
def test_expressions_mean_what_python_makes_of_them(seed, tmp_path):
    maker = Maker(seed)
    made = [maker.make("numbers", 4, VARIABLES) for _ in range(12)]
    program = random_rules(tmp_path, maker, [f"set found to found + ({text},)" for text, _ in made]).quiet
    found = Machine.start(program, 0).state[program.layout.slots["found"][None]]
    expected = [(text, meaning(setting)) for setting in SETTINGS for text, meaning in made]
    for value, (text, wanted) in zip(found, expected, strict=True):
        assert list(value) == wanted, text


@pytest.mark.parametrize("seed", range(9))
def test_requirements_duties_and_permissions_narrow_as_documented(seed, tmp_path):
    maker, scope = Maker(seed), dict(VARIABLES)
    lines, picks, rules = ["actions:", "  skip: {}", "  act:", "    pick:"], {}, {}
    for name, kind in [("p", "card"), ("q", "number"), ("r", "card")][: seed % 3 + 1]:
        text, picks[name] = maker.make(f"{kind}s", 2, scope)
        lines.append(f"      {name}: {text} + {'(R1, B2, B3)' if kind == 'card' else '(1, 2)'}")
        scope[name] = kind
    for section, count in (("requires", 1), ("if_able", 3), ("may_always", 2)):
        lines.append(f"    {section}:")
        for name in (f"{section}{number}" for number in range(count)):
            (when, applies), (rule, holds) = (maker.make("truth", depth, scope) for depth in (1, 2))
            lines += [f"      {name}:", f"        when: {when}", f"        rule: {rule}", "        say: No."]
            rules.setdefault(section, []).append((applies, holds))

    game = random_rules(tmp_path, maker, ["1 chooses act or skip"], lines).start(0)
    for setting in SETTINGS:
        every = [setting]
        for name, items in picks.items():
            more = ["R1", "B2", "B3"] if scope[name] == "card" else [1, 2]
            every = [each | {name: item} for each in every for item in dict.fromkeys(items(each) + more)]
        possible = left = [
            v for v in every if all(not when(v) or rule(v) for when, rule in rules["requires"])
        ]
        for when, rule in rules["if_able"]:
            left = [v for v in left if not when(v) or rule(v)] or left
        free = [v for v in possible if any(when(v) and rule(v) for when, rule in rules["may_always"])]
        legal = [{name: v[name] for name in picks} for v in possible if v in left or v in free]
        assert [action.args for action in game.legal() if action.name == "act"] == legal
        for refused in (v for v in every[::3] if v not in left and v not in free):
            with pytest.raises(
                IllegalAction, match="rule: if_able" if refused in possible else "rule: requires"
            ):
                game.apply(" ".join(["act", *(f"{name} {refused[name]}" for name in picks)]))
        game.apply("skip")
