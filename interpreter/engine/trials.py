"""Games and examples that are run to find a ruleset's mistakes, with their work counted."""

from collections.abc import Callable, Iterable
from random import Random

from ...dsl.base.diagnostics import Code, Diagnostic, RulesetError
from ...dsl.base.limits import MAX_BOT_DECISIONS
from ...dsl.model import fields
from ...dsl.model.document import Mapping
from ...dsl.model.ruleset import Ruleset
from ..examples import Examples
from ..explain.switches import Switches
from ..game import Game
from ..layout import DECISION, State
from ..machine import RANDOM, Machine
from ..rules import Rules
from .autoplay import Autoplay
from .inspection import inspect_position, inspect_result, with_obstacles
from .meter import Meter, Place

_ALL_INSPECTED = 8
"""The first few positions, so that what every opening shows is not left to luck."""
_INSPECTED_EVERY = 16
# In ticks. An example types its actions, so each legal one is named, and looked at for each that is typed.
_STARTING_A_GAME = 1_000
_INSPECTING = 8_000
_NAMING_AN_ACTION = 200
_CHECKING_A_CHARACTER = 5
_MATCHING_AN_ACTION = 20


class Trial:
    """Only a `thorough` one tests invariants and inspects positions."""

    def __init__(self, rules: Rules, meter: Meter, thorough: bool) -> None:
        self.rules, self.thorough, self._meter = rules, thorough, meter
        self._program = meter.build(rules, loud=thorough)
        self._inspected = 0

    def switches(self) -> Switches:
        return Switches(self._program)

    def places(self) -> set[Place]:
        """Those that the meter would know to have been reached."""
        return set(self._program.coverage())

    def play(
        self, seed: int, kind: str, note: Callable[[Iterable[Diagnostic], str], None], cut: int | None = None
    ) -> bool:
        """False if a rule fails. `note` is told what is found, and when. It stops at `cut` steps."""
        program, meter, bots, whim = self._program, self._meter, Autoplay(seed), Random(seed)
        size, asked = len(program.layout.initial), set()
        states: list[State] = []  # a game that fails as it starts gives no machine
        try:
            meter.spend(_STARTING_A_GAME + size)
            machine = Machine.start(program, seed, prepare=states.append)
            while True:
                question = machine.state[DECISION]
                is_new = question not in asked or self._inspected < _ALL_INSPECTED
                if self.thorough and (is_new or not whim.randrange(_INSPECTED_EVERY)):
                    asked.add(question)
                    self._inspected += 1
                    meter.spend(_INSPECTING + 2 * size)
                    when = f"after {machine.decisions:,} decisions of this game"
                    note(inspect_position(machine, whim, meter), when)
                if machine.over or machine.decisions == MAX_BOT_DECISIONS or (cut and meter.steps > cut):
                    break
                meter.ticks += size * (kind != RANDOM)
                machine.take(*bots.pick(machine, kind))
        except RulesetError as error:
            note((with_obstacles(each, program, states[0]) for each in error.diagnostics), "to see it happen")
            return False
        if machine.over:
            note(inspect_result(machine), "at the end of this game")
        elif machine.decisions == MAX_BOT_DECISIONS:
            note([_endless(machine, kind)], "to see it happen")
        return True


def _endless(machine: Machine, kind: str) -> Diagnostic:
    """Bots that always prefer the same thing may stall a sound game, so for them it is only a warning."""
    span = machine.program.decisions[machine.state[DECISION]].span
    message = f"a game of {kind} bots has not ended after {MAX_BOT_DECISIONS:,} decisions, and is still here"
    hint = 'see that play must come to an "end", or give a way out "last_resort"'
    return Diagnostic("error" if kind == RANDOM else "warning", Code.ENDLESS_GAME, span, message, hint)


class ExampleTrial(Examples):
    """Raises OutOfWork after `most_steps`."""

    def __init__(self, ruleset: Ruleset, most_steps: int) -> None:
        super().__init__(ruleset)
        self.meter = Meter(most_steps, _NAMING_AN_ACTION)

    def start(self, name: str) -> Game:
        game = super().start(name)
        typed = sum(1 for _ in fields.all_texts(self.ruleset.examples[name][1]))
        self.meter.spend(typed * sum(len(picks) for _, picks in game.machine.offers) * _MATCHING_AN_ACTION)
        return game

    def _rules(self, entry: Mapping) -> Rules:
        rules = super()._rules(entry)
        if "loud" not in vars(rules):
            if rules.ruleset is not self.ruleset:
                self.meter.spend(len(rules.source) * _CHECKING_A_CHARACTER)
            rules.loud = self.meter.build(rules, loud=True)
        self.meter.spend(len(rules.loud.layout.initial))
        return rules
