"""A ruleset with its options and players settled, ready to start games."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import filterfalse
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, SupportsIndex

from ..dsl.base.diagnostics import InputError, Report, RulesetError, did_you_mean
from ..dsl.base.numbers import Number
from ..dsl.base.source import normalised
from ..dsl.loading import read_ruleset, read_ruleset_text, sized_for
from ..dsl.model import ruleset as model
from ..dsl.model import typed
from ..dsl.model.options import OptionValue, write_option
from ..dsl.reader.yaml_writer import dump
from .actions import Action, public_action
from .errors import SetupError, Unsuited
from .game import Game
from .lowering.lowered import Lowered
from .machine import Machine, Stack
from .native.host import Instance, Wasmtime
from .probe import as_tuple
from .program import Program, lower
from .view.values import typed_text

if TYPE_CHECKING:
    from .native.games import NativeGames

_MOST_INTERNED = 50_000


def load(
    game: str | PathLike[str], options: Mapping[str, object] | None = None, players: int | None = None
) -> "Rules":
    """The ruleset with this shipped name or path."""
    report = Report()
    rules = _rules(read_ruleset(game, report), report, options, players)
    rules.loaded_as = fspath(game)
    return rules


def load_text(
    text: str, name: str, options: Mapping[str, object] | None = None, players: int | None = None
) -> "Rules":
    """A ruleset that needs no other file, such as `Rules.source`. Messages call it `name`."""
    report = Report()
    return _rules(read_ruleset_text(text, name, report), report, options, players)


def _rules(
    ruleset: model.Ruleset | None, report: Report, options: Mapping[str, object] | None, players: int | None
) -> "Rules":
    if ruleset is None:
        raise RulesetError(report.errors)
    return Rules(ruleset, options, players)


class Rules:
    """Made by `load`. The rules are lowered and compiled when they are first needed."""

    def __init__(
        self, ruleset: model.Ruleset, options: Mapping[str, object] | None = None, players: int | None = None
    ) -> None:
        self.name, self.loaded_as = ruleset.name, ruleset.document.source.name
        self.options = settle_options(ruleset, options or {})
        self.players = ruleset.default_players if players is None else players
        counts = ruleset.player_counts
        if type(self.players) is not int or self.players not in counts:
            takes = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise SetupError(f"{self.name} is for {takes} player{'s' * (counts[-1] > 1)}, not {players!r}")
        self.ruleset = sized_for(ruleset, {**self.options, model.PLAYER_COUNT: self.players})
        self.first_step: typed.Routine | None = None
        """What an example runs in place of `game`."""
        self.host: Callable[[str], Instance] = Wasmtime
        self._actions: defaultdict[model.Action, dict[Any, Action]] = defaultdict(dict)

    @cached_property
    def lowered(self) -> Lowered:
        return lower(self.ruleset, self.options, self.players, self.first_step)

    @cached_property
    def loud(self) -> Program:
        return Program(self.lowered, loud=True)

    @cached_property
    def watched(self) -> Program:
        return Program(self.lowered, loud=False, watched=True)

    @cached_property
    def quiet(self) -> Program:
        return Program(self.lowered, loud=False)

    @cached_property
    def native(self) -> "NativeGames | Unsuited":
        from .native.games import NativeGames  # the first prompt does not wait for it

        try:
            return NativeGames(self.lowered, self.host)
        except Unsuited as reason:
            return reason

    @cached_property
    def source(self) -> str:
        """The merged ruleset, which `load_text` reads."""
        return dump(self.ruleset.document)

    def start(
        self,
        seed: int | None = None,
        stack: Iterable[Iterable[str]] | None = None,
        rolls: Iterable[object] | None = None,
    ) -> Game:
        """A new game, run to its first decision. With no seed, any."""
        seed = secrets.randbelow(10**9) if seed is None else seed
        if isinstance(seed, bool) or not isinstance(seed, SupportsIndex):
            raise SetupError(f"a seed is a whole number, not {type(seed).__name__}")
        if isinstance(rolls, str) or not isinstance(rolls, Iterable | None):
            raise SetupError("the rolls are a list, with one outcome for each")
        fixed = tuple(
            normalised(typed_text(r) if isinstance(r, Number | tuple | list | None) else str(r))
            for r in rolls or ()
        )
        return Game(self, Machine.start(self.loud, int(seed), self.read_stack(stack or ()), rolls=fixed))

    def read_stack(self, stack: Iterable[Iterable[str]]) -> Stack:
        numbers, shuffles = self.ruleset.card_numbers, []
        for names in stack:
            if isinstance(names, str) or not isinstance(names, Iterable):
                raise SetupError("a stack has one list of card ids for each shuffle")
            cards: dict[int, bool] = {}
            for name in map(normalised, map(str, names)):
                id = name.removesuffix(":reversed")
                if id not in numbers:
                    raise SetupError(
                        f'the stack names "{id[:40]}", which is no card. {did_you_mean(id, numbers)}'.strip()
                    )
                card = next(
                    (each for each in self.ruleset.alike_with(numbers[id]) if each not in cards), None
                )
                if card is None and self.ruleset.is_alike(id):
                    raise SetupError(f"the stack names {id} more often for one shuffle than it has copies")
                if card is None:
                    hint = f"; its second copy is {id}_2" if self.ruleset.is_first_of_copies(id) else ""
                    raise SetupError(f"the stack names {id} twice for one shuffle{hint}")
                cards[card] = id != name
            shuffles.append(tuple(cards.items()))
        return tuple(shuffles)

    def action(self, declared: model.Action, pick: Any) -> Action:
        """The public form of one of a machine's picks."""
        return self.actions(declared, (pick,))[0]

    def actions(self, declared: model.Action, picks: Sequence[Any]) -> list[Action]:
        known = self._actions[declared]
        if len(known) > _MOST_INTERNED:
            known.clear()
        for pick in filterfalse(known.__contains__, picks):
            known[pick] = public_action(self.loud.values, declared, as_tuple(declared, pick))
        return list(map(known.__getitem__, picks))

    def __reduce__(self) -> tuple[Any, ...]:
        options = tuple((name, write_option(value)) for name, value in self.options.items())
        return _unpickle, (self.source, self.ruleset.document.source.name, options, self.players)


@lru_cache(maxsize=16)
def _unpickle(source: str, name: str, options: tuple[tuple[str, str], ...], players: int) -> Rules:
    """Cached, so that a worker compiles once however many batches it is sent."""
    return load_text(source, f"{name} (merged)", dict(options), players)


def settle_options(ruleset: model.Ruleset, given: Mapping[str, object]) -> dict[str, OptionValue]:
    values = {name: option.default for name, option in ruleset.options.items()}
    for written, value in given.items():
        name = normalised(str(written))
        if name not in values:
            hint = did_you_mean(name, values) or f"it has {', '.join(values) or 'none'}"
            raise SetupError(f'{ruleset.name} has no option "{name[:40]}"', hint)
        try:
            values[name] = ruleset.options[name].read(value)
        except InputError as error:
            raise SetupError(error.problem, error.hint) from None
    return values
