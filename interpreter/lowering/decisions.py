"""Lowers `chooses`: who is asked, and what is done with the answer."""

from ...dsl.model import typed
from ...dsl.model.ruleset import Action
from ...dsl.model.types import DECIMAL, NONE, NUMBER, PLAYER, TEXT, TRUTH, list_of
from ..layout import ACTOR, BEST_PROGRESS, STALLED
from ..layout import PLAYER as PLAYER_SLOT
from . import control, ir
from .builder import FALSE, TRUE, constant, get
from .expressions import Expressions
from .offers import Offers, pick_shape, picks_of
from .openness import Openness
from .shapes import Shape
from .steps import AGAIN, Statements, Step, Steps
from .variables import scoring

_ENVELOPE = list_of(list_of(NUMBER))
"""A sealed choice: the place of its action, its seat and its pick."""

Given = dict[typed.Local, ir.Expression]
"""The arguments of all the actions that a choice offers."""


class Decisions:
    """Each method gives statements for the step that is being lowered."""

    def __init__(self, expressions: Expressions, steps: Steps, offers: Offers) -> None:
        self._expressions, self._steps, self._offers = expressions, steps, offers
        self._build, self._layout, self._ruleset = expressions.build, expressions.layout, expressions.ruleset
        self._actor, self._player = (
            self._build.load(constant(s), Shape(PLAYER)) for s in (ACTOR, PLAYER_SLOT)
        )
        self._openness = Openness(self._ruleset)
        self._narrations: dict[Action, typed.Term] = {}

    def choose(self, node: typed.Choose) -> Statements:
        actions, site = [self._ruleset.actions[name] for name in node.actions], ir.Site(node.span)
        given, before = self._arguments(node)
        if node.sealed:
            return before + self._at_once(node, actions, given, site)
        actor, first = control.held(self._expressions.present(node.who, node.span), "actor")
        player, second = (
            control.held(self._expressions.present(node.whom, node.span), "player")
            if node.whom
            else (actor, [])
        )
        may_repeat = any(AGAIN in self._effect(action).signals for action in actions)
        done = (ir.Break(),) * may_repeat
        acted = node.acted and self._expressions.bind(node.acted, Shape(TRUTH))
        arms = []
        for action in actions:
            pick = ir.Local("pick", pick_shape(action))
            answer = [ir.Set(acted, TRUE)] if acted and action is not self._ruleset.passing else []
            performing = self._perform(action, self._actor, self._player, get(pick), given, done)
            arms.append((action, pick, [*answer, *performing]))
        asking = [ir.Set(acted, FALSE)] if acted else Statements()
        asking += self._ask(node, actor, player, arms, given, done)
        return [*first, *second, *before, *([ir.Loop(tuple(asking), site)] if may_repeat else asking)]

    def _arguments(self, node: typed.Choose) -> tuple[Given, Statements]:
        """They are worked out once, before anyone is asked."""
        given, before = Given(), Statements()
        for name, arguments in node.actions.items():
            for local, argument in zip(self._ruleset.actions[name].given, arguments, strict=True):
                given[local], holding = control.held(self._expressions.kept(argument), local.name)
                before += holding
        return given, before

    def _effect(self, action: Action) -> Step:
        assert action.effect is not None
        return self._steps.step(action.effect)

    def _ask(
        self,
        node: typed.Choose,
        actor: ir.Expression,
        player: ir.Expression,
        answers: list[tuple[Action, ir.Local, Statements]],
        given: Given,
        unable: ir.Body = (),
    ) -> Statements:
        site, slots, arms = ir.Site(node.span), self._layout.arguments, []
        cleared = tuple(ir.Store(constant(slots[local]), constant(None, NONE)) for local in given)
        for action, pick, body in answers:
            count = self._steps.added(self._layout.counters["action", action.name], 1, site)
            arms.append(ir.Arm(action, self._offers.offer(action.name), pick, (count, *cleared, *body)))
        setting = [ir.Store(constant(ACTOR), actor), ir.Store(constant(PLAYER_SLOT), player)]
        setting += (ir.Store(constant(slots[local]), value) for local, value in given.items())
        asking = (
            *scoring(self._expressions, self._openness),
            *self._note_progress(site),
            ir.Ask(node.span, node.sealed, tuple(arms)),
        )
        if not (node.if_able or node.acted):
            return [*setting, *asking]
        is_asked: ir.Expression = FALSE
        for arm in reversed(arms[:-1] if node.acted else arms):
            is_asked = self._build.choice(self._is_open(node, arm), TRUE, is_asked, site, TRUTH)
        return [*setting, ir.Branch(is_asked, asking, cleared + unable)]

    def _is_open(self, node: typed.Choose, arm: ir.Arm) -> ir.Expression:
        """For `may`, it goes by what everyone sees, so that to be passed over tells nothing."""
        build, site, action = self._build, ir.Site(node.span), arm.action
        tests = self._openness.chance(action, node.actions[action.name]) if node.acted else None
        if tests is None:
            return build.apply(
                "nonempty", site, TRUTH, build.call(arm.offer, (self._actor, self._player), site)
            )
        is_open: ir.Expression = TRUE
        with self._expressions.apart({action.actor: self._actor, action.player: self._player}):
            for test in reversed(tests):
                is_open = build.choice(self._expressions.value(test), is_open, FALSE, site, TRUTH)
        return is_open

    def _note_progress(self, site: ir.Site) -> Statements:
        build, progress = self._build, self._ruleset.progress
        if not any(action.patience for action in self._ruleset.actions.values()):
            return []
        waited = self._steps.added(STALLED, 1, site)
        if progress is None:
            return [waited]
        with self._expressions.apart({}):
            now, measuring = control.held(self._expressions.value(progress), "progress")
        best, at = build.load(constant(BEST_PROGRESS), Shape(DECIMAL, none=True)), ir.Site(progress.span)
        is_first = build.apply("equal", at, TRUTH, best, constant(None, NONE))
        is_higher = build.apply("less", at, TRUTH, build.assumed(best), build.need(now, at))
        record = ir.Store(constant(BEST_PROGRESS), now), ir.Store(constant(STALLED), constant(0))
        return [waited, *measuring, ir.Branch(build.choice(is_first, TRUE, is_higher, at, TRUTH), record)]

    def _at_once(self, node: typed.Choose, actions: list[Action], given: Given, site: ir.Site) -> Statements:
        build, who = self._build, self._expressions.present(node.who, node.span)
        seats = build.apply(
            "sorted", site, who.shape.type, build.apply("distinct", site, who.shape.type, who)
        )
        seat, envelopes = ir.Local("seat", Shape(PLAYER)), ir.Local("envelopes", Shape(list_of(_ENVELOPE)))
        answers = []
        for place, action in enumerate(actions):
            pick = ir.Local("pick", pick_shape(action))
            sealed = build.apply("list", site, _ENVELOPE, constant(place), self._actor, get(pick))
            more = get(envelopes), build.apply("list", site, envelopes.shape.type, sealed)
            told = self._told(
                "sealed", action, [self._actor, self._actor, *picks_of(build, action, get(pick), site)]
            )
            answers.append(
                (
                    action,
                    pick,
                    [ir.Set(envelopes, build.apply("concatenate", site, more[0].shape.type, *more)), told],
                )
            )
        envelope = ir.Local("envelope", Shape(_ENVELOPE))

        def part(place: int, shape: Shape) -> ir.Expression:
            return ir.Apply(shape, "part", (get(envelope), constant(place)), site)

        def opened(place: int) -> Statements:
            chooser = part(1, Shape(PLAYER))
            return self._perform(actions[place], chooser, chooser, part(2, pick_shape(actions[place])), given)

        opening = control.switch(build, part(0, Shape(NUMBER)), opened, range(len(actions)), site)
        return [
            ir.Set(envelopes, constant((), envelopes.shape.type)),
            *control.each(build, seat, seats, self._ask(node, get(seat), get(seat), answers, given), site),
            *control.each(build, envelope, get(envelopes), opening, site),
        ]

    def _told(self, type: str, action: Action, arguments: list[ir.Expression]) -> ir.Statement:
        site = ir.Site(action.span)
        say: ir.Expression = constant(None, TEXT)
        if action.say and type == "action":
            # As a term, so that a long sentence is lowered once however often the action is offered.
            term = self._narrations.setdefault(
                action, typed.Term((*action.parameters, *action.given), action.say)
            )
            say = self._expressions.later(term, arguments)
        picks = self._build.apply("list", site, _ENVELOPE, *arguments[2 : len(action.parameters)])
        return ir.Tell("acted", (type, action), (*arguments[:2], picks, say), 0, site)

    def _perform(
        self,
        action: Action,
        actor: ir.Expression,
        player: ir.Expression,
        pick: ir.Expression,
        given: Given,
        done: ir.Body = (),
    ) -> Statements:
        """`done` follows, unless the effect says to choose again."""
        site, effect = ir.Site(action.span), self._effect(action)
        arguments = [actor, player, *picks_of(self._build, action, pick, site)]
        arguments += (given[local] for local in action.given)
        signal, call = self._steps.call(effect, arguments, site)
        after: ir.Body = *self._steps.passed_on(signal, effect.signals - {AGAIN}), *done
        if AGAIN in effect.signals:
            after = (
                ir.Branch(self._build.apply("equal", site, TRUTH, get(signal), constant(AGAIN)), (), after),
            )
        return [self._told("action", action, arguments), call, ir.Tell("done", (), (), 0, site), *after]
