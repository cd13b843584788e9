"""A guess at all that a seat has not seen, and the ways to change it that the seat could not notice.

Cards lose their identity when they are *mixed*: shuffled, or held together while someone makes a hidden
pick among them. Two cards that were mixed, and have not been seen since, can trade their whole history from
then on. So a card's *trail* lists its mixes since it was last seen, each with the cards that are *banned*
from the place that it has held since then, because what was done there would have been illegal with them.
"""

from collections.abc import Collection, Iterable
from copy import copy
from random import Random
from typing import Any, NamedTuple

from ....dsl.model.types import Kind, Type
from .evidence import Evidence
from .replay import Decided, Replayer

Trail = tuple[tuple[int, int], ...]
"""(time, the banned cards as bits), oldest first."""

_LONGEST_CHAIN = 12


class Ban(NamedTuple):
    """Cards, as bits, that cannot be at these places of a zone. No places means all of them."""

    zone: int
    places: tuple[int, ...] | None
    cards: int


class _Mark(NamedTuple):
    time: int
    machine: Replayer | None
    trails: list[Trail]


class World:
    """How each shuffle fell and what each hidden pick was, and a replay of that as far as `time`."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.stack: list[tuple[tuple[int, bool], ...]] = []
        self.picks: dict[int, Decided] = {}
        self.bans: dict[int, tuple[Ban, ...]] = {}
        self.reversing: set[int] = set()
        """The shuffles, by number, that turn cards upside down."""
        self.time = 0
        self.machine: Replayer | None = None
        """Shared with copies and marks, so it is never changed in place."""
        self.trails: list[Trail] = [()] * len(evidence.program.ruleset.cards)
        """As far as the decision at `time` has been followed."""
        self.doubt: int | None = None
        """The replay has been patched, and is unproven from this time on."""
        self.changes = 0
        self._marks = [_Mark(0, None, self.trails[:])]
        self._trails_before = self.trails[:]

    def copy(self) -> "World":
        other = copy(self)
        for name in ("stack", "picks", "bans", "reversing", "trails", "_marks", "_trails_before"):
            setattr(other, name, getattr(self, name).copy())
        return other

    def try_again(self) -> None:
        """Back to the start of the decision at `time`."""
        self.trails = self._trails_before[:]

    def advance(self, machine: Replayer, time: int, is_marked: bool) -> None:
        if is_marked and self.machine:
            self._marks.append(_Mark(self.time, self.machine, self._trails_before))
        self.machine, self.time, self._trails_before = machine, time, self.trails[:]

    def cast_doubt(self, time: int) -> None:
        self.doubt = time if self.doubt is None else min(time, self.doubt)

    def rewind(self) -> None:
        """Goes back to before anything that is in doubt."""
        if self.doubt is not None:
            while self._marks[-1].time > self.doubt:
                self._marks.pop()
            self.time, self.machine, trails = self._marks.pop() if self._marks[1:] else self._marks[0]
            self._trails_before, self.doubt = trails[:], None
        self.try_again()

    def forget(self, shuffles: int, until: int) -> None:
        """Goes back to guess anew, from so many shuffles before a time."""
        earlier = [time for time in self.evidence.shuffles[: len(self.stack)] if time <= until]
        self.cast_doubt(min(earlier[-shuffles:], default=0))
        self.rewind()
        del self.stack[sum(time < self.time for time in self.evidence.shuffles) :]
        self.picks = {time: picks for time, picks in self.picks.items() if time < self.time}

    def mix(self, cards: Iterable[int], time: int) -> None:
        for card in cards:
            self.trails[card] += ((time, 0),)

    def unknown(self, cards: Iterable[int] | None = None) -> list[int]:
        return [card for card in (range(len(self.trails)) if cards is None else cards) if self.trails[card]]

    def secrets(self) -> list[int]:
        """The hidden picks that swapping cards does not vary: each seat's latest of each action."""
        latest = {}
        for time in sorted(self.picks):
            move = self.evidence.moves[time]
            picks = zip(move.action.picks if move.action else (), move.picks, strict=True)
            types = (pick.local.type for pick, value in picks if value is None)
            if move.action is None or any(type.kind is not Kind.CARD for type in types):
                latest[move.actor, move.action] = time
        return list(latest.values())

    def _mixed_at(self, a: int, b: int) -> int | None:
        for time, _ in reversed(self.trails[a]):
            for other, _ in self.trails[b]:
                if other == time:
                    return time
        return None

    def may_replace(self, card: int, other: int) -> bool:
        """Whether `card` could have been where `other` is."""
        since = self._mixed_at(card, other)
        return since is not None and not any(
            banned >> card & 1 for time, banned in self.trails[other] if time >= since
        )

    def restrictions(self, card: int) -> tuple[int, int]:
        """Higher for a place that fewer cards could take."""
        time, banned = self.trails[card][-1]
        return banned.bit_count(), -self.evidence.decisions[time]

    def swap(self, a: int, b: int) -> bool:
        """Two cards trade their histories since they were last mixed, if they ever were."""
        since = self._mixed_at(a, b)
        if since is None or a == b:
            return False
        self.changes += 1
        for trails in (self.trails, self._trails_before):
            cut_a, cut_b = (sum(time < since for time, _ in trails[card]) for card in (a, b))
            trails[a], trails[b] = (
                trails[a][:cut_a] + trails[b][cut_b:],
                trails[b][:cut_b] + trails[a][cut_a:],
            )
        traded = {a: b, b: a}
        for number in reversed(range(len(self.stack))):
            if self.evidence.shuffles[number] < since:
                break
            self.stack[number] = tuple([(traded.get(c, c), turned) for c, turned in self.stack[number]])
        for time, (action, picks) in self.picks.items():
            if time >= since:
                pairs = zip(picks, action.picks, strict=True)
                self.picks[time] = action, tuple(_traded(v, p.local.type, traded, True) for v, p in pairs)
        if since < self.time:
            self.cast_doubt(since)
            self._patch(a, b)
        return True

    def _patch(self, a: int, b: int) -> None:
        """Spares a replay for now. It misses a card in a local name, which is why it leaves doubt."""
        if not self.machine:
            return
        self.machine = self.machine.copy()
        program, state = self.machine.program, self.machine.state
        layout = program.layout
        first, second = (state[state[layout.where + card]] for card in (a, b))
        place, other = first.index(a), second.index(b)
        first[place], second[other] = b, a
        for facts in (layout.where, layout.shown, layout.reversed, layout.origin):
            state[facts + a], state[facts + b] = state[facts + b], state[facts + a]
        for variable in program.ruleset.variables.values():
            for slot in layout.slots[variable.name].values() if variable.seen_by != "everyone" else ():
                if not layout.variables[slot].seen_by >> self.evidence.seat & 1:
                    state[slot] = _traded(state[slot], variable.type, {a: b, b: a}, False)

    def reorder(self, zone: int, a: int, b: int) -> None:
        """Two cards change places within a hand, whose order is its owner's business."""
        assert self.machine
        self.changes += 1
        self.machine = self.machine.copy()
        cards = self.machine.state[zone]
        place, other = cards.index(a), cards.index(b)
        cards[place], cards[other] = b, a

    def turn(self, card: int) -> bool:
        """Has the card lie the other way up since its last shuffle, if it has not been seen since."""
        times = {time for time, _ in self.trails[card]}
        number = next(
            (n for n in reversed(range(len(self.stack))) if self.evidence.shuffles[n] in times), None
        )
        if number is None:
            return False
        self.changes += 1
        self.stack[number] = tuple((c, turned != (c == card)) for c, turned in self.stack[number])
        if self.evidence.shuffles[number] < self.time:
            self.cast_doubt(self.evidence.shuffles[number])
            if self.machine:
                self.machine = self.machine.copy()
                self.machine.state[self.machine.program.layout.reversed + card] ^= True
        return True

    def bring(self, card: int, other: int, rng: Random, staying: Collection[int] = ()) -> bool:
        """Puts `card` where `other` is, and finds `other` a place from which it is not banned."""
        displaced = [other]
        if self._mixed_at(card, other) is None:
            routes = [
                (each, with_other > with_card)
                for each in self.unknown()
                if each not in staying
                and (with_card := self._mixed_at(each, card)) is not None
                and (with_other := self._mixed_at(each, other)) is not None
            ]
            if not routes:
                return False
            # By way of a card that was mixed with both. The later mix comes first, as it leaves the earlier.
            go_between, is_other_later = rng.choice(routes)
            self.swap(go_between, other if is_other_later else card)
            displaced.insert(is_other_later, go_between)
        is_brought = self.swap(card, displaced[-1])
        for each in displaced:
            self.evict(each, rng, {card, *staying})
        return is_brought

    def evict(self, card: int, rng: Random, staying: Collection[int] = ()) -> None:
        """If a card is banned from its place, moves it on, and so on with the one that it displaces."""
        for _ in range(_LONGEST_CHAIN):
            if not any(banned >> card & 1 for _, banned in self.trails[card]):
                return
            others = [
                o for o in self.unknown() if o not in staying and o != card and self.may_replace(card, o)
            ]
            if not others:
                return
            other = rng.choice([other for other in others if self.may_replace(other, card)] or others)
            self.swap(card, other)
            card = other

    def under(self, ban: Ban) -> list[int]:
        """The unknown cards at the places that a ban concerns."""
        assert self.machine
        cards = self.machine.state[ban.zone]
        places = range(len(cards)) if ban.places is None else ban.places
        return self.unknown(cards[place] for place in places if place < len(cards))

    def impose(self, ban: Ban, spared: Collection[int]) -> list[int]:
        """Notes a ban on the trails, and gives the cards that break it."""
        cards = [card for card in self.under(ban) if card not in spared]
        for card in cards:
            *earlier, (time, banned) = self.trails[card]
            self.trails[card] = self._trails_before[card] = (*earlier, (time, banned | ban.cards))
        return [card for card in cards if ban.cards >> card & 1]


def _traded(value: Any, type: Type, traded: dict[int, int], is_pick: bool) -> Any:
    if type.kind is Kind.CARD:
        return traded.get(value, value)
    if type.kind is not Kind.LIST or value is None:
        return value
    items = [_traded(item, type.item, traded, is_pick) for item in value]
    return tuple(sorted(items) if is_pick and type.is_cards else items)
