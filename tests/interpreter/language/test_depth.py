"""Rulesets that nest deeper than Python would, and ones that nest deeper than the language allows."""

import pytest

from cardwright.interpreter import RulesetError
from cardwright.interpreter.machine import Machine
from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree
from tests.rulesets.game_tools import position


def wrapped(form, depth):
    text = "n"
    for level in range(depth):
        text = form.format(text, x=f"x{level}")
    return {"game": [f"set n to {text}"]}


def indented(head, depth, *innermost):
    lines = [" " * level + head.format(x=f"x{level}") for level in range(depth)]
    return [*lines, *(" " * depth + line for line in innermost)]


def terms(depth):
    chain = [f"  t{level}(k): t{level + 1}(k + 1)" for level in range(depth)]
    return {"game": ["set n to t0(n)"], "more": ["terms:", *chain, f"  t{depth}(k): k"]}


def steps(depth):
    chain = {f"s{level}": [f"repeat n: s{level + 1}", "add 1 to n"] for level in range(depth)}
    return {"game": ["s0"], **chain, f"s{depth}": ["1 chooses go"]}


def picks(depth):
    chain = [f"      p{level + 1}: p{level} + 1 to p{level} + 1" for level in range(depth)]
    action = ["  far:", f"    do: set n to p{depth}", "    pick:", "      p0: n to n", *chain]
    return {"game": ["1 chooses far"], "more": action}


def left_from_afar(depth, *innermost):
    body = indented("for {x} in 1 to n:", depth, *innermost, "away")
    return {"game": ["tall", "add 1 to n"], "tall": [*body, "set n to 9"], "away": ["leave tall"]}


# Each makes a ruleset of a given depth, and says what n, which starts at 1, comes to at a depth of 30.
SHAPES = {
    "sums": (lambda depth: wrapped("({} + n)", depth), 31),
    "calls": (lambda depth: wrapped("max({}, n + 1)", depth), 2),
    "conditionals": (lambda depth: wrapped("(if n = 0 then 0 else {})", depth), 1),
    "loops in an item": (lambda depth: wrapped("sum({} + {x} for {x} in (n,))", depth), 31),
    "loops in a test": (lambda depth: wrapped("count({x} in (n,) where {x} = {})", depth), 1),
    "clauses": (
        lambda depth: wrapped("sum(2 " + " ".join(f"for x{k} in (n,)" for k in range(depth)) + ")", 1),
        2,
    ),
    "terms": (terms, 31),
    "steps": (steps, 32),
    "picks": (picks, 31),
    "else if": (
        lambda d: {"game": ["if n = 0: reset n", *["else if n = 0: reset n"] * d, "else: add 1 to n"]},
        2,
    ),
    "ifs": (lambda depth: {"game": indented("if n > 0:", depth, "add 1 to n")}, 2),
    "loops that ask": (lambda depth: {"game": indented("while n < 3:", depth, "1 chooses go")}, 3),
    "leaving": (left_from_afar, 2),
    "leaving after a choice": (lambda depth: left_from_afar(depth, "1 chooses go"), 3),
}


def rules_from(parts):
    lines = ["name: Deep", "players: 1", "state: {n: {type: number, start: 1}}"]
    lines += ["actions:", "  go: {do: add 1 to n}", *parts.pop("more", []), "steps:"]
    for name, body in parts.items():
        lines += [f"  {name}: |", *(f"    {line}" for line in body)]
    return load_text("\n".join(lines), "deep")


@pytest.mark.parametrize("shape", SHAPES)
def test_thirty_levels_play(shape):
    make, n = SHAPES[shape]
    rules = rules_from(make(30))
    machines = [Machine.start(build, 0) for build in (rules.quiet, rules.loud)]
    for machine in machines:
        machine.play_randomly(lambda: 0, 10)
        assert machine.over and machine.state[machine.program.layout.slots["n"][None]] == n
    assert position(machines[0]) == position(machines[1])
    assert_back_ends_agree(rules, 0, 10)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "picks"])
def test_two_hundred_levels_are_refused(shape):
    with pytest.raises(RulesetError, match=r"error\[limit\]"):
        rules_from(SHAPES[shape][0](200))
