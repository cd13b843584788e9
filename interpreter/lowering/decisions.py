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
from .shapes import Shape
from .steps import AGAIN, Statements, Step, Steps
from .variables import scoring

_ENVELOPE = list_of(list_of(NUMBER))
"""A sealed choice: the place of its action, its seat and its pick."""


class Decisions:
    """Each method gives statements for the step that is being lowered."""

    def __init__(self, expressions: Expressions, steps: Steps, offers: Offers) -> None:
        self._expressions, self._steps, self._offers = expressions, steps, offers
        self._build, self._layout, self._ruleset = expressions.build, expressions.layout, expressions.ruleset
        self._actor, self._player = (
            self._build.load(constant(s), Shape(PLAYER)) for s in (ACTOR, PLAYER_SLOT)
        )
        self._narrations: dict[Action, typed.Term] = {}

    def choose(self, node: typed.Choose) -> Statements:
        actions, site = [self._ruleset.actions[name] for name in node.actions], ir.Site(node.span)
        if node.sealed:
            return self._at_once(node, actions, site)
        actor, first = control.held(self._expressions.present(node.who, node.span), "actor")
        player, second = (
            control.held(self._expressions.present(node.whom, node.span), "player")
            if node.whom
            else (actor, [])
        )
        may_repeat = any(AGAIN in self._effect(action).signals for action in actions)
        done = (ir.Break(),) * may_repeat
        arms = []
        for action in actions:
            pick = ir.Local("pick", pick_shape(action))
            arms.append((action, pick, self._perform(action, self._actor, self._player, get(pick), done)))
        asking = self._ask(node, actor, player, arms, done)
        return [*first, *second, *([ir.Loop(tuple(asking), site)] if may_repeat else asking)]

    def _effect(self, action: Action) -> Step:
        assert action.effect is not None
        return self._steps.step(action.effect)

    def _ask(
        self,
        node: typed.Choose,
        actor: ir.Expression,
        player: ir.Expression,
        answers: list[tuple[Action, ir.Local, Statements]],
        unable: ir.Body = (),
    ) -> Statements:
        build, site, arms = self._build, ir.Site(node.span), []
        for action, pick, body in answers:
            count = self._steps.added(self._layout.counters["action", action.name], 1, site)
            arms.append(ir.Arm(action, self._offers.offer(action.name), pick, (count, *body)))
        seats = ir.Store(constant(ACTOR), actor), ir.Store(constant(PLAYER_SLOT), player)
        asking = (
            *scoring(self._expressions, is_final=False),
            *self._note_progress(site),
            ir.Ask(node.span, node.sealed, tuple(arms)),
        )
        if not node.if_able:
            return [*seats, *asking]
        is_able: ir.Expression = FALSE
        for arm in reversed(arms):
            picks = build.call(arm.offer, (self._actor, self._player), site)
            is_able = build.choice(build.apply("nonempty", site, TRUTH, picks), TRUE, is_able, site, TRUTH)
        return [*seats, ir.Branch(is_able, asking, unable)]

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

    def _at_once(self, node: typed.Choose, actions: list[Action], site: ir.Site) -> Statements:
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
            return self._perform(actions[place], chooser, chooser, part(2, pick_shape(actions[place])))

        opening = control.switch(build, part(0, Shape(NUMBER)), opened, range(len(actions)), site)
        return [
            ir.Set(envelopes, constant((), envelopes.shape.type)),
            *control.each(build, seat, seats, self._ask(node, get(seat), get(seat), answers), site),
            *control.each(build, envelope, get(envelopes), opening, site),
        ]

    def _told(self, type: str, action: Action, arguments: list[ir.Expression]) -> ir.Statement:
        site = ir.Site(action.span)
        say: ir.Expression = constant(None, TEXT)
        if action.say and type == "action":
            # As a function, so that a long sentence is lowered once however often the action is offered.
            term = self._narrations.setdefault(action, typed.Term(action.parameters, action.say))
            say = self._build.call(self._expressions.function(term), arguments, site)
        picks = self._build.apply("list", site, _ENVELOPE, *arguments[2:])
        return ir.Tell("acted", (type, action), (*arguments[:2], picks, say), 0, site)

    def _perform(
        self,
        action: Action,
        actor: ir.Expression,
        player: ir.Expression,
        pick: ir.Expression,
        done: ir.Body = (),
    ) -> Statements:
        """`done` follows, unless the effect says to choose again."""
        site, effect = ir.Site(action.span), self._effect(action)
        arguments = [actor, player, *picks_of(self._build, action, pick, site)]
        signal, call = self._steps.call(effect, arguments, site)
        after: ir.Body = *self._steps.passed_on(signal, effect.signals - {AGAIN}), *done
        if AGAIN in effect.signals:
            after = (
                ir.Branch(self._build.apply("equal", site, TRUTH, get(signal), constant(AGAIN)), (), after),
            )
        return [self._told("action", action, arguments), call, ir.Tell("done", (), (), 0, site), *after]
