"""Rulesets that a stranger might send. The tests assert the outcomes, and benchmarks/limits.py times them."""

import os

from tests.playtest.audit.checking_tools import tiny

SECRET = "hunter2"


def joined(pattern, count, glue="\n"):
    return glue.join(pattern.format(n=n, next=n + 1) for n in range(count))


def named(name, value, count):
    """Entries whose names, and values if they are text, hold their number as {n}."""
    return {
        name.format(n=n): value.format(n=n, next=n + 1) if isinstance(value, str) else value
        for n in range(count)
    }


def showing(expression, **parts):
    return tiny(f"let x be {expression}", **parts)


def chain(length):
    files = {f"v{n}.yaml": f"extends: v{n + 1}.yaml\n" for n in range(1, length)}
    return {"game.yaml": "extends: v1.yaml\n", **files, f"v{length}.yaml": tiny()}


def cards(count):
    return tiny(tables={"ranks": "rank  value\n" + joined("{n}  {n}", count)})


def zones(count):
    return tiny("deck => heap[1]", zones={"heap": {"one_per": f"1 to {count - 4}", "seen_by": "nobody"}})


def players(count):
    return tiny(players=str(count), tables={"ranks": "rank  value\n" + joined("{n}  {n}", 40)})


def nested_ifs(depth, inner="first(players) chooses wait"):
    lines = [" " * n + "if pile is empty:" for n in range(depth)] + [" " * depth + inner]
    return tiny("\n".join(lines), actions={"wait": {}})


def nested_loops(depth):
    lines = [" " * n + f"for n{n} in top(hand[1], 1):" for n in range(depth)] + [" " * depth + 'say "Deep."']
    return tiny("\n".join(lines))


def step_chain(depth):
    return tiny("s0", steps=named("s{n}", "s{next}", depth) | {f"s{depth}": 'say "Deep."'})


def term_chain(depth, body="t{next}", last="count(pile)"):
    return showing("t0", terms=named("t{n}", body, depth) | {f"t{depth}": last})


def bidding(most):
    return tiny("1 chooses bid", actions={"bid": {"pick": {"amount": f"1 to {most}"}}})


def alias_bomb():
    levels = [f"a{n + 1}: &a{n + 1} [{joined(f'*a{n}', 10, ', ')}]" for n in range(12)]
    return "a0: &a0 [x, x]\n" + "\n".join(levels) + "\n"


def extending(name, content):
    return {"game.yaml": f"extends: {name}\n", name: content}


HEAVY = "count(n for n in 1 to 200000 where n > count(pile)) > 0"
"""A test that takes about half of the work that one decision may."""

REFUSED = {
    "a file over 1 MB": ("limit", lambda: tiny(about="x" * 2**20)),
    "200,001 YAML nodes": ("limit", lambda: f"name: x\nuses: [{joined('a', 200_001, ',')}]\n"),
    "YAML nested 101 deep": ("limit", lambda: "name: " + "[" * 101 + "]" * 101),
    "YAML nested 500,000 deep": ("limit", lambda: "name: " + "[" * 500_000),
    "an alias bomb": ("limit", alias_bomb),
    "an alias of a long text, many times": (
        "limit",
        lambda: f"about: &a {'x' * 500_000}\nuses: [{joined('*a', 5000, ', ')}]\n",
    ),
    "an alias inside itself": ("yaml-syntax", lambda: "name: &a [*a]\n"),
    "a Python tag": ("yaml-syntax", lambda: "name: !!python/object/apply:os.getcwd []\n"),
    "a control character": ("bad-character", lambda: tiny() + "about: \x1b[2J\n"),
    "an escaped control character": ("bad-character", lambda: tiny() + 'about: "\\e[2J"\n'),
    "a chain of 21 extends": ("limit", lambda: chain(21)),
    "a cycle of extends": ("bad-extends", lambda: extending("other.yaml", "extends: game.yaml\n")),
    "extends of a private file": ("bad-extends", lambda: extending("keys.yaml", f"password: {SECRET}\n")),
    "extends of a file that is not YAML": (
        "bad-extends",
        lambda: extending("notes.txt", f"name: {SECRET}\n"),
    ),
    "extends of a pipe": ("unreadable-file", lambda: extending("pipe.yaml", os.mkfifo)),
    "extends of a folder": ("unreadable-file", lambda: extending("folder.yaml", os.mkdir)),
    "21 decks": (
        "limit",
        lambda: (
            {"game.yaml": tiny(uses=[f"d{n}.yaml" for n in range(21)])}
            | named("d{n}.yaml", "tables:\n  t{n}: |\n    k\n    a\n", 21)
        ),
    ),
    "101 nested calls": ("limit", lambda: showing("abs(" * 101 + "1" + ")" * 101)),
    "400,000 nested brackets": ("limit", lambda: showing("(" * 400_000 + "1" + ")" * 400_000)),
    "a chain of 400,000 sums": ("limit", lambda: showing(joined("1", 400_000, "+"))),
    "a list of 1 MB": ("limit", lambda: showing("(" + joined("1", 500_000, ",") + ")")),
    "a chain of 102 terms": ("limit", lambda: term_chain(102)),
    "a chain of 20,000 terms": ("limit", lambda: term_chain(20_000)),
    "101 nested ifs": ("limit", lambda: nested_ifs(101)),
    "a chain of 102 steps": ("limit", lambda: step_chain(102)),
    "a chain of 20,000 steps": ("limit", lambda: step_chain(20_000)),
    "a term that uses itself": ("recursion", lambda: term_chain(3, last="t0")),
    "2,001 cards": ("limit", lambda: cards(2001)),
    "a product of a billion cards": (
        "limit",
        lambda: tiny(
            tables={name: f"{name}\n" + joined(name + "{n}", 1000) for name in "abc"},
            cards={"more": {"each": ["a", "b", "c"]}},
        ),
    ),
    "a billion copies": ("limit", lambda: tiny(cards={"pack": {"copies": "1000000000"}})),
    "2,000 cards of 600 columns": (
        "limit",
        lambda: tiny(
            tables={
                "ranks": "rank\n" + joined("{n}", 2000),
                "wide": f"key  {joined('c{n}', 600, '  ')}\nk  {joined('1', 600, '  ')}",
            },
            cards={"pack": {"each": ["ranks", "wide"]}},
        ),
    ),
    "2,001 zones": ("limit", lambda: zones(2001)),
    "a billion zones": ("limit", lambda: zones(10**9)),
    "17 players": ("limit", lambda: players(17)),
    "over 200,000 values of state": (
        "limit",
        lambda: tiny(state=named("v{n}", {"type": "number", "one_per": "1 to 2000"}, 101)),
    ),
    "a number of 65 bits": ("limit", lambda: showing(str(2**64))),
    "a number of 100,000 digits": ("limit", lambda: showing("9" * 100_000)),
    "a cell of 100,000 digits": ("limit", lambda: tiny(tables={"ranks": "rank  value\n1  " + "9" * 100_000})),
    "a number that keeps squaring": ("limit", lambda: tiny("let x be 3\nrepeat 60: set x to x * x")),
    "a fraction that keeps shrinking": ("limit", lambda: tiny("let x be 1/3\nrepeat 60: set x to x * x")),
    "a list that keeps doubling": ("limit", lambda: tiny("let x be (1, 2)\nrepeat 60: set x to x + x")),
    "an endless loop": ("limit", lambda: tiny("repeat: shuffle pile")),
    "an endless loop of narration": ("limit", lambda: tiny('repeat: say "{all cards}"', examples={"a": {}})),
    "an endless loop of decisions": (
        "endless-game",
        lambda: tiny("repeat: 1 chooses wait", actions={"wait": {}}),
    ),
    "a range of a trillion": ("limit", lambda: showing("count(1 to 1000000000000)")),
    "an exploding comprehension": (
        "limit",
        lambda: showing("count(1 " + joined("for n{n} in 1 to 99", 9, " ") + ")"),
    ),
    "exploding subsets": ("limit", lambda: showing("count(30 of (1 to 60))")),
    "terms that double at each level": ("limit", lambda: term_chain(45, "t{next} + t{next}")),
    "steps that double at each level": (
        "limit",
        lambda: tiny("s0", steps=named("s{n}", "s{next}\ns{next}", 60) | {"s60": "shuffle pile"}),
    ),
    "an exploding starting value": (
        "limit",
        lambda: showing("v", state={"v": {"type": "number", "start": "count(30 of (1 to 60))"}}),
    ),
    "an exploding rulebook": ("limit", lambda: tiny(rulebook={"goal": "{count(30 of (1 to 60))}"})),
    "an exploding display": ("limit", lambda: tiny(display={"table": "{count(30 of (1 to 60))}"})),
    "100,001 legal actions": ("limit", lambda: bidding(100_001)),
    "20,000 unknown names": ("unknown-name", lambda: tiny(terms=named("term{n}", "trem{n}", 20_000))),
    "20,000 syntax errors": ("syntax", lambda: tiny(joined("set x{n} too", 20_000))),
}
"""Each with the code of its refusal."""

AT_THE_LIMIT = {
    "a file of nearly 1 MB": lambda: tiny(about="x " * 520_000),
    "a chain of 20 extends": lambda: chain(20),
    "99 nested calls": lambda: showing("abs(" * 98 + "count(pile)" + ")" * 98),
    "100 nested brackets": lambda: showing("(" * 99 + "1" + ")" * 99),
    "a chain of 99 sums": lambda: showing(joined("count(pile)", 98, "+")),
    "a chain of 99 terms": lambda: term_chain(98),
    "a chain of 98 conditions": lambda: showing(joined("if count(pile) = {n} then {n} else", 97, " ") + " 0"),
    "32 nested comprehensions": lambda: showing(
        joined("any(c{n} in hand[1] where", 32, " ") + " true" + ")" * 32
    ),
    "98 nested ifs": lambda: nested_ifs(98),
    "98 nested loops": lambda: nested_loops(98),
    "a chain of 98 steps": lambda: step_chain(97),
    "2,000 cards": lambda: cards(2000),
    "2,000 zones": lambda: zones(2000),
    "16 players": lambda: players("2 to 16"),
    "the largest number": lambda: showing(f"{2**63 - 2} + 1"),
    "100,000 legal actions": lambda: bidding(100_000),
    "a loop of 300,000 rounds": lambda: tiny("let x be 0\nrepeat 300000: add 1 to x"),
}
"""Each checks with no error."""

GROWING = {
    "statements": lambda n: tiny("let x be 0\n" + joined("if count(pile) = {n}: add {n} to x", n)),
    "decisions": lambda n: tiny(joined("if count(pile) != {next}: 1 chooses wait", n), actions={"wait": {}}),
    "terms": lambda n: tiny(joined("let x{n} be t{n}", n), terms=named("t{n}", "count(pile) + {n}", n)),
    "steps": lambda n: tiny(joined("s{n}", n), steps=named("s{n}", 'say "{n}"', n)),
    "actions": lambda n: tiny("1 chooses " + joined("a{n}", n, " or "), actions=named("a{n}", {}, n)),
    "requirements": lambda n: tiny(
        actions={"play": {"requires": named("r{n}", {"rule": "card.value > 0", "say": "No."}, n)}}
    ),
    "duties": lambda n: tiny(
        actions={"play": {"if_able": named("r{n}", {"rule": "card.value > 1", "say": "No."}, n)}}
    ),
    "variables": lambda n: tiny(joined("add 1 to v{n}", n), state=named("v{n}", "number", n)),
    "options": lambda n: tiny(joined("let x{n} be o{n}", n), options=named("o{n}", {"default": "1"}, n)),
    "rows": lambda n: showing("count(big)", tables={"big": "key  a  b\n" + joined("k{n}  {n}  w{n}", 5 * n)}),
    "columns": lambda n: tiny(
        tables={"ranks": "\n".join(f"{key}  {joined('c{n}', n, '  ')}" for key in ("rank", 1, 2, 3, 4))}
    ),
    "tables": lambda n: tiny(joined("let x{n} be t{n}", n), tables=named("t{n}", "key{n}  a\nk{n}  1\n", n)),
    "items of a list": lambda n: showing("(" + joined("count(pile) + {n}", n, ", ") + ")"),
    "placeholders": lambda n: tiny('say "' + joined("{{count(pile) + {n}}}", n, " ") + '"'),
    "panels": lambda n: tiny(display=named("p{n}", "{{count(pile) + {n}}}", n)),
    "topics": lambda n: tiny(rulebook=named("p{n}", "{{count(ranks) + {n}}}", n)),
    "invariants": lambda n: tiny(invariants=named("i{n}", "count(pile) < 5 + {n}", n)),
    "measures": lambda n: tiny(measures=named("m{n}", {"value": "count(pile)"}, n)),
    "whenevers": lambda n: tiny(whenever=named("w{n}", {"when": "count(pile) = 1", "do": 'say "One."'}, n)),
    "rules": lambda n: tiny(
        "do matching_rule.move",
        rule_fields={"move": "changes"},
        rules=named("r{n}", {"when": "pile is empty", "move": "pile => deck"}, n),
    ),
    "bots": lambda n: tiny(bots=named("b{n}", {"prefer": {"play": "card.value"}}, n)),
    "examples": lambda n: tiny(examples=named("e{n}", {"expect": "pile is empty"}, n)),
    "examples with their own steps": lambda n: tiny(
        examples={f"e{k}": {"during": f'say "{k}"', "expect": "pile is empty"} for k in range(n)}
    ),
}
"""Each is a sound ruleset with n of something."""

COSTLY = {
    "2,000 costly invariants": lambda: tiny(invariants=named("i{n}", HEAVY, 2000)),
    "2,000 costly examples": lambda: tiny(examples=named("e{n}", {"expect": HEAVY}, 2000)),
    "2,000 costly measures": lambda: tiny(measures=named("m{n}", {"value": HEAVY}, 2000)),
    "2,000 costly topics": lambda: tiny(
        rulebook=named("t{n}", "{{" + HEAVY.replace("pile", "ranks") + "}}", 2000)
    ),
    "2,000 costly starting values": lambda: tiny(
        state=named("v{n}", {"type": "truth", "start": HEAVY.replace("pile", "ranks")}, 2000)
    ),
    "2,000 cards with costly values": lambda: tiny(
        "let x be sum(deck)",
        tables={"ranks": "rank\n" + joined("{n}", 2000)},
        cards={"pack": {"value": "count(n for n in 1 to 200000 where n > card.rank)"}},
    ),
    "an endless game of costly decisions": lambda: tiny(
        "repeat: 1 chooses wait", actions={"wait": {"requires": {"r": {"rule": HEAVY, "say": "No."}}}}
    ),
    "an endless game with 200,000 variables": lambda: tiny(
        "repeat 15000:\n  add 1 to v0[1]\n  1 chooses wait",
        actions={"wait": {}},
        state=named("v{n}", {"type": "number", "one_per": "1 to 2000"}, 99),
    ),
    "a long game that shuffles 2,000 cards": lambda: tiny(
        "repeat 15000:\n  repeat 20: shuffle deck\n  1 chooses wait",
        actions={"wait": {}},
        tables={"ranks": "rank\n" + joined("{n}", 2000)},
    ),
    "a long game of much narration": lambda: tiny(
        'repeat 15000:\n  repeat 20000: say "{hand[1]}"\n  1 chooses wait', actions={"wait": {}}
    ),
    "a long game of 100,000 legal actions": lambda: tiny(
        "repeat 15000: 1 chooses bid", actions={"bid": {"pick": {"amount": "1 to 100000"}}}
    ),
    "an example of 2,000 wide decisions": lambda: tiny(
        "repeat 15000: 1 chooses bid",
        actions={"bid": {"pick": {"amount": "1 to 100000"}}},
        examples={"long": {"after": ["bid 1"] * 2000}},
    ),
    "an example of 2,000 wide refusals": lambda: tiny(
        "1 chooses bid",
        actions={"bid": {"pick": {"amount": "1 to 100000"}}},
        examples={"long": {"allowed": ["bid 1"] * 2000, "refused": ["bid 0"] * 2000}},
    ),
    "2,000 examples with their own options": lambda: tiny(
        joined("let x{n} be count(k for k in 1 to 3000 where k > o + {n})", 200),
        options={"o": {"default": "1"}},
        examples={f"e{n}": {"options": {"o": str(n)}} for n in range(2000)},
    ),
    "sentences that double at each level": lambda: tiny(
        "say t0",
        terms=named("t{n}", '"{{t{next}}}{{t{next}}}"', 45) | {"t45": '"ha"'},
        display={"table": "{t0}"},
        rulebook={"goal": "{t0}"},
        actions={"play": {"if_able": {"high": {"rule": "card.value > 2", "say": "{t0}"}}}},
    ),
    "a loop that says such a sentence": lambda: tiny(
        "repeat 50000: say t0", terms=named("t{n}", '"{{t{next}}}{{t{next}}}"', 14) | {"t14": '"ha"'}
    ),
    "a long game of many events": lambda: tiny(
        'repeat 15000:\n  repeat 100: say "Again."\n  1 chooses wait', actions={"wait": {}}
    ),
    "a long term for 190 kinds of value": lambda: tiny(
        joined('let x{n} be t("w{n}")', 190), terms={"t(a)": "count((" + joined("a", 10_000, ", ") + "))"}
    ),
    "a long action chosen in 2,000 places": lambda: tiny(
        joined("1 chooses wait", 2000), actions={"wait": {"say": joined("{{count(pile) + {n}}}", 2000, " ")}}
    ),
    "a wide action chosen in 2,000 places": lambda: tiny(
        joined("1 chooses wait", 2000),
        actions={"wait": {"do": "let x be (" + joined("count(pile) + {n}", 2000, ", ") + ")"}},
    ),
    "2,000 cards with 2,000 columns, for 16 counts": lambda: tiny(
        players="1 to 16",
        tables={
            "ranks": "rank\n" + joined("{n}", 2000),
            "wide": f"key  {joined('c{n}', 20000, '  ')}\nk  {joined('1', 20000, '  ')}",
        },
        cards={"pack": {"each": ["ranks", "wide"]}},
    ),
    "a table of 60,000 words, named 20,000 times": lambda: tiny(
        joined("let x{n} be big", 20_000), tables={"big": "key\n" + joined("k{n}", 60_000)}
    ),
    "two tables of 30,000 words, joined 10,000 times": lambda: tiny(
        joined("let x{n} be a + b", 10_000), tables={k: f"{k}\n" + joined(k + "{n}", 30_000) for k in "ab"}
    ),
    "2,000 cards, named 30,000 times": lambda: tiny(
        joined("let x{n} be all cards", 30_000), tables={"ranks": "rank\n" + joined("{n}", 2000)}
    ),
    "a step of 1 MB": lambda: tiny(joined("shuffle pile", 58_000)),
    "a sentence of 1 MB": lambda: tiny('say "' + "{1}" * 340_000 + '"'),
    "a line of a million quotes": lambda: tiny("say " + "'\"" * 250_000 + "\nshuffle pile"),
    "a sentence of a million braces": lambda: tiny(rulebook={"goal": "{ " * 500_000}),
}
"""Within the limits, and made to take as much as they can. Whatever the verdict, it must come."""
