"""Tells the set-up, a turn and the end from a game's steps, for an author who has not."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ...dsl.base.characters import find_all
from ...dsl.base.diagnostics import Report
from ...dsl.base.source import Text
from ...dsl.model import fields
from ...dsl.model.insertions import read_insertion
from ...dsl.model.ruleset import Ruleset
from ...dsl.syntax import tree
from ...dsl.syntax.indentation import parse_steps
from ...dsl.syntax.parser import parse_expression
from ...interpreter.engine import Switches, joined
from ..nouns import Names, capitalised, label, spaced
from .formats import Block, Heading, Points
from .phrases import YOU, Phraser, signature
from .sentences import action_names

_Lines = list[tuple[int, str]]
"""Each with its depth."""
_Tests = tuple[tuple[tree.Expression, bool], ...]
"""Each with whether it holds."""

_WINS = {
    "nobody": "Nobody wins.",
    YOU: "You win.",
    "the player": "That player wins.",
    "the players": "All share the win.",
}


@dataclass
class _Step:
    body: tree.Body
    names: Names

    @property
    def is_narration(self) -> bool:
        return all(isinstance(statement, tree.Say) for statement in self.body)


class Procedure:
    """Leaves out narration, and what the options switch off."""

    def __init__(self, ruleset: Ruleset, phraser: Phraser, switches: Switches) -> None:
        self._ruleset, self._phraser, self._switches = ruleset, phraser, switches
        self._steps = _read_steps(ruleset, phraser)
        self._actions = {
            signature(key)[0]: entry for key, entry in fields.mappings(ruleset.document.root, "actions")
        }
        self._giving = {
            name
            for name, step in self._steps.items()
            if any(isinstance(each, tree.Give) for each in _all_statements(step.body))
        }
        self._unread: list[str] = []
        self._deciding: dict[str, bool] = {}
        self._before, self._play = self._parted(self._steps["game"].body)

    def _parsed(self, text: Text) -> tree.Body:
        return parse_steps(text, Report(), self._steps)

    def setup(self) -> list[Block]:
        """All that comes before the first decision."""
        return self._outline(self._before)

    def turn(self) -> list[Block]:
        last = self._play[-1:]
        return self._outline(self._play[:-1] if last and isinstance(last[0], tree.End) else self._play)

    def action(self, name: str) -> list[Block]:
        """What it does, to one who takes it."""
        return self._outline(self._effect(name), action_names(self._ruleset.actions[name], YOU))

    def _effect(self, action: str) -> tree.Body:
        text = fields.text(self._actions[action], "do")
        return self._parsed(text) if text else ()

    def effects(self, kinds: Container[str]) -> Iterator[Block]:
        for kind, moment, text, names, is_steps in self._card_effects():
            if kind in kinds:
                yield Heading(f"{label(kind)}: {spaced(moment)}")
                if is_steps:
                    yield from self._outline(self._parsed(text), names)
                else:
                    yield f"It is {self._phraser.value(parse_expression(text, Report()), names)}."

    def _card_effects(self) -> Iterator[tuple[str, str, Text, Names, bool]]:
        root = self._ruleset.document.root
        moments = {
            signature(key)[0]: (signature(key)[1], fields.string(entry, "type") == "steps")
            for key, entry in fields.mappings(root, "moments")
        }
        for kind, entry in fields.mappings(root, "effects"):
            for moment, (parameters, is_steps) in moments.items():
                if text := fields.text(entry, moment):
                    yield kind.value, moment, text, self._phraser.naming({}, "card", *parameters), is_steps

    @cached_property
    def _bodies(self) -> list[tuple[tree.Body, Names]]:
        """All the statements that may run."""
        switches = self._switches
        bodies = [(step.body, step.names) for name, step in self._steps.items() if name in switches.steps]
        actions = (self._ruleset.actions[name] for name in self._actions if name in switches.actions)
        bodies += [(self._effect(action.name), action_names(action, "the player")) for action in actions]
        bodies += [
            (self._parsed(text), names) for *_, text, names, is_steps in self._card_effects() if is_steps
        ]
        for key, entry in fields.mappings(self._ruleset.document.root, "whenever"):
            if key.value in switches.whenever:
                when, body = fields.text(entry, "when") or key, self._parsed(fields.text(entry, "do") or key)
                bodies.append(((tree.If(when.span, parse_expression(when, Report()), body),), {}))
        return bodies

    def end(self) -> list[Block]:
        ways = [way for body, names in self._bodies for way in self._endings(body, names)]
        if self._may_run_out(self._steps["game"].body):
            ways.append("Play has run its course. The highest score wins.")
        ways = list(dict.fromkeys(ways))
        return ["The game ends in one of these ways:", Points(ways)] if ways[1:] else [*ways]

    def score(self) -> list[Block]:
        """Where it is worked out from the position."""
        text = fields.text(self._ruleset.document.root, "score")
        if text is None:
            return []
        return [f"Your score is {self._phraser.value(parse_expression(text, Report()), {'seat': YOU})}."]

    def dice(self) -> list[str]:
        """The range of each roll of numbers."""
        statements = (each for body, _ in self._bodies for each in _all_statements(body))
        sources = [each.items for each in statements if isinstance(each, tree.Roll)]
        ranges = [source for source in sources if isinstance(source, tree.Binary) and source.operator == "to"]
        return list(dict.fromkeys(self._phraser.value(each, {}) for each in ranges))

    def _may_run_out(self, body: tree.Body) -> bool:
        match body[-1:]:
            case (tree.End(),):
                return False
            case (tree.Repeat(times=None, test=None, body=inner),):
                return any(isinstance(each, tree.Leave) for each in _all_statements(inner))
            case (tree.If(body=yes, otherwise=no),):
                return self._may_run_out(yes) or self._may_run_out(no)
            case (tree.Run(step=step),) if _called(step) in self._steps:
                inner = self._steps[_called(step)].body
                return not (inner and isinstance(inner[-1], tree.End))
        return True

    def _endings(self, body: tree.Body, names: Names, tests: _Tests = ()) -> Iterator[str]:
        for statement in body:
            names = self._with_name_from(statement, names)
            match statement:
                case tree.End():
                    yield capitalised(self._condition(tests, names) + self._ending(statement, names))
                case tree.If(test=test, body=yes, otherwise=no):
                    truth = self._phraser.truth(test, names)
                    for branch, holds in ((yes, True), (no, False)):
                        if truth in (holds, None):
                            yield from self._endings(
                                branch, names, tests if truth == holds else (*tests, (test, holds))
                            )
                case tree.For(binder=binder, body=inner):
                    yield from self._endings(inner, self._phraser.naming(names, binder.name.text), tests)
                case tree.Repeat(body=inner):
                    yield from self._endings(inner, names, tests)

    def _condition(self, tests: _Tests, names: Names) -> str:
        """What an ending stands under, if there are words for it. Its own sentence may have to do."""
        gaps = self._phraser.gaps
        words = ", and ".join(self._phraser.test(test, names, holds) for test, holds in tests)
        return f"if {words}: " if words and self._phraser.gaps == gaps else ""

    def _ending(self, end: tree.End, names: Names) -> str:
        is_written_out = isinstance(end.reason, tree.Quoted | tree.Sentence)
        reason = capitalised(self._phraser.value(end.reason, names)) if is_written_out else ""
        if isinstance(end.winners, tree.BestScore):
            return f"{reason} The {'lowest' if end.winners.lowest else 'highest'} score wins.".strip()
        if end.winners is None:
            return f"{reason} The game is drawn.".strip()
        winners = self._phraser.value(end.winners, names)
        return f"{reason} {_WINS.get(winners, f'The win goes to {winners}.')}".strip()

    def _parted(self, body: tree.Body) -> tuple[tree.Body, tree.Body]:
        """Before the first decision, and from it on. A plain step that holds it is parted too."""
        for place, statement in enumerate(body):
            if self._decides(statement):
                if isinstance(statement, tree.Run) and isinstance(statement.step, tree.Name):
                    inner = self._steps[statement.step.text].body
                    if not any(isinstance(each, tree.Leave | tree.Run) for each in _all_statements(inner)):
                        before, after = self._parted(inner)
                        return body[:place] + before, after + body[place + 1 :]
                return body[:place], body[place:]
        return body, ()

    def _decides(self, statement: tree.Statement) -> bool:
        for each in _all_statements((statement,)):
            if isinstance(each, tree.Choose | tree.Do) or "may" in each.span.written.split():
                return True
            for name in self._steps_used(each):
                if name not in self._deciding:
                    self._deciding[name] = False
                    self._deciding[name] = any(map(self._decides, self._steps[name].body))
                if self._deciding[name]:
                    return True
        return False

    def _steps_used(self, statement: tree.Statement) -> list[str]:
        """The one that it runs, or those whose results it asks for."""
        match statement:
            case tree.Run(step=step):
                return [name for name in (_called(step),) if name in self._steps]
            case (
                tree.If(test=asked)
                | tree.Repeat(test=asked)
                | tree.Let(value=asked)
                | tree.Assign(value=asked)
                | tree.Give(value=asked)
            ) if asked:
                return [name for name in find_all(r"\w+", asked.span.written) if name in self._giving]
        return []

    def _with_name_from(self, statement: tree.Statement, names: Names) -> Names:
        match statement:
            case (
                tree.Let(name=tree.Name(text=name))
                | tree.Roll(target=tree.Name(text=name))
                | tree.If(test=tree.May(among=tree.Binder(name=tree.Name(text=name))))
            ):
                return self._phraser.naming(names, name)
        return names

    def _outline(self, body: tree.Body, names: Names | None = None) -> list[Block]:
        """The statements, and then each step that they lead to under its own heading."""
        self._unread = []
        blocks: list[Block] = _listed(self._lines(body, names or {}, 0))
        for name in self._unread:  # it grows
            step = self._steps[name]
            blocks += [Heading(label(name)), *_listed(self._lines(step.body, step.names, 0))]
        return blocks

    def _lines(self, body: tree.Body, names: Names, depth: int) -> _Lines:
        lines: _Lines = []
        for statement in body:
            for name in self._steps_used(statement):
                if name not in self._unread and not self._steps[name].is_narration:
                    self._unread.append(name)
            match statement:
                case tree.If():
                    lines += self._branches(statement, self._with_name_from(statement, names), depth)
                case tree.For():
                    lines += self._each(statement, names, depth)
                case tree.Repeat():
                    lines += self._under(self._repeat(statement, names), statement.body, names, depth)
                case _ if sentence := self._sentence(statement, names):
                    lines.append((depth, sentence))
            names = self._with_name_from(statement, names)
        return lines

    def _under(self, head: str, body: tree.Body, names: Names, depth: int) -> _Lines:
        lines = self._lines(body, names, depth + 1)
        if len(lines) == 1 and ":" not in lines[0][1]:
            return [(depth, f"{head}: {lines[0][1]}")]
        return [(depth, f"{head}:"), *lines] if lines else []

    def _branches(self, branch: tree.If, names: Names, depth: int) -> _Lines:
        truth = self._phraser.truth(branch.test, names)
        if truth is not None:
            return self._lines(branch.body if truth else branch.otherwise, names, depth)
        yes = self._under(f"if {self._phraser.test(branch.test, names)}", branch.body, names, depth)
        otherwise = "otherwise" if yes else f"if {self._phraser.test(branch.test, names, holds=False)}"
        return yes + self._under(otherwise, branch.otherwise, names, depth)

    def _each(self, loop: tree.For, names: Names, depth: int) -> _Lines:
        each, inner = self._phraser.each(loop.binder, names)
        one, is_of_seats, order = each.partition(" in the players")
        if is_of_seats:
            each = f"{one}{' in turn' * (not loop.at_once)}{order.replace(' ', ', ', 1)}"
        head = f"{'all at once, ' * loop.at_once}for each {each}"
        head += f", if {self._phraser.test(loop.binder.test, inner)}" if loop.binder.test else ""
        return self._under(head, loop.body, inner, depth)

    def _repeat(self, loop: tree.Repeat, names: Names) -> str:
        if loop.times:
            times = self._phraser.value(loop.times, names)
            return (
                "once"
                if times == "1"
                else f"do this {times} times"
                if times.isdecimal()
                else f"as many times as {times}"
            )
        return (
            f"until {self._phraser.test(loop.test, names, holds=False)}" if loop.test else "again and again"
        )

    def _sentence(self, statement: tree.Statement, names: Names) -> str:
        def words(node: tree.Expression) -> str:
            return self._phraser.value(node, names)

        match statement:
            case tree.Say():
                return ""
            case tree.Shuffle(zone=zone, reversals=reversals):
                return f"shuffle {words(zone)}{', turning some cards upside down' * bool(reversals)}."
            case tree.Deal():
                return self._deal(statement, names)
            case tree.Move(cards=cards, target=target, face_up=face_up, at_bottom=at_bottom, under=None):
                where = f"{'the bottom of ' * at_bottom}{words(target)}{', face up' * face_up}"
                return f"move {words(cards)} to {where}."
            case tree.Move(cards=cards, target=target, face_up=face_up, under=under) if under:
                where = f"{words(target)}{', face up' * face_up}"
                return f"slip {words(cards)} into {where}, so that the cards above number {words(under)}."
            case tree.Assign(target=target, value=value):
                return f"set {words(target)} to {words(value)}."
            case tree.Let(name=name, value=value):
                return f"call this {self._with_name_from(statement, names)[name.text]}: {words(value)}."
            case tree.Give(value=value):
                return f"the answer is {words(value)}."
            case tree.Reset(targets=targets):
                return f"reset {joined([words(target) for target in targets])}."
            case tree.Adjust(sign=sign, amount=amount, target=target):
                verb, joint = ("add", "to") if sign == "+" else ("take", "from")
                return f"{verb} {words(amount)} {joint} {words(target)}."
            case tree.Roll(target=target, items=items, times=times, audience=audience):
                chosen = self._phraser.value(target, self._with_name_from(statement, names))
                is_die = isinstance(items, tree.Binary) and items.operator == "to"
                how = (
                    f"roll {chosen} ({words(items)})"
                    if is_die
                    else f"take {chosen} at random from {words(items)}"
                )
                how += f" {words(times)} times, keeping each result" if times else ""
                return f"{how}{f', seen only by {words(audience)}' if audience else ''}."
            case tree.Swap(one=one, other=other):
                return f"swap {words(one)} with {words(other)}."
            case tree.TurnOver(zone=zone):
                return f"turn {words(zone)} over."
            case tree.Show(what=what, audience=audience, only=None | False):
                return f"show {words(what)}{f' to {words(audience)}' if audience else ''}."
            case tree.May(among=tree.Binder()):
                pass
            case tree.Do(
                changes=tree.Attribute(subject=card, name=moment) | tree.Moment(subject=card, name=moment)
            ):
                return f'carry out the "{spaced(moment.text)}" effect of {words(card)}.'
            case tree.Choose():
                return self._choice(statement, names)
            case tree.ChooseAgain():
                return "choose again."
            case tree.End():
                return f"the game ends. {self._ending(statement, names)}"
            case tree.Leave(step=step):
                return "stop repeating." if step.text == "loop" else f'that ends "{spaced(step.text)}".'
            case tree.Run(step=step) if (called := _called(step)) in self._steps:
                return self._run(called, step, names)
        return f"{self._phraser.as_written(statement)}."

    def _run(self, name: str, call: tree.Expression, names: Names) -> str:
        if self._steps[name].is_narration:
            return ""
        given = (
            [self._phraser.value(each, names) for each in call.arguments]
            if isinstance(call, tree.Call)
            else []
        )
        others = [
            f", with {words} as {parameter}"
            for words, parameter in zip(given, self._steps[name].names.values(), strict=False)
            if words != parameter
        ]
        return f'follow "{label(name)}"{"".join(others)}.'

    def _deal(self, deal: tree.Deal, names: Names) -> str:
        def words(node: tree.Expression) -> str:
            return self._phraser.value(node, names)

        count = words(deal.count) if deal.count else "all the"
        cards = (
            f"{count} card{'s' * (count != '1')}"
            if not deal.count or count.isdecimal()
            else f"as many cards as {count}"
        )
        manner = f", {words(deal.packet)} at a time" if deal.packet else ""
        manner += f", starting with {words(deal.first)}" if deal.first else ""
        manner += ", face up" * deal.face_up
        return f"deal {cards} from {words(deal.source)} to {words(deal.targets)}{manner}."

    def _choice(self, choice: tree.Choose, names: Names) -> str:
        who = self._phraser.value(choice.who, names)
        offered = [
            self._phraser.offer(replace(offer, name=tree.Name(offer.span, name)), names)
            for offer in choice.actions
            for name, entry in self._actions.items()
            if name in self._switches.actions
            and offer.name.text
            in (name, *(group.value for group in fields.words(entry.entries.get("group"))))
        ]
        actions = joined(offered, "or")
        manner = f" for {self._phraser.value(choice.whom, names)}" if choice.whom else ""
        manner += ", all at once and in secret" * choice.sealed + ", if able" * choice.if_able
        return actions and f"{who} {'may' if isinstance(choice, tree.May) else 'must'} {actions}{manner}."


def _read_steps(ruleset: Ruleset, phraser: Phraser) -> dict[str, _Step]:
    """Each with the lines that were put before and after it."""
    entries = [(read_insertion(key), key, text) for key, text in fields.texts(ruleset.document.root, "steps")]
    steps = {
        signature(key)[0]: _Step((), phraser.naming({}, *signature(key)[1]))
        for insertion, key, _ in entries
        if not insertion
    }
    for side in ("before", "", "after"):
        for insertion, key, text in entries:
            if (insertion.side if insertion else "") == side:
                name = insertion.step.normalised().value if insertion else signature(key)[0]
                steps[name].body += parse_steps(text, Report(), steps)
    return steps


def _listed(lines: _Lines) -> list[Block]:
    items = [capitalised(text) for _, text in lines]
    return [Points(items, numbered=True, depths=[depth for depth, _ in lines])] if items[1:] else [*items]


def _called(step: tree.Expression) -> str:
    name = step.name if isinstance(step, tree.Call) else step
    return name.text if isinstance(name, tree.Name) else ""


def _all_statements(body: tree.Body) -> Iterator[tree.Statement]:
    for statement in body:
        yield statement
        if isinstance(statement, tree.If | tree.For | tree.Repeat):
            yield from _all_statements(statement.body)
        if isinstance(statement, tree.If):
            yield from _all_statements(statement.otherwise)
