"""Native games, in the values of the reference."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from threading import RLock
from typing import Any, NamedTuple

from ...dsl.base.limits import MAX_NUMBER
from ...dsl.model.ruleset import Ruleset
from ..lowering.lowered import Lowered
from ..machine import UNIFORM
from .host import Instance, Trapped, Wasmtime
from .image import Unrepresentable
from .module import INPUT, Module
from .runtime import batches
from .runtime.core import BYTES, LIST, LOWEST, NONE
from .runtime.play import WORK_A_CALL
from .runtime.preferences import UNIFORM_BOT

_SMALL = 2**30
"""Most words are such numbers, which Python compares soonest."""
_LONGEST_SEED = 100
"""In characters, so that it fits the sponge with its label."""


class Played(NamedTuple):
    """A column for each figure that `runtime/batches.py` lists, with None for the games that trapped."""

    columns: list[list[Any]]
    trapped: list[int]

    @property
    def burnt(self) -> list[int]:
        return self.columns[batches.BURNT]

    def figures(self) -> Iterator[list[Any]]:
        """All but the fuel."""
        return iter(self.columns[batches.BURNT + 1 :])


def numbered(ruleset: Ruleset, kinds: Sequence[str]) -> list[int | None]:
    """Simple bots as the runtime knows them."""
    places = {UNIFORM: UNIFORM_BOT} | {name: place for place, name in enumerate(ruleset.bots)}
    return [places.get(kind) for kind in kinds]


class NativeGames:
    """Raises Unsuited. All its calls share one memory, so a caller holds `lock` from one to the next."""

    def __init__(self, lowered: Lowered, host: Callable[[str], Instance] = Wasmtime) -> None:
        module = Module(lowered)
        self.instance, self.game, self.lock = host(module.text), module.game, RLock()
        self._words, self._buffers = module.image.words, module.image.buffers

    def items(self, buffer: str, count: int) -> memoryview:
        """The words of one of the runtime's buffers."""
        first = (self._buffers[buffer] - LIST) // BYTES + 1
        return self.instance.memory[first : first + count]

    def decode(self, words: list[int]) -> list[Any]:
        if min(words, default=0) >= LOWEST:
            return words
        values = {word: self._words.decode(word, self.instance.memory) for word in set(words)}
        return list(map(values.__getitem__, words))

    def encode(self, *values: Any) -> list[int]:
        """Their lists last until this is called again. Raises Unrepresentable."""
        room, used, encode = self.items(INPUT.name, INPUT.room(self.game)), array("q"), self._words.encode

        def place(items: Sequence[Any]) -> int:
            words = [
                n if isinstance(n, int) and -_SMALL < n < _SMALL else NONE if n is None else encode(n, place)
                for n in items
            ]
            used.extend([len(words), *words])
            return self._buffers[INPUT.name] + (len(used) - len(words)) * BYTES

        words = [encode(value, place) for value in values]
        if len(used) > len(room):
            raise Unrepresentable
        room[: len(used)] = used
        return words

    def state(self) -> list[Any]:
        """As the latest game left it."""
        return self.decode(self.items("state", len(self.game.initial)).tolist())

    def reached(self) -> list[int]:
        """For each of the lowered rules' places, whether any game has come to it."""
        return self.items("reached", self.game.places).tolist()

    def play(self, run: int, games: range, bots: Sequence[int | None], limit: int, stack: Any = ()) -> Played:
        """Games of a run. `bots` is what `numbered` gives."""
        played, most = self._nothing_played(), batches.rows(self.game)
        with self.lock:
            for first in range(0, len(games), most):
                some = games[first : first + most]
                self._read(played, len(some), len(some), self._play_batch(run, some, bots, limit, stack))
        return played

    def play_briefly(self, run: int, first: int, limit: int, ticks: int) -> Played:
        """Random games from that one on: as many as one batch and the ticks allow, up to one that traps."""
        played, size, trapped = self._nothing_played(), batches.rows(self.game), []
        with self.lock:
            self._begin(run, range(first, first + size), [None] * self.game.players, limit, ())
            try:
                done = size - self.instance.call("play_batch", min(ticks, WORK_A_CALL))
            except Trapped:
                trapped.append(self.instance.call("give_up_game"))
                done = trapped[0] + 1
            self._read(played, size, done, trapped)
        return played

    def _play_batch(
        self, run: int, games: range, bots: Sequence[int | None], limit: int, stack: Any
    ) -> list[int]:
        if len(str(run)) > _LONGEST_SEED or games.stop > MAX_NUMBER // 2:
            return list(range(len(games)))
        self._begin(run, games, bots, limit, stack)
        left, trapped = len(games), []
        while left:
            try:
                left = self.instance.call("play_batch", WORK_A_CALL)
            except Trapped:
                trapped.append(self.instance.call("give_up_game"))
        return trapped

    def _begin(self, run: int, games: range, bots: Sequence[int | None], limit: int, stack: Any) -> None:
        given = self.encode(str(run).encode(), bots, stack)
        self.instance.call("begin_batch", *given, games.start, len(games), min(limit, MAX_NUMBER))

    def _nothing_played(self) -> Played:
        return Played([[] for _ in range(batches.columns(self.game))], [])

    def _read(self, played: Played, size: int, done: int, trapped: list[int]) -> None:
        """Adds the games that are done, of a batch of this size."""
        played.trapped.extend(len(played.burnt) + place for place in trapped)
        results = self.items("results", size * len(played.columns))
        for place in trapped:
            results[place::size] = array("q", [NONE]) * len(played.columns)
        for number, column in enumerate(played.columns):
            column += self.decode(results[number * size :][:done].tolist())
