"""Random steps against a plain reading of the language's page.

They mix loops, calls, locals, decisions within actions, `leave`, `choose again` and `whenever`.
"""

import random

import pytest

from cardwright.interpreter.machine import Machine
from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree
from tests.rulesets.game_tools import position

ROUTINES = 7
MOST_DECISIONS = 60


class Leave(Exception):
    pass


class Plain:
    """The plain reading. A statement is a tuple: its text, its kind, and its operands."""

    def __init__(self, routines):
        self.routines, self.log, self.n, self.held = routines, [], 0, False

    def set(self, n):
        self.n, before = n, self.held
        self.held = n % 5 == 3
        if self.held and not before:
            self.log.append(-1)

    def catching(self, name, steps):
        try:
            yield from steps
        except Leave as left:
            if left.args != (name,):
                raise
            return True
        return False

    def call(self, number, argument):
        yield from self.catching(f"step{number}", self.run(self.routines[number], {"given": argument}))

    def rounds(self, body, names, name, items):
        for item in items:
            yield from self.run(body, names | {name: item})

    def run(self, body, names):
        for _, kind, *operands in body:
            match kind, *operands:
                case "note", mark, name:
                    self.log.append(1000 * mark + names[name])
                    self.set(self.n + 1)
                case "let", name:
                    names = names | {name: self.n}
                case "if", name, yes, no:
                    yield from self.run(yes if (self.n + names[name]) % 3 else no, names)
                case "for", name, inner:
                    items = (item for item in range(1, self.n % 3 + 2) if (item + self.n) % 4)
                    yield from self.catching("loop", self.rounds(inner, names, name, items))
                case "while", name, inner:
                    goal = self.n + 3
                    items = iter(lambda goal=goal: self.n < goal and (self.set(self.n + 1) or goal), False)
                    yield from self.catching("loop", self.rounds(inner, names | {name: goal}, name, items))
                case "call", number, name:
                    yield from self.call(number, names[name])
                case "choose", number, seat:
                    while True:
                        pick = yield seat
                        effect = self.run(self.routines[number], {"given": pick})
                        if not (yield from self.catching("again", effect)):
                            break
                case "leave", target:
                    if self.n % 3 == 0:
                        raise Leave(target)


class Maker:
    """Routine 0 is a step, and each other routine is used only by the one before it."""

    def __init__(self, seed):
        self.random, self.marks = random.Random(seed), 0
        self.is_action = [False, *(self.random.random() < 0.4 for _ in range(ROUTINES - 1))]
        self.routines = [self.body(number, 3, ["given"], False) for number in range(ROUTINES)]

    def body(self, number, depth, names, in_loop):
        names, pick = list(names), self.random.choice
        return [self.statement(number, depth, names, in_loop) for _ in range(pick([1, 2, 3]) + depth // 3)]

    def statement(self, number, depth, names, in_loop):
        pick = self.random.choice
        self.marks += 1
        name, new = pick(names), f"local{self.marks}"
        kinds = ["note", "let", "leave"] + ["if", "for", "while"] * (depth > 0)
        kind = pick(kinds + ["use", "use"] * (number + 1 < ROUTINES))
        if kind == "note":
            return [f"add {1000 * self.marks} + {name} to log", "add 1 to n"], kind, self.marks, name
        if kind == "let":
            names.append(new)
            return [f"let {new} be n"], kind, new
        if kind == "leave":
            steps = [f"step{each}" for each in range(1, number + 1) if not self.is_action[each]][-2:]
            target = pick((steps + ["loop"] * in_loop + ["again"] * self.is_action[number]) or ["step0"])
            text = "choose again" if target == "again" else f"leave {target}"
            return [f"if n mod 3 = 0: {text}"], kind, target
        if kind == "use" and self.is_action[number + 1]:
            seat = pick([1, 2])
            return [f"{seat} chooses act{number + 1}"], "choose", number + 1, seat
        if kind == "use":
            return [f"step{number + 1}({name})"], "call", number + 1, name
        if kind == "if":
            yes, no = (self.body(number, depth - 1, names, in_loop) for _ in range(2))
            return [f"if (n + {name}) mod 3 != 0:", *lines(yes), "else:", *lines(no)], kind, name, yes, no
        inner = self.body(number, depth - 1, [*names, new], True)
        heads = {
            "for": [f"for {new} in 1 to n mod 3 + 1 where ({new} + n) mod 4 != 0:"],
            "while": [f"let {new} be n + 3", f"while n < {new}:", "  add 1 to n"],
        }
        return [*heads[kind], *lines(inner)], kind, new, inner

    def ruleset(self):
        actions, steps = ["actions:"], ["steps:", "  game: |", "    for round in 1 to 3: step0(round)"]
        for number, body in enumerate(self.routines):
            if self.is_action[number]:
                actions += [f"  act{number}:", "    pick: {given: 1 to 2}", "    do: |"]
                actions += [f"    {line}" for line in lines(body)]
            else:
                steps += [f"  step{number}(given): |", *(f"  {line}" for line in lines(body))]
        head = ["name: Random", "players: 2", "state: {n: number, log: list of number}"]
        watch = ["whenever:", "  third: {when: n mod 5 = 3, do: add -1 to log}"]
        return "\n".join(head + watch + actions + steps)


def lines(body):
    return [f"  {line}" for text, *_ in body for line in text]


@pytest.mark.parametrize("seed", range(15))
def test_steps_do_what_a_plain_reading_does(seed):
    maker = Maker(seed)
    rules, plain = load_text(maker.ruleset(), "random"), Plain(maker.routines)
    assert_back_ends_agree(rules, seed, MOST_DECISIONS)
    game, fast = rules.start(0), Machine.start(rules.quiet, 0)
    for round in (1, 2, 3):
        steps, pick = plain.call(0, round), None
        while len(game.history) < MOST_DECISIONS:
            try:
                seat = steps.send(pick)
            except StopIteration:
                break
            assert (game.actor, list(game.view()["state"]["log"])) == (seat, plain.log)
            pick = maker.random.choice([1, 2])
            game, fast = game.clone(), fast.clone()
            game.apply(game.legal()[pick - 1])
            fast.take(fast.offers[0][0], pick)
            assert position(fast) == position(game.machine)
    if len(game.history) < MOST_DECISIONS:
        assert (game.over, list(game.view()["state"]["log"])) == (True, plain.log)
