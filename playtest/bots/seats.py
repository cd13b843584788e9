"""Who sits where, and what each bot does when its turn comes."""

import re
from collections.abc import Sequence
from random import Random

from ...dsl.base.diagnostics import did_you_mean
from ...dsl.base.source import normalised
from ...interpreter import Action, Game, Rules, SetupError
from ...interpreter.engine import RANDOM, Autoplay, Outcome, Position, derive, play_simply
from .observation import Observer
from .search import Search

HUMAN, SEARCH = "human", "search"
MAX_PLAYOUTS = 1_000_000


def seat_kinds(rules: Rules) -> dict[str, str]:
    """The bots that can play these rules, each with a sentence about it."""
    return {
        RANDOM: "Picks an action at random, and then its picks.",
        SEARCH: "Looks ahead in games that fit what it has seen. search:200 sets the playouts.",
        **{name: bot.about for name, bot in rules.ruleset.bots.items()},
    }


def read_seats(rules: Rules, text: str, humans: bool) -> tuple[str, ...]:
    """A kind for each seat, from text such as "human,search:200". One kind fills all the seats."""
    known = [HUMAN] * humans + list(seat_kinds(rules))
    kinds = tuple(_read_kind(kind.strip(), known) for kind in normalised(text).split(","))
    if len(kinds) not in (1, rules.players):
        seats = f"{rules.players} seat{'s' * (rules.players > 1)}"
        raise SetupError(f"this game of {rules.name} has {seats}, but {len(kinds)} are named")
    return kinds * (rules.players // len(kinds))


def _read_kind(kind: str, known: list[str]) -> str:
    name, colon, playouts = kind.partition(":")
    if name == HUMAN and HUMAN not in known:
        raise SetupError(f"only bots can sit here: {', '.join(known)}")
    if name not in known:
        hint = did_you_mean(name, known) or f"the kinds are {', '.join(known)}"
        raise SetupError(f'"{name[:40]}" is no kind of seat; {hint}')
    if not colon:
        return name
    if name != SEARCH:
        raise SetupError(f'only search takes a number of playouts, so write "{name}"')
    if not (re.fullmatch("[0-9]{1,9}", playouts) and 1 <= int(playouts) <= MAX_PLAYOUTS):
        raise SetupError(f'search takes 1 to {MAX_PLAYOUTS:,} playouts, not "{playouts[:40]}"')
    return f"{SEARCH}:{int(playouts)}"


class Seats:
    """The bots of one game.

    A choice depends only on the seed, the number of decisions so far and what the seat has seen.
    So undoing, resuming and replaying all meet the same moves.
    """

    def __init__(self, rules: Rules, kinds: Sequence[str], seed: int) -> None:
        self.rules, self.kinds, self.seed = rules, tuple(kinds), seed
        self._simple = Autoplay(seed)
        self._observers: dict[int, Observer] = {}

    def choose(self, game: Game) -> Action:
        """The move of the bot whose turn it is."""
        kind = self.kinds[_actor(game) - 1]
        if kind == HUMAN:
            raise ValueError(f"seat {game.actor} is no bot")
        name, _, playouts = kind.partition(":")
        if name == SEARCH:
            return self._search(game, int(playouts) if playouts else None)
        return self._simple.choose(game, kind)

    def hint(self, game: Game) -> Action:
        """What search would do in the actor's place."""
        return self._search(game, None)

    def _search(self, game: Game, playouts: int | None) -> Action:
        seat = _actor(game)
        if len(game.legal()) == 1:
            return game.legal()[0]
        if seat not in self._observers:
            self._observers[seat] = Observer(self.rules, seat)
        rng = Random(derive(self.seed, f"{SEARCH}/{Position(game).decisions}"))
        return Search(playouts).choose(self._observers[seat].observe(game), rng)


def _actor(game: Game) -> int:
    if game.actor is None:
        raise ValueError("the game is over")
    return game.actor


def are_simple(kinds: Sequence[str]) -> bool:
    """Whether the interpreter can play them all by itself."""
    return not any(kind.partition(":")[0] == SEARCH for kind in kinds)


def play_out(rules: Rules, kinds: Sequence[str], seed: int, limit: int) -> Outcome:
    """One game of bots, to its end or to `limit` decisions. `Seats` would play just the same game."""
    if are_simple(kinds):
        return play_simply(rules, kinds, seed, limit)
    game, seats = rules.start(seed), Seats(rules, kinds, seed)
    while not game.over and len(game.history) < limit:
        game.apply(seats.choose(game))
    return Position(game).outcome()
