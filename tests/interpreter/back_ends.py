"""Holds the native back end to the reference."""

from dataclasses import replace

from cardwright.dsl.model import typed
from cardwright.dsl.model.types import PLAYERS, TEXT
from cardwright.interpreter import RulesetError, SetupError
from cardwright.interpreter.chance import game_seed
from cardwright.interpreter.engine.autoplay import Autoplay, needs_events, outcome
from cardwright.interpreter.engine.runs import play_run
from cardwright.interpreter.layout import TRACE
from cardwright.interpreter.machine import RANDOM, Machine
from cardwright.interpreter.native.games import numbered


def assert_back_ends_agree(rules, game, limit, bot=RANDOM, stack=(), may_trap=False):
    """On the whole state, the counts and the fuel. Says whether native code played the game to its end."""
    native, seed = rules.native, game_seed(1, game)
    bots = numbered(rules.ruleset, [bot] * rules.players)
    played = native.play(1, range(game, game + 1), bots, limit, stack)
    try:
        program = rules.watched if needs_events(rules, [bot]) else rules.quiet
        machine, autoplay = Machine.start(program, seed, stack), Autoplay(seed)
        while machine.offers and machine.decisions < limit:
            machine.take(*autoplay.pick(machine, bot))
        expected = outcome(machine)
    except (RulesetError, SetupError):
        assert played.trapped, "the reference fails, and native code went on"
        if not may_trap:
            raise
        return False
    if played.trapped:
        assert may_trap, "native code trapped"
        return False
    state = [tuple(each) if isinstance(each, list) else each for each in machine.state]
    assert native.state()[TRACE + 1 :] == state[TRACE + 1 :]
    assert played.burnt == [machine.burnt]
    if not stack:
        run = play_run(rules, [bot] * rules.players, 1, range(game, game + 1), limit)
        assert list(run.outcomes.rows()) == [expected] and not run.replayed
    return True


def ending(step):
    """The step and then an `end`, as a whole game has."""
    span = step.span
    end = typed.End(span, typed.Constant(span, TEXT, "Done."), typed.Constant(span, PLAYERS, ()))
    return replace(step, body=(typed.Run(span, step, ()), end))


def other_values(option):
    if option.type.words:
        return [value for value in option.type.words if value != option.default]
    return [not option.default] if isinstance(option.default, bool) else [option.default + 1, "unlimited"]
