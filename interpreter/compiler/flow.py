"""Compiles the steps of a game.

A step that asks for no decision becomes a Python function. One that does must be able to stop and be cloned,
so it becomes flat blocks. Nothing recurses, so its locals and its way back have fixed slots.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.ruleset import Action
from ..handling import Handling
from ..layout import ACTOR, AGAIN, BEST_PROGRESS, FUEL, PLAYER, REACTING, STALLED, UNDER_WAY
from ..primitives import FULL_TANK, STEP
from .blocks import Block, Blocks
from .code import Code, Lines, payment
from .expressions import Expressions
from .offers import Offers
from .shapes import Shapes
from .statements import Exits, Statements, range_ends


@dataclass
class Question:
    """A decision as compiled: for each action, the names of its offer and of the block that takes it."""

    span: Span
    sealed: bool = False
    choices: list[tuple[Action, str, str]] = field(default_factory=list)


@dataclass
class _Flat:
    """A routine as blocks."""

    start: Block
    parameters: list[str]
    way_back: int
    callers: list[Block | None]


class Flow(Statements):
    """Compiles a routine and all that it reaches."""

    expressions_class: type[Expressions] = Expressions

    def __init__(self, expressions: Expressions, handling: Handling) -> None:
        super().__init__(expressions, handling)
        self.offers = Offers(expressions, self._reach)
        expressions.offer = self.offers.offer
        self.questions = [Question(self.ruleset.document.root.span)]
        self.places: dict[tuple[str, str, Span], int] = {}
        """What play could reach, by the number that the traced build notes when it does."""
        self.blocks = Blocks(self.module, self.traced)
        self._shapes = Shapes(self.ruleset)
        self._functions: dict[typed.Routine, Code] = {}
        self._flat: dict[typed.Routine, _Flat] = {}
        self._changes: dict[str, Code] = {}
        self._narrations: dict[Action, typed.Term] = {}
        self._takers: list[tuple[str, Block]] = []

    def compile(self, routine: typed.Routine) -> tuple[int, list[str | None]]:
        """The first block's number, and the name of each block's function."""
        self._whenever()
        flat = self._flatten(routine)
        flat.callers.append(None)
        start = self.blocks.entry(flat.start)
        for name, block in self._takers:
            self.blocks.define(name, "S, pick", block)
        return start, self.blocks.finish()

    def _reach(self, what: str, name: str, span: Span) -> list[str]:
        number = self.places.setdefault((what, name, span), len(self.places))
        return [f"reached.add({number})"] if self.traced else []

    def _slot(self) -> int:
        return self.layout.add([0])

    def _enter(self, out: Lines, routine: typed.Routine) -> None:
        self.begin(out, routine.span)
        if routine.is_step:
            out.add(*self._reach("step", routine.name, routine.span))

    def function(self, routine: typed.Routine, opening: tuple[str, ...] = ()) -> Code:
        if routine in self._functions:
            return self._functions[routine]
        out = Lines()
        out.add(*opening)
        with self.expressions.apart(routine.parameters):
            if self._shapes.is_tall(routine.body):
                flat = self._flatten(routine)
                flat.callers.append(None)
                names = [self.module.name("v") for _ in flat.parameters]
                out.add(*(f"{slot} = {name}" for slot, name in zip(flat.parameters, names, strict=True)))
                out.add(f"S[{flat.way_back}] = 0", f"run(S, {self.blocks.entry(flat.start)})")
            else:
                names = [self.expressions.bind(parameter) for parameter in routine.parameters]
                self._enter(out, routine)
                self.body(out, routine.body, Exits(routine.name if routine.is_step else None, "return"))
        lines, cost = out.as_function(self.module.statement_at(routine.span), self.small_cost)
        if self._is_left_from_afar(routine):
            catch = f" if left.step != {self.module.constant(routine.name)}: raise"
            lines = ["try:", *(f" {line}" for line in lines), "except LeaveStep as left:", catch]
        name = self.module.name("step")
        self.module.define(f"{name}({', '.join(['S', *names])})", lines)
        self._functions[routine] = Code(name, cost + STEP)
        return self._functions[routine]

    def _is_left_from_afar(self, routine: typed.Routine) -> bool:
        return routine.is_step and routine.name in self.ruleset.left_from_afar

    def _counted(self, routine: typed.Routine) -> Code:
        """A rule's changes or a `whenever`, which simulation counts."""
        count = f"S[{self.layout.counters['rule', routine.name]}] += 1"
        return self.function(routine, (count, *self._reach("rule", routine.name, routine.span)))

    def changes(self, field: str) -> Code:
        if field not in self._changes:
            routines = [rule.changes.get(field) for rule in self.ruleset.rules]
            functions = [self._counted(routine) if routine else Code("nothing") for routine in routines]
            table = self.module.constant(tuple(self.module.get(function.text) for function in functions))
            self._changes[field] = Code(table, max((function.cost for function in functions), default=0))
        return self._changes[field]

    def _whenever(self) -> None:
        """Defines `react`, which does each rule that has come true, and `settle`, which only looks."""
        tests = [self.expressions.compile(each.when) for each in self.ruleset.whenever]
        self.watched = {name for test in tests for name in test.reads}
        look, react, settle = Lines(), Lines(), Lines()
        for each, test in zip(self.ruleset.whenever, tests, strict=True):
            held = f"S[{self._slot()}]"
            settle.add(f"{held} = {test.text}")
            holds = self.module.name("v")
            self.begin(look, each.when.span)
            look.add(f"{holds} = {look.use(test)}", f"if not {holds}: {held} = False")
            with react.under(f"if {holds} and not {held}:"):
                react.add(f"{held} = True", f"{react.use(self._counted(each.routine))}(S)", "continue")
        loop = [*look.lines, *payment(look.cost + react.cost + STEP), *react.lines, "break"]
        guarded = ["try:", " while True:", *(f"  {line}" for line in loop), f"finally: S[{REACTING}] = False"]
        self.module.define("react(S)", [f"if S[{REACTING}]: return", f"S[{REACTING}] = True", *guarded])
        self.module.define("settle(S)", settle.lines)

    def _flatten(self, routine: typed.Routine) -> _Flat:
        if routine in self._flat:
            return self._flat[routine]
        start, finish = self.blocks.new(), self.blocks.new()
        with self.expressions.apart(routine.parameters):
            names = [self.expressions.bind(parameter, self._slot()) for parameter in routine.parameters]
            flat = self._flat[routine] = _Flat(start, names, self._slot(), [])
            self._enter(start.out, routine)
            if self._is_left_from_afar(routine) and self._shapes.decides(routine.body):
                start.out.add(f"S[{UNDER_WAY}] += (({self.module.constant(routine.name)}, {finish.number}),)")
                finish.out.add(f"S[{UNDER_WAY}] = S[{UNDER_WAY}][:-1]")
            exits = Exits(routine.name if routine.is_step else None, f"return {self.blocks.entry(finish)}")
            self._sequence(start, routine.body, exits).jump = finish
        finish.returns = flat.way_back, flat.callers
        return flat

    def _sequence(self, block: Block, statements: typed.Body, exits: Exits) -> Block:
        """Adds the statements from `block` on, and gives the block in which they end."""
        for node in statements:
            if isinstance(node, typed.Assign) and node.declares:
                self.begin(block.out, node.span)
                self.assign(block.out, node, self._slot())
            elif not (self._shapes.decides((node,)) or self._shapes.is_tall((node,))):
                self.statement(block.out, node, exits)
            else:
                self.begin(block.out, node.span)
                block = self._flat_statement(block, node, exits)
        return block

    def _flat_statement(self, block: Block, node: typed.Statement, exits: Exits) -> Block:
        match node:
            case typed.If():
                return self._flat_if(block, node, exits)
            case typed.For():
                return self._flat_for(
                    block, node.binder, lambda body, inner: self._sequence(body, node.body, inner), exits
                )
            case typed.While():
                head = self._then(block, node.span)
                body, after = self._fork(head, self.value(head.out, node.test))
                inner = replace(exits, leave_loop=f"return {self.blocks.entry(after)}")
                self._sequence(body, node.body, inner).jump = head
                return after
            case typed.Run():
                return self._call(
                    block, node.routine, [self.kept(block.out, each) for each in node.arguments]
                )
        assert isinstance(node, typed.Choose)
        return self._sealed(block, node, exits) if node.sealed else self._choose(block, node)

    def _then(self, block: Block, span: Span) -> Block:
        block.jump = self.blocks.new()
        self.begin(block.jump.out, span)
        return block.jump

    def _fork(self, block: Block, test: str) -> tuple[Block, Block]:
        block.branch = test, self.blocks.new(), self.blocks.new()
        return block.branch[1:]

    def _flat_if(self, block: Block, node: typed.If, exits: Exits) -> Block:
        test = self.expressions.compile(node.test)
        if test.is_known:
            return self._sequence(block, node.body if test.value else node.otherwise, exits)
        yes, no = self._fork(block, block.out.use(test))
        after = self.blocks.new()
        self._sequence(yes, node.body, exits).jump = after
        self._sequence(no, node.otherwise, exits).jump = after
        return after

    def _flat_for(
        self, block: Block, binder: typed.Binder, fill: Callable[[Block, Exits], Block], exits: Exits
    ) -> Block:
        place, items = f"S[{self._slot()}]", f"S[{self._slot()}]"
        if ends := range_ends(binder.source):
            block.out.add(
                f"{place} = {self.value(block.out, ends[0])}", f"{items} = {self.value(block.out, ends[1])}"
            )
            more, item = f"{place} <= {items}", place
        else:
            block.out.add(
                f"{items} = {block.out.use(self.expressions.frozen(binder.source))}", f"{place} = 0"
            )
            more, item = f"{place} < len({items})", f"{items}[{place}]"
        head = self._then(block, binder.source.span)
        body, after = self._fork(head, more)
        body.out.add(f"{self.expressions.bind(binder.local, self._slot())} = {item}", f"{place} += 1")
        if binder.test:
            body, skip = self._fork(body, self.value(body.out, binder.test))
            skip.jump = head
        fill(body, replace(exits, leave_loop=f"return {self.blocks.entry(after)}")).jump = head
        return after

    def _call(self, block: Block, routine: typed.Routine, arguments: list[str]) -> Block:
        flat, after = self._flatten(routine), self.blocks.new()
        block.out.add(*(f"{slot} = {value}" for slot, value in zip(flat.parameters, arguments, strict=True)))
        block.out.add(f"S[{flat.way_back}] = {after.number}")
        flat.callers.append(after)
        block.jump = flat.start
        return after

    def _ask(self, block: Block, node: typed.Choose, actor: str, player: str) -> tuple[Block, list[Block]]:
        """The block after the decision, and for each action the block that takes a pick of it."""
        after, question = self.blocks.new(), Question(node.span, node.sealed)
        offers = [self.offers.offer(name).text for name in node.actions]
        block.out.add(f"S[{ACTOR}] = {actor}", f"S[{PLAYER}] = {player}")
        if node.if_able:
            block.out.cost += sum(self.offers.offer(name).cost for name in node.actions)
            block, unable = self._fork(block, " or ".join(f"{o}(S, S[{ACTOR}], S[{PLAYER}])" for o in offers))
            unable.jump = after
        self._note_progress(block.out)
        block.result = -len(self.questions)
        self.questions.append(question)
        takers = []
        for name, offer in zip(node.actions, offers, strict=True):
            action, taker, function = self.ruleset.actions[name], self.blocks.new(), self.module.name("take")
            self.begin(taker.out, action.span)
            taker.out.add(f"S[{FUEL}] = {FULL_TANK}", f"S[{self.layout.counters['action', name]}] += 1")
            question.choices.append((action, offer, function))
            self._takers.append((function, taker))
            takers.append(taker)
        return after, takers

    def _note_progress(self, out: Lines) -> None:
        if any(action.patience for action in self.ruleset.actions.values()):
            out.add(f"S[{STALLED}] += 1")
            if self.ruleset.progress:
                out.add(f"progress = {self.value(out, self.ruleset.progress)}")
                with out.under(f"if S[{BEST_PROGRESS}] is None or progress > S[{BEST_PROGRESS}]:"):
                    out.add(f"S[{BEST_PROGRESS}] = progress", f"S[{STALLED}] = 0")

    def _choose(self, block: Block, node: typed.Choose) -> Block:
        actions = [self.ruleset.actions[name] for name in node.actions]
        actor = self.value(block.out, node.who)
        player = self.value(block.out, node.whom) if node.whom else f"S[{ACTOR}]"
        if any(self._shapes.asks_again(action) for action in actions):
            # The effect may ask others meanwhile, so the two seats need slots of their own.
            kept = [f"S[{self._slot()}]" for _ in range(2)]
            block.out.add(f"{kept[0]} = {actor}", f"{kept[1]} = {player if node.whom else kept[0]}")
            block, (actor, player) = self._then(block, node.span), kept
        after, takers = self._ask(block, node, actor, player)
        for action, taker in zip(actions, takers, strict=True):
            done = self._perform(taker, action, f"S[{ACTOR}]", f"S[{PLAYER}]")
            if self._shapes.asks_again(action):
                again, done = self._fork(done, f"S[{AGAIN}]")
                again.out.add(f"S[{AGAIN}] = False")
                again.jump = block
            done.jump = after
        return after

    def _sealed(self, block: Block, node: typed.Choose, exits: Exits) -> Block:
        actions = [self.ruleset.actions[name] for name in node.actions]
        span, seat = node.span, typed.Local("seat", node.who.type.item)
        chosen, each = typed.Local("chosen", node.who.type), typed.Local("each", node.who.type)
        envelopes = self.expressions.bind(chosen, self._slot())
        block.out.add(f"{envelopes} = ()")

        def ask(block: Block, exits: Exits) -> Block:
            after, takers = self._ask(block, node, self.expressions.locals[seat].text, f"S[{ACTOR}]")
            for number, (action, taker) in enumerate(zip(actions, takers, strict=True)):
                picks = "(pick,)" if len(action.picks) == 1 else "pick"
                taker.out.add(f"{envelopes} += (({number}, S[{ACTOR}], pick),)")
                who = f"S[{ACTOR}], S[{ACTOR}]"
                self.tell(
                    taker.out, f"acted(S, 'sealed', {self.module.constant(action)}, {who}, {picks}, None)"
                )
                taker.jump = after
            return after

        def open_envelope(block: Block, exits: Exits) -> Block:
            envelope, after = self.expressions.locals[each].text, self.blocks.new()
            for number, action in enumerate(actions):
                this, block = self._fork(block, f"{envelope}[0] == {number}")
                this.out.add(f"pick = {envelope}[2]")
                self._perform(this, action, f"{envelope}[1]", f"{envelope}[1]").jump = after
            block.jump = after
            return after

        in_order = typed.Operation(span, node.who.type, "distinct", (node.who,))
        in_order = typed.Operation(span, node.who.type, "sorted", (in_order,))
        block = self._flat_for(block, typed.Binder(seat, in_order), ask, exits)
        return self._flat_for(
            block, typed.Binder(each, typed.LocalValue(span, chosen.type, chosen)), open_envelope, exits
        )

    def _narration(self, action: Action, say: typed.Sentence) -> typed.Expression:
        """As a term, so that a long sentence is compiled once however often the action is offered."""
        term = self._narrations.setdefault(action, typed.Term(action.parameters, say))
        arguments = tuple(typed.LocalValue(say.span, each.type, each) for each in action.parameters)
        return typed.TermCall(say.span, say.type, term, arguments)

    def _perform(self, block: Block, action: Action, actor: str, player: str) -> Block:
        """Does the effect of `pick`, and gives the block in which that ends."""
        assert action.effect is not None
        names = self._take_apart(block.out, action, actor, player)
        if self._shapes.decides(action.effect.body):
            block = self._call(block, action.effect, names)
        else:
            self._do(block.out, action, names)
        self.tell(block.out, "done()")
        return block

    def _take_apart(self, out: Lines, action: Action, actor: str, player: str) -> list[str]:
        """Gives the action's parameters their values, and tells the trace."""
        names = [self.expressions.bind(parameter) for parameter in action.parameters]
        picks = "".join(f"{name}, " for name in names[2:])
        out.add(f"{names[0]} = {actor}", f"{names[1]} = {player}")
        if picks:
            out.add(f"{names[2] if len(names) == 3 else picks} = pick")
        say = self.value(Lines(), self._narration(action, action.say)) if action.say else "None"
        told = f"{self.module.constant(action)}, {names[0]}, {names[1]}, ({picks}), {say}"
        self.tell(out, f"acted(S, 'action', {told})")
        return names

    def _do(self, out: Lines, action: Action, names: list[str]) -> None:
        effect = action.effect
        assert effect is not None
        if self._shapes.is_short(effect.body) and not self._shapes.asks_again(action):
            self.body(out, effect.body, Exits(None, ""))
        else:
            out.add(f"{out.use(self.function(effect))}({', '.join(['S', *names])})")
