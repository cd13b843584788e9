"""Random rulesets that are well typed, and between them use every operation and statement.

A form is text with <type> where a random expression of that type goes. Few forms can fail, so that most
games run for a while; those that do are what shows whether a fault is a trap.
"""

import random
import re

from cardwright.interpreter.rules import load_text
from tests.interpreter.back_ends import assert_back_ends_agree

HEAD = """\
name: Generated
players: 2 to 4
default_players: {players}
teams: 2
options: {{most: {{default: {most}, unlimited: true}}, rate: {{type: decimal, default: 0.25}}}}
tables:
  suits: |
    suit   mark  warm   power
    red    R     true   3/5
    black  B     false  2/0
  ranks: |
    rank  value  bonus
    1     4      none
    2     1      2
    3     3      -1
    4     3      none
    5     7      1
    6     2      900
    7     5      0
    8     0      3
    9     6      1
    10    1      2
cards:
  little: {{each: [suits, ranks], id: "{{mark}}{{rank}}"{copies}}}
zones:
  deck: {{seen_by: nobody}}
  pile: {{seen_by: everyone}}
  hand: {{one_per: player, seen_by: owner}}
  won: {{one_per: team, seen_by: team}}
  column: {{one_per: 1 to 3, seen_by: nobody}}
  row: {{one_per: [player, suits], seen_by: others}}
state:
  n: number
  noted: number
  either: number or suits or none
  nickname: {{type: word, start: '"red"'}}
  side: team
  d: decimal
  flag: truth
  high: card or none
  lead: player
  colour: suits or none
  log: list of number
  kept: list of card
  melds: list of list of card
  chips: {{type: number, one_per: player, start: 3}}
  secret: {{type: number, one_per: player, seen_by: owner}}
  marks: {{type: number, one_per: card}}
  grid: {{type: number, one_per: [player, 1 to 2]}}
"""

FORMS = {
    "number": """0 | 1 | 2 | 3 | -2 | n | chips[<player>] | count(<cards>)
        | grid[<player>][1] || (<number> + <number>) | (<number> - <number>)
        | (<number> * <number> mod 50) | (<number> mod 3) | (<number> mod -4) | abs(<number>)
        | max(<number>, <number>) | min(<number>, <number>, most) | distance(<number>, <number>)
        | sum(<numbers>) | sum(<cards>) | round_up(<decimal>) | round_down(<decimal>) | (<card>.rank + 0)
        | <card>.value | marks[<card>] | (0 + <maybe>) | (if <truth> then <number> else <number>)
        | count(<lists>) | weight(<card>) | (0 + <player>) | twice(<number>) | <card>[power/]
        | <word>[/power] | power(<number> mod 4, <number> mod 5) | (-<number>) | sum(chips)
        | sum(<lists>:count(@cards)) | secret[<player>] | ranks[<number> mod 10 + 1].value""",
    "risky number": """<card>.bonus | first(<numbers>) | max(<numbers>) | min(<numbers>)
        | (<number> + most) | position(<card>, <cards>) | (<number> mod <number>)
        | item(<numbers>, <number>) | ranks[0 + <number>].value | power(<number>, <number>)
        | (<maybe>.rank + 0) | chips[0 + <number>] | (<number> * most) | chips[<card>.owner]
        | chips[<card>.played_from] | grid[<player>][0 + <number>]""",
    "decimal": """d | rate | 0.5 | score[<player>] || (<decimal> + <decimal>) | (<decimal> - <number>)
        | (<number> / 4) | (<decimal> * rate) | (<decimal> mod 1.5) | abs(<decimal>)
        | max(<decimal>, <number>) | min(<decimal>, 2.5) | sum(score) | max(score) | (-<decimal>)
        | distance(<decimal>, <number>) | sum(<numbers>:@number / 2) | power(rate, <number> mod 3)
        | score[team_of(<player>)] | product(first(<numbers>, 3):@number mod 5 / 2)""",
    "risky decimal": "(<decimal> / <decimal>) | (<number> / <number>)",
    "truth": """flag | (n mod 2 = 0) | (pile is empty) || (<number> < <number>)
        | (<number> >= <decimal>) | <card>.warm | (<decimal> <= <decimal>) | (<number> > <number>)
        | (<maybe> = <maybe>) | (<maybe> != none) | <card>.face_up | (<word> = <word>) | (not <truth>)
        | (<truth> and <truth>) | (<truth> or <truth>) | (<maybe> in <cards>) | (<number> in <numbers>)
        | (<number> in 1 to <number>) | (<cards> in <lists>) | (<cards> = <cards>)
        | (<numbers> < <numbers>) | (<numbers> >= <numbers>) | any(<cards>:<truth>)
        | all(<numbers>:<truth>) | same(<cards>:@card.suit) | consecutive(<numbers>)
        | (<lists> is empty) | <card>.reversed | same(<lists>) | (<card> in hand)
        | (<card>.owner = <player>) | (<card>.zone = <zone>) | beats(<card>, <card>)
        | (<card>.bonus = none) | (max(<numbers>) = <number>)
        | (min(<lists>:(count(@cards), 1)) = (1, 1)) | (position(<card>, <cards>) = 1)
        | (item(<numbers>, <number>) = 2) | (<card>.played_from = <player>) | (<zone>.owner = none)
        | (<zone>.key = 2) | any((<truth>, <truth>))""",
    "maybe": """high | top(<zone>) || first(<cards>) | last(<cards>) | max(<cards>) | min(<cards>)
        | <card> | highest(<cards>/<decimal>) | lowest(<cards>/(<truth>, <number>))
        | item(<cards>, <number>) | max((<maybe>, <maybe>)) | min((<maybe>, <maybe>))""",
    "card": """R1 | B5 | R10 | item(all cards, n mod 20 + 1) || some(<maybe>)
        | (if <truth> then <card> else <card>)""",
    "word": "R2.suit | B2.suit || <card>.suit | (if colour = none then <word> else colour)",
    "player": """lead | first(players) || left_of(<player>) | right_of(<player>, <number>)
        | partner_of(<player>) | left_of(<player>, <number>) | first(members(team_of(<player>)))""",
    "zone": """deck | pile | hand[lead] || hand[<player>] | column[<number> mod 3 + 1]
        | won[team_of(<player>)] | row[<player>][<word>] | <card>.zone""",
    "numbers": """log | (1 to 3) | chips | (2, 1, 2) || (<number>, <number>)
        | (<number> mod 5 to <number> mod 7) | (<numbers> + <number>) | (<numbers> - <numbers>)
        | sorted(<numbers>) | distinct(<numbers>) | (<cards>:<number>) | (<numbers>?<truth>)
        | backwards(<numbers>) | first(<numbers>, <number>) | (<cards>:@card.rank + 0) | grid[<player>]
        | sorted((1 to 40):@number * <number> mod 7) | (<cards>::<number>) | rest(<numbers>, <numbers>)
        | ((1 to 30) - ((1 to 25):@number * 2)) | distinct((1 to 30):@number * <number> mod 11)""",
    "cards": """kept | cards_in(deck) | cards_in(hand[lead]) || cards_in(<zone>) | (<cards>?<truth>)
        | cards_in(hand) | (<cards> + <maybe>) | (<cards> - <cards>) | top(<cards>, <number>)
        | sorted(<cards>/<number>) | above(<card>) | below(<card>) | flatten(<lists>)
        | distinct(<cards> + <cards>) | first(<lists>) | highest(<lists>/<number>)
        | sorted(<cards>/(<number>, <decimal>)) | cards_in(row[<player>])
        | ((all cards) starting with <card>) | ((all cards) starting after <card>) | (<card>, <card>)""",
    "lists": """melds | (2 of top(deck, 4)) || (0 to <number> of first(<cards>, 5))
        | groups(<cards>/<word>) | groups(<cards>/(<truth>, <truth>))
        | runs(first(<cards>, 9)/@card.rank, <number>) | (<lists>?<truth>)
        | best_split(first(<lists>, 8)/<decimal>) | distinct(<lists>) | (<lists> - <lists>)
        | (<cards>, <cards>) | rest(<lists>, <lists>)""",
    "players": """players | (players starting after lead) || (players?<truth>)
        | members(team_of(<player>)) | (<player>, <player>)""",
}

STATEMENTS = """set n to <number> mod 1000 | add 1 to n | set d to <decimal> | set flag to <truth>
    | set high to <maybe> | set lead to <player> | set lead to <number> mod 2 + 1 | set colour to <word>
    | set log to first(<numbers>, 9) | add <number> mod 9 to log | set kept to <cards>
    | set melds to first(<lists>, 4) | add <number> mod 5 to chips[<player>] | reset chips, log
    | set secret[<player>] to <number> mod 7 | set marks[<card>] to <number> mod 7 | reset marks
    | add 1 to grid[<player>][2] | add <decimal> to score[<player>] | add 1 to score[team_of(<player>)]
    | reset grid[<player>], secret[<player>] | <maybe> => <zone> | <maybe> => <zone> face up
    | <card> => <zone> at the bottom | <cards> => <zone> | <cards> => <zone> at the bottom
    | <zone> => <zone> | <zone> => <zone> face up | <zone> => <zone> at the bottom | all cards => deck
    | shuffle <zone> | shuffle deck with reversals | turn <zone> over | swap <card> with <card>
    | sort each in <zone> by each.value | show <cards> | show <maybe> to <player>
    | show <zone> to <players> only | show hand to owner | hide <cards> | hide <zone>
    | set <card>.reversed to <truth> | say "{<number>} {<cards>}"
    | if count(deck) > 11: deal <number> mod 4 from deck to hand, 2 at a time, starting with <player>
    | set either to <word> | set either to <number> mod 9 | set side to <number> mod 2 + 1
    | set n to (<number> mod 9) * 2 / 2
    | if either != none and either != red and either != black: note(either + 1)
    | if <truth>: roll n from <numbers> + 1 | set either to nickname
    | set colour to (if <truth> then <word> else nickname) | deal <zone> to column, face up
    | deal <zone> to (pile, deck, pile), 3 at a time"""

NOTES = {
    "number": "note(VALUE)",
    "decimal": "note(round_down(VALUE * 64))",
    "truth": "note(if VALUE then 1 else 2)",
    "maybe": "note(place(VALUE))",
    "card": "note(place(VALUE))",
    "player": "note(VALUE + 0)",
    "numbers": "for one in VALUE: note(one)",
    "cards": "for one in VALUE: note(place(one))",
    "lists": "for one in VALUE: note_cards(one)",
    "players": "for one in VALUE: note(one + 0)",
}
"""Statements by which a value leaves its mark on the state, whatever happens later."""

UNFORESEEN = {
    "number": "noted mod 9 - 2",
    "decimal": "(noted mod 11 - 3) / 4",
    "truth": "noted mod 5 < 2",
    "card": "item(all cards, noted mod 20 + 1)",
    "maybe": "item(all cards, noted mod 27)",
    "word": "some_card.suit",
    "player": "left_of(lead, noted)",
    "zone": "some_card.zone",
    "numbers": "(noted mod 5, noted mod 3, 2, noted mod 7)",
    "cards": "first((all cards) starting with item(all cards, noted mod 19 + 1), noted mod 13)",
    "lists": "groups(one in some_cards by one.value mod 3)",
    "players": "first(players starting with some_player, 2)",
}
"""A value of each type that changes from round to round, so that nothing is worked out beforehand."""

NOTING = """\
  note(number): set noted to (noted * 31 + number mod 9973) mod 1000003
  note_cards(cards): |
    for one in cards: note(place(one))
    note(99)"""

_HOLE = re.compile(r"<(\w+)>")
_BINDER = re.compile(r"\(((?:<\w+>|players|\(1 to \d+\)|first\(<\w+>, \d\)))(::|[:?/])")
_ITEMS = {"cards": "card", "numbers": "number", "lists": "cards", "players": "player"}


def _split(text):
    return [" ".join(form.split()) for form in text.split("|")]


class Generator:
    def __init__(self, seed):
        self.random, self.names = random.Random(seed), 0
        self.risk = self.random.choice([0, 0, 0.01, 0.05])
        self.use_names = 0.45
        self.unmade = ["weight", "twice", "beats"]

    def name(self):
        self.names += 1
        return f"x{self.names}"

    def make(self, type, depth, scope):
        if (
            named := [name for name, each in scope.items() if each == type]
        ) and self.random.random() < self.use_names:
            return self.random.choice(named[-2:])
        leaves, others = map(_split, FORMS[type].split("||"))
        forms = others if depth > 0 and self.random.random() < 0.85 else leaves
        if depth > 0 and f"risky {type}" in FORMS and self.random.random() < self.risk:
            forms = _split(FORMS[f"risky {type}"])
        form = self.random.choice([form for form in forms if not form.startswith(tuple(self.unmade))])
        return self.fill(form, depth - 1, scope)

    def fill(self, form, depth, scope):
        """(xs:item) maps, (xs::item) does so twice, (xs?test) filters and (xs/key) ranks. @ is the item."""
        if binder := _BINDER.search(form):
            source, sign = binder.groups()
            kind = _HOLE.search(source)[1] if "<" in source else "players" if "p" in source else "numbers"
            name, end = self.name(), _closing(form, binder.end())
            inner, loop = scope | {name: _ITEMS[kind]}, f"{name} in ({self.fill(source, depth, scope)})"
            if sign == "::":
                inner[second := self.name()] = "number"
                loop += f" for {second} in 1 to {name}.rank mod 3 where {self.make('truth', depth, inner)}"
            body = self.fill(re.sub(r"@\w+", name, form[binder.end() : end]), depth, inner)
            text = {"?": f"{loop} where {body}", "/": f"{loop} by {body}"}.get(sign, f"{body} for {loop}")
            before, after = (self.fill(each, depth, scope) for each in (form[: binder.start()], form[end:]))
            return f"{before}({text}{after}"
        return _HOLE.sub(lambda hole: self.make(hole[1], depth, scope), form)

    def body(self, depth, scope, extra=()):
        scope, lines = dict(scope), []
        for _ in range(self.random.randint(1, 3)):
            kind, name = self.random.randrange(14 if depth else 9), self.name()
            if self.random.random() < 0.4:
                type = self.random.choice(list(NOTES))
                lines.append(NOTES[type].replace("VALUE", f"({self.make(type, 3, scope)})"))
            elif kind < 6:
                lines.append(
                    self.fill(self.random.choice(_split(STATEMENTS)), self.random.randint(0, 3), scope)
                )
            elif kind < 8 and extra:
                lines.append(self.fill(self.random.choice(extra), 1, scope))
            elif kind < 9:
                type = self.random.choice(["number", "cards", "lists", "decimal", "truth"])
                lines.append(f"let {name} be {self.make(type, 2, scope)}")
                scope[name] = type
            elif kind < 12:
                lines += [self.fill("if <truth>:", 2, scope), *self.block(depth, scope, extra)]
                lines += ["else:", *self.block(depth, scope, extra)] if kind == 9 else []
            else:
                items = self.random.choice(list(_ITEMS))
                lines.append(self.fill(f"for {name} in first(<{items}>, 3) where <truth>:", 1, scope))
                lines += self.block(depth, scope | {name: _ITEMS[items]}, (*extra, "if <truth>: leave loop"))
        return lines

    def block(self, depth, scope, extra):
        return [f"  {line}" for line in self.body(depth - 1, scope, extra)]

    def action(self, name, extra):
        scope, lines = {"player": "player"}, [f"  {name}:"]
        for place in range(self.random.choice([0, 1, 1, 1, 2])):
            items = self.random.choice([*_ITEMS])
            lines += ["    pick:"] * (not place) + [
                f"      p{place}: {self.fill(f'first(<{items}>, 6)', 2, scope)}"
            ]
            scope[f"p{place}"] = _ITEMS[items]
        for section in ("requires", "if_able", "may_always") if len(scope) > 1 else ("requires",):
            if self.random.random() < 0.4:
                when, rule = (self.make("truth", depth, scope) for depth in (1, 2))
                lines += [
                    f"    {section}:",
                    f"      {section}_rule:",
                    f"        when: {when}",
                    f"        rule: {rule}",
                ]
                lines.append("        say: No.")
        prefer = self.fill("if <truth> then <decimal> else 1", 2, scope)
        return [*lines, "    do: |", *(f"      {line}" for line in self.body(1, scope, extra))], prefer

    def every(self, forms):
        """Each form of one type, or each statement."""
        lines = [f"let some_{type} be {value}" for type, value in UNFORESEEN.items()]
        scope, self.use_names = {f"some_{type}": type for type in UNFORESEEN}, 1
        if forms == "statements":
            noting = "note_cards(cards_in(hand) + deck + pile)"
            return lines + [
                line for form in _split(STATEMENTS) for line in (self.fill(form, 1, scope), noting)
            ]
        values = [self.fill(form, 1, scope) for form in _split(FORMS[forms].partition("||")[2])]
        return lines + [NOTES[forms].replace("VALUE", f"({value})") for value in values]

    def ruleset(self, forms=None):
        self.risk *= forms is None
        has_copies = forms == "players" or (forms is None and self.random.random() < 0.2)
        copies = ", copies: if card.rank = 1 then 1 else 2, alike: true" * has_copies
        lines = [
            HEAD.format(
                copies=copies, players=self.random.randint(2, 4), most=self.random.choice([5, 5, "unlimited"])
            )
        ]
        lines += ["terms:", "  some(card): if card = none then B7 else card"]
        lines += ["  place(card): if card = none then 0 else position(card, all cards)"]
        for head, type, scope in (
            ("weight(a)", "number", {"a": "card"}),
            ("twice(a)", "number", {"a": "number"}),
            ("beats(a, b)", "truth", {"a": "card", "b": "card"}),
        ):
            lines.append(f"  {head}: {self.make(type, 2, scope)}")
            self.unmade.pop(0)
        again = "if <truth> and n mod 3 = 1 and player = lead: choose again"
        first, prefers = self.action("first_move", ["chore(<number>)"])
        second, prefers_too = self.action("second_move", [again, "<player> chooses first_move if able"])
        lines += [
            "actions:",
            *first,
            *second,
            "  wait: {pick: {cards: 'melds + (1 to 2 of top(deck, 3))'}}",
            "  give_up: {last_resort: 4, do: add 1 to n}",
        ]
        asking = [
            "<player> chooses first_move or second_move or wait",
            "<player> chooses second_move or give_up for <player>",
            "<players> choose first_move if able at once",
            "if <player> can first_move: chore(<number>)",
            'if <truth> and n mod 5 = 4: end "Early, at {n}." won by <players>',
        ]
        chore = self.body(1, {"given": "number"}, ["if <truth>: leave chore", "if <truth>: leave round"])
        rounds = [line for _ in range(3) for line in self.body(2, {}, asking)]
        rounds = self.every(forms) if forms else rounds
        lines += ["steps:", NOTING, "  chore(given): |", *(f"    {line}" for line in chore)]
        lines += [
            "  round: |",
            *(f"    {line}" for line in [self.fill(asking[0], 1, {}), *rounds, "chore(n)"]),
        ]
        lines += ["  game: |", "    shuffle deck", "    deal 3 from deck to hand", "    repeat 5: round"]
        lines += [f'    end "Over." won by {self.random.choice(["highest", "lowest"])} score']
        if self.random.random() < 0.5:
            lines += ["whenever:", "  alarm:", f"    when: {self.make('truth', 1, {})}", "    do: |"]
            lines += [f"      {line}" for line in self.body(0, {})]
        lines += ["progress: sum(chips)", "bots:", "  keen:", "    prefer:", f"      first_move: {prefers}"]
        lines += [f"      second_move: {prefers_too}", "measures:", "  figure:"]
        lines += [f"    value: {self.make('decimal', 2, {})}"]
        lines += [f"    by: {self.make(self.random.choice(['truth', 'word', 'maybe', 'zone']), 1, {})}"]
        # The id of an alike copy names its kind, and no one card.
        return re.sub(
            r"\b[RB](\d+)\b", r"item(all cards, \1 * 3)" if has_copies else r"\g<0>", "\n".join(lines)
        )


def _closing(form, start):
    """Where the bracket or the argument that is open at `start` ends."""
    depth = 0
    for place in range(start, len(form)):
        depth += (form[place] == "(") - (form[place] == ")")
        if depth < 0 or (depth == 0 and form[place] == ","):
            return place
    raise ValueError(form)


def agreements(seed, forms=None):
    """For three games of one ruleset, whether native code played each to its end. Raises if it differs."""
    rules = load_text(Generator(seed).ruleset(forms), f"generated {seed}")
    for game, bot in enumerate(("random", "random", "keen")):
        yield assert_back_ends_agree(rules, game, 60, bot, may_trap=True)
