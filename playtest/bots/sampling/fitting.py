"""Replays a world against a seat's events, and mends it wherever the two part."""

from random import Random
from typing import NamedTuple

from ....interpreter.errors import SetupError
from ....interpreter.layout import ACTOR, PLAYER, SHUFFLES, sees
from ....interpreter.view.events import CardEvent, Event, Shown, StateEvent
from ....interpreter.view.sentences import cards_in
from .decisions import Chooser
from .evidence import SeenMove
from .probing import Probe
from .replay import Decided, Replayer, Trial, attempt
from .world import World

_MOST_MENDS = 200
"""Tries at one decision, after which it counts as stuck."""
_PATIENCE = 12
"""Random changes that may bring no gain before a fresh start is tried."""
_WORDING = ("say", "compare", "end", "state", "action")
"""Events that may differ because of a card that only a later event names."""


class _Parting(NamedTuple):
    """Where a trial first differs from the events, and where it can be followed no further."""

    first: int
    last: int | None


class Fitter:
    """One bounded effort. Work is counted in decisions tried, so that the outcome is reproducible."""

    def __init__(self, world: World, rng: Random, work: int, ending: tuple[int | None] | None = None) -> None:
        """With no `ending`, the events stop as a decision is taken. With one, they end with that actor."""
        self.world, self.rng, self.work, self._ending = world, rng, work, ending
        self._evidence = world.evidence
        self._program, self._seat = self._evidence.program, self._evidence.seat
        self._probed: set[int] = set()
        self._suspects: list[int] = []

    def fit(self, prove: bool) -> bool:
        """Whether `world` now reaches the last event. To `prove` it, one replay must pass untouched."""
        best: tuple[int, World] | None = None
        is_lenient, fruitless, restarts = not prove, 0, 0
        doubted: set[int] = set()
        while self.work > 0:
            stuck = self._run(is_lenient)
            world = self.world
            if stuck is None and not (prove and world.doubt is not None):
                return True
            if stuck is None or (world.doubt is not None and stuck not in doubted):
                # A patch may be to blame, and a replay is the cure for that.
                doubted = set() if stuck is None else doubted | {stuck}
                best = None
                self._probed.clear()
                world.rewind()
                continue
            fruitless = fruitless + 1 if best and stuck <= best[0] else 0
            if best is None or stuck >= best[0]:
                best = stuck, world
            if fruitless > self._patience() << restarts // 4 and world.stack:
                # An early guess has led to a dead end. Each fourth restart goes a shuffle further back.
                world.forget(restarts // 4 + 1, stuck)
                best, restarts, doubted = None, restarts + 1, set()
                self._probed.clear()
                continue
            self.world = best[1].copy()
            self._mutate()
        return False

    def _patience(self) -> int:
        """A secret that is no card can only be found by guessing, and that takes longer."""
        return _PATIENCE * (1 + 4 * len(self.world.secrets()))

    def _run(self, is_lenient: bool) -> int | None:
        """Replays as far as it can, and gives the time at which it is stuck, if it is."""
        world, end = self.world, len(self._evidence.events) - (self._ending is None)
        while world.machine is None or world.time < end:
            if self.work <= 0:
                return world.time
            if (stuck := self._step(is_lenient)) is not None:
                return None if stuck < 0 else stuck
        return None

    def _step(self, is_lenient: bool) -> int | None:
        """Gets past one decision, or goes back for good reason. -1 means that the events stop within it."""
        world, evidence = self.world, self._evidence
        start, stuck = world.time, world.time
        self.work -= 1
        sealed = evidence.sealed[start] if world.machine else ()
        for time in sealed:
            if time in world.picks and not evidence.moves[time].allows(*world.picks[time]):
                world.cast_doubt(time)
                world.rewind()
                return None
        chooser, mended = Chooser(world, self.rng), set[object]()
        for _ in range(_MOST_MENDS):
            world.try_again()
            decided = chooser.decide(is_lenient, self._probed) if world.machine else None
            if world.machine and not decided:
                self._suspects = world.unknown(chooser.held())
                self.work -= int(chooser.work)
                return start
            if sealed and world.doubt is not None and world.doubt <= sealed[-1] and self._opens(start):
                # The patches have not reached into the envelopes.
                world.rewind()
                return None
            trial = self._attempt(world.machine, decided)
            parting = self._follow(trial, decided)
            if parting is None or parting.first == len(evidence.events) and not self._ending:
                break
            stuck, changes = parting.first, world.changes
            if not self._mend(trial, decided, parting, mended) and world.changes == changes:
                break
            self.work -= 1
            if self.work <= 0:
                return stuck
        else:
            return stuck
        self.work -= int(chooser.work)
        if parting and parting.first == len(evidence.events) and not self._ending:
            return -1
        if parting:
            named = (card for event in trial.events if isinstance(event, CardEvent) for card in event.cards)
            self._suspects = world.unknown(card for card, _, _ in named)
            return stuck
        end = start + len(trial.events)
        is_shuffled = trial.machine.state[SHUFFLES] != (world.machine.state[SHUFFLES] if world.machine else 0)
        world.advance(trial.machine, end, is_shuffled or start in world.picks or world.doubt == start)
        return None

    def _opens(self, time: int) -> bool:
        """Whether the decision at this time may open envelopes."""
        return time + 1 not in self._evidence.moves

    def _attempt(self, machine: Replayer | None, decided: Decided | None) -> Trial:
        seed = self.rng.getrandbits(53)
        trial = attempt(self._program, machine, decided, self._seat, seed, tuple(self.world.stack))
        self.work -= trial.work - 1
        return trial

    def _shown(self, event: Event) -> Shown:
        return event.shown(self._program.values, self._seat)

    def _follow(self, trial: Trial, decided: Decided | None) -> _Parting | None:
        """Compares a trial with the events, and keeps the trails as far as they agree."""
        world, evidence = self.world, self._evidence
        first = None
        if decided and world.time in world.picks:
            self._mix_hidden_picks(decided)
        for time, event in enumerate(trial.events, world.time):
            if time == len(evidence.events):
                return _Parting(time if first is None else first, time)
            shown, wanted = self._shown(event), evidence.events[time]
            if isinstance(event, CardEvent) and shown["type"] == wanted["type"] == "shuffle":
                self._note_shuffle(event, time)
            if shown != wanted:
                first = time if first is None else first
                if shown["type"] != wanted["type"] or shown["type"] not in _WORDING:
                    return _Parting(first, time)
            else:
                for card in evidence.named[time]:
                    world.trails[card] = ()
        end = world.time + len(trial.events)
        if trial.failure or not self._asks_rightly(trial.machine, end):
            return _Parting(end if first is None else first, end)
        return None if first is None else _Parting(first, None)

    def _asks_rightly(self, machine: Replayer, time: int) -> bool:
        if time == len(self._evidence.events):
            return self._ending is not None and machine.actor == self._ending[0]
        move: SeenMove | None = self._evidence.moves.get(time)
        return bool(
            move
            and not machine.over
            and (machine.state[ACTOR], machine.state[PLAYER]) == (move.actor, move.player)
            and (move.action is None or any(choice.action is move.action for choice in machine.asked()))
        )

    def _mix_hidden_picks(self, decided: Decided) -> None:
        world, layout = self.world, self._program.layout
        assert world.machine
        state, known = world.machine.state, self._evidence.moves[world.time].cards
        picked = [
            c for p, v in zip(decided[0].picks, decided[1], strict=True) for c in cards_in(v, p.local.type)
        ]
        zones = sorted({state[layout.where + card] for card in picked if card not in known})
        held = (card for zone in zones for card in state[zone] if card not in known)
        world.mix((card for card in held if not sees(self._seat, layout.seers(state, card))), world.time)

    def _note_shuffle(self, event: CardEvent, time: int) -> None:
        world, number = self.world, self._evidence.shuffles.index(time)
        fallen = tuple([(card, turned) for card, turned, _ in reversed(event.cards)])
        if number == len(world.stack) and any(turned for _, turned in fallen):
            world.reversing.add(number)
        world.stack[number : number + 1] = [fallen]
        world.mix((card for card, _ in fallen), time)

    def _mend(self, trial: Trial, decided: Decided | None, parting: _Parting, mended: set[object]) -> bool:
        """Tries each remedy once for each difference. Says whether another trial is worth while."""
        world, events = self.world, self._evidence.events
        if isinstance(trial.failure, SetupError):
            # The past has changed so much that a shuffle is of other cards.
            world.stack[trial.machine.state[SHUFFLES] - 1] = ()
            return True
        last = world.time + len(trial.events) - 1 if parting.last is None else parting.last
        for time, event in enumerate(trial.events[: last + 1 - world.time], world.time):
            if not parting.first <= time < len(events) or (shown := self._shown(event)) == events[time]:
                continue
            if (difference := (time, repr(shown))) not in mended:
                mended.add(difference)
                if self._mend_cards(event, shown, events[time]):
                    return True
        if (parting.first, "next") not in mended:
            mended.add((parting.first, "next"))
            if self._prepare_next(trial, parting.first):
                return True
        if decided and parting.first not in self._probed:
            self._probed.add(parting.first)
            return self._probe(trial, decided, parting.first)
        return False

    def _mend_cards(self, event: Event, shown: Shown, wanted: Shown) -> bool:
        """Where the trial names one card and the seat saw another, puts that other there."""
        world, evidence, changes = self.world, self._evidence, self.world.changes
        if shown["type"] != wanted["type"]:
            return False
        if isinstance(event, StateEvent):
            cells, declared = self._program.layout.variables, self._program.ruleset.variables
            for slot, value in event.changes.items():
                type = declared[cells[slot].declared].type
                cards = cards_in(evidence.value(wanted["values"].get(cells[slot].name), type), type)
                named = cards_in(value, type)
                for card, other in zip(sorted(cards - named), sorted(named - cards), strict=False):
                    world.bring(card, other, self.rng)
        if not isinstance(event, CardEvent) or _outline(shown) != _outline(wanted):
            return world.changes != changes
        places = [n for n, (_, _, seers) in enumerate(event.cards) if sees(self._seat, seers)]
        there = [list(event.cards[place][:2]) for place in places]
        for place, id in enumerate(id for id in wanted["cards"] if id):
            card, is_reversed = evidence.card(id)
            if there[place][0] != card:
                other = there[place][0]
                if not self._place(card, other, [each[0] for each in there[:place]]):
                    break
                if world.changes > changes + place + 1:
                    # Others have moved as well, so only a new trial knows what lies where.
                    break
                for each in there:
                    each[0] = {card: other, other: card}.get(each[0], each[0])
            if there[place][1] != is_reversed:
                world.turn(card)
        return world.changes != changes

    def _place(self, card: int, other: int, staying: list[int]) -> bool:
        world = self.world
        if world.machine and not world.may_replace(card, other):
            state, layout = world.machine.state, self._program.layout
            zone = state[layout.where + card]
            is_hidden_hand = self._evidence.is_hand(zone) and not sees(self._seat, state[layout.sight + zone])
            if is_hidden_hand and zone == state[layout.where + other]:
                world.reorder(zone, card, other)
                return True
        return world.bring(card, other, self.rng, staying)

    def _prepare_next(self, trial: Trial, time: int) -> bool:
        """Who is asked next may depend on the very cards that they go on to use."""
        decision = self._evidence.next_decision(time)
        if decision is None or trial.machine.over:
            return False
        changes, move = self.world.changes, self._evidence.moves[decision]
        Chooser(self.world, self.rng).hand_over(move, trial.machine, {})
        return self.world.changes != changes

    def _probe(self, tried: Trial, decided: Decided, time: int) -> bool:
        world, events = self.world, self._evidence.events
        assert world.machine
        followed = world.trails
        world.try_again()

        def gets_further(machine: Replayer) -> bool:
            self.work -= 1
            if self.work <= 0:
                return False
            trial = self._attempt(machine, decided)
            shown = [self._shown(event) for event in trial.events[: time + 1 - world.time]]
            if shown != events[world.time : time + 1][: len(shown)] or trial.failure:
                return False
            end = world.time + len(trial.events)
            return end > time or (end == time and self._asks_rightly(trial.machine, end))

        spared = self._evidence.moves[world.time].cards
        # A probe holds one card several times over, so it cannot stand having its cards moved.
        drawn_from = {
            event.zones.get("from")
            for event in tried.events
            if isinstance(event, CardEvent) and any(card not in spared for card, _, _ in event.cards)
        }
        for zone in (zone for zone in self._program.layout.zones if zone not in drawn_from):
            probe = Probe(world, zone, spared, gets_further)
            if probe.places and self.work > 0 and Chooser(world, self.rng).act_on(probe, zone, spared):
                return True
        world.trails = followed
        return False

    def _mutate(self) -> None:
        """The last resort: changes something at random, to be kept if the replay then gets no less far."""
        world, rng = self.world, self.rng
        unknown, picks = world.unknown(), [time for time in world.picks if time <= world.time]
        secrets = [time for time in world.secrets() if time <= world.time]
        if picks and (not unknown or rng.random() < (0.7 if secrets else 0.3)):
            time = rng.choice(secrets if secrets and rng.random() < 0.8 else picks)
            del world.picks[time]
            if time < world.time:
                world.cast_doubt(time)
                world.rewind()
        elif unknown:
            suspects = world.unknown(self._suspects)
            card = rng.choice(suspects if suspects and rng.random() < 0.7 else unknown)
            if others := [other for other in unknown if other != card and world.may_replace(other, card)]:
                world.bring(rng.choice(others), card, rng)
            if world.reversing and rng.random() < 0.3:
                world.turn(card)


def _outline(event: Shown) -> Shown:
    return event | {"cards": [id is None for id in event["cards"]]}
