"""Who sits where, and what each bot does when its turn comes."""

import re
from collections.abc import Sequence

from ...dsl.base.diagnostics import did_you_mean
from ...dsl.base.source import normalised
from ...interpreter import Action, Game, Rules, SetupError
from ...interpreter.engine import (
    RANDOM,
    UNIFORM,
    Advice,
    Autoplay,
    Budget,
    Doubts,
    Effort,
    Outcome,
    Searcher,
    Watch,
    play_searching,
    play_simply,
    slow_because,
)

HUMAN, SEARCH = "human", "search"
MAX_PLAYOUTS = 1_000_000


def seat_kinds(rules: Rules) -> dict[str, str]:
    """The bots that can play these rules, each with a sentence about it."""
    return {
        RANDOM: "Picks an action at random, and then its picks.",
        UNIFORM: "Takes any legal action with the same chance.",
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


def _budget(kind: str) -> Budget | None:
    name, _, playouts = kind.partition(":")
    return Budget(int(playouts) if playouts else None) if name == SEARCH else None


class Seats:
    """The bots of one game.

    A choice depends only on the seed, the number of decisions so far and what the seat has seen.
    So undoing, resuming and replaying all meet the same moves.
    """

    def __init__(self, rules: Rules, kinds: Sequence[str], seed: int) -> None:
        self.rules, self.kinds, self.seed = rules, tuple(kinds), seed
        self._simple = Autoplay(seed)
        self._searchers: dict[int, Searcher] = {}

    def choose(self, game: Game) -> Action:
        """The move of the bot whose turn it is."""
        kind = self.kinds[_actor(game) - 1]
        if kind == HUMAN:
            raise ValueError(f"seat {game.actor} is no bot")
        if (budget := _budget(kind)) is None:
            return self._simple.choose(game, kind)
        if len(game.moves()) == 1:
            return game.legal()[0]
        return self._searcher(game).advice(game, budget)[0].action

    def advice(self, game: Game) -> list[Advice]:
        """The moves that search tries in the actor's place, best first."""
        return self._searcher(game).advice(game, Budget())

    @property
    def caution(self) -> str:
        """If search has been far weaker than it should be, a sentence that says so."""
        doubts = [each.doubts for each in self._searchers.values()]
        if any(each.hasty for each in doubts):
            reason = slow_because(self.rules) or "this position is too large for native code"
            return f"The search bot is far weaker than usual, because {reason}."
        is_lost = any(each.blind for each in doubts)
        return "The search bot could not follow this game, and has moved at random." if is_lost else ""

    def _searcher(self, game: Game) -> Searcher:
        seat = _actor(game)
        if seat not in self._searchers:
            self._searchers[seat] = Searcher(self.rules, seat, self.seed)
        return self._searchers[seat]


def _actor(game: Game) -> int:
    if game.actor is None:
        raise ValueError("the game is over")
    return game.actor


def are_simple(kinds: Sequence[str]) -> bool:
    """Whether none of them searches."""
    return all(_budget(kind) is None for kind in kinds)


def play_out(
    rules: Rules,
    kinds: Sequence[str],
    seed: int,
    limit: int,
    doubts: Doubts | None = None,
    watch: Watch | None = None,
    effort: Effort | None = None,
) -> Outcome:
    """One game of bots, to its end or to `limit` decisions. `Seats` would play just the same game."""
    if are_simple(kinds):
        return play_simply(rules, kinds, seed, limit, watch)
    bots = [_budget(kind) or kind for kind in kinds]
    return play_searching(rules, bots, seed, limit, doubts or Doubts(), watch, effort or Effort())
