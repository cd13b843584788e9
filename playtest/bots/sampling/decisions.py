"""Makes an observed decision possible in a world, and guesses whatever was hidden about it."""

from collections.abc import Collection
from random import Random

from ....dsl.model.types import Kind
from ....interpreter.layout import sees
from ....interpreter.probe import as_tuple
from .evidence import SeenMove
from .probing import Probe
from .replay import Decided, Replayer
from .world import World


class Chooser:
    """For the decision at the world's time."""

    def __init__(self, world: World, rng: Random) -> None:
        self._world, self._rng = world, rng
        self._layout, self._seat = world.evidence.program.layout, world.evidence.seat
        self._is_prepared = False
        self.work = 0.0

    @property
    def _machine(self) -> Replayer:
        assert self._world.machine
        return self._world.machine

    @property
    def _move(self) -> SeenMove:
        return self._world.evidence.moves[self._world.time]

    def _hands(self, move: SeenMove, machine: Replayer) -> list[int]:
        """The zones that the actor sees and the seat does not."""
        sight, state = self._layout.sight, machine.state
        return [
            zone
            for zone in self._layout.zones
            if state[zone]
            and sees(move.actor, state[sight + zone])
            and not sees(self._seat, state[sight + zone])
        ]

    def held(self) -> list[int]:
        return [card for zone in self._hands(self._move, self._machine) for card in self._machine.state[zone]]

    def decide(self, is_lenient: bool, probed: set[int]) -> Decided | None:
        """A legal move that fits. If `is_lenient`, maybe an illegal one, which later events may explain."""
        world, move = self._world, self._move
        if move.action and move.is_known and move.actor == self._seat:
            decided = move.action, move.picks
            if self._machine.is_legal(decided):
                return decided
        revealed = dict(reversed(list(world.evidence.revealed(world.time))))
        is_first, self._is_prepared = not self._is_prepared, True
        if is_first:
            self.hand_over(move, None, revealed)
        legal = self._legal(move, revealed)
        if is_first and legal:
            self._note_bans(legal)
        elif is_first and move.action and move.is_known and world.time not in probed:
            probed.add(world.time)
            self._learn((move.action, move.picks))
            legal = self._legal(move, revealed)
        if not legal and is_lenient and (legal := self._forced(move)):
            world.cast_doubt(world.time)
        if legal and not move.is_known:
            world.picks[world.time] = legal
        elif legal:
            world.picks.pop(world.time, None)
            if world.evidence.events[world.time]["type"] == "sealed":
                world.picks[world.time] = legal
        return legal

    def hand_over(self, move: SeenMove, after: Replayer | None, revealed: dict[int, int]) -> None:
        """Brings the cards that a move uses or reveals to the hands that they come from."""
        world = self._world
        machine = after or self._machine
        hands = self._hands(move, machine)
        # In other zones a card's place matters, and only a trial can tell which place it is.
        is_hand = world.evidence.is_hand
        wanted = {card: zone for card, zone in revealed.items() if card in move.cards or is_hand(zone)}
        for card in move.cards:
            if card not in wanted and hands:
                zone = machine.state[self._layout.where + card]
                own = [hand for hand in hands if self._layout.zones[hand].owner == move.player]
                wanted[card] = zone if zone in hands else (own or hands)[0]
        for card in world.unknown(wanted):
            state = (after or self._machine).state
            settled = [each for each, zone in wanted.items() if state[self._layout.where + each] == zone]
            held = state[wanted[card]]
            others = world.unknown(other for other in held if other not in settled)
            self._rng.shuffle(others)
            allowed = [other for other in others if world.may_replace(card, other)]
            # The narrowest place that will do leaves the most room for the cards that are yet to be seen.
            if card in held:
                allowed = [each for each in allowed if world.restrictions(each) > world.restrictions(card)]
            if allowed:
                world.bring(card, max(allowed, key=world.restrictions), self._rng, settled)
            elif card not in held:
                any(world.bring(card, other, self._rng, settled) for other in others)

    def _legal(self, move: SeenMove, revealed: Collection[int]) -> Decided | None:
        machine = self._machine
        if move.action and move.is_known:
            return (move.action, move.picks) if machine.is_legal((move.action, move.picks)) else None
        guess = self._world.picks.get(self._world.time)
        asked = [choice.action for choice in machine.asked()]
        if guess and move.allows(*guess) and guess[0] in asked and machine.is_legal(guess):
            return guess
        fitting = []
        for choice in machine.asked():
            if move.action in (None, choice.action):
                offered = (as_tuple(choice.action, pick) for pick in machine.offered(choice))
                if picks := [each for each in offered if move.allows(choice.action, each)]:
                    fitting.append((choice.action, picks))
        if not fitting:
            return None
        action, picks = self._rng.choice(fitting)
        return action, self._rng.choice(picks)

    def _forced(self, move: SeenMove) -> Decided | None:
        if move.action is None or move.is_known:
            return (move.action, move.picks) if move.action else None
        guess, held = self._world.picks.get(self._world.time), self.held()
        if guess and move.allows(*guess):
            return guess
        kinds = [
            pick.local.type.kind for pick, v in zip(move.action.picks, move.picks, strict=True) if v is None
        ]
        if kinds != [Kind.CARD] or not held:
            return None
        return move.action, tuple(self._rng.choice(held) if value is None else value for value in move.picks)

    def _probes(self, decided: Decided) -> list[tuple[int, Probe]]:
        def is_legal(machine: Replayer) -> bool:
            legal = machine.is_legal(decided)
            self.work += machine.work
            return legal

        hands = self._hands(self._move, self._machine)
        probes = [(zone, Probe(self._world, zone, self._move.cards, is_legal)) for zone in hands]
        return [(zone, probe) for zone, probe in probes if probe.places]

    def _note_bans(self, decided: Decided) -> None:
        """Keeps later changes from undoing what happens to be right."""
        world, action = self._world, decided[0]
        if world.time not in world.bans:
            may_tell = self._move.is_known and (action.requires or action.if_able)
            probes = [probe for _, probe in (self._probes(decided) if may_tell else ())]
            found = (probe.findings()[0] for probe in probes if not probe.fits_with_all())
            world.bans[world.time] = tuple(ban for ban in found if ban)
        for ban in world.bans[world.time]:
            # A probe can be wrong, and the rules have the last word.
            if not any(ban.cards >> card & 1 for card in world.under(ban) if card not in self._move.cards):
                world.impose(ban, self._move.cards)

    def _learn(self, decided: Decided) -> None:
        for zone, probe in self._probes(decided):
            if self.act_on(probe, zone, self._move.cards):
                return

    def act_on(self, probe: Probe, zone: int, spared: Collection[int]) -> bool:
        """Changes the world as a probe suggests, and says whether there was anything to change."""
        world, changes = self._world, self._world.changes
        ban, good = probe.findings()
        if ban:
            world.bans[world.time] = (*(b for b in world.bans.get(world.time, ()) if b[:2] != ban[:2]), ban)
            for card in world.impose(ban, spared):
                world.evict(card, self._rng, spared)
        elif good:
            held = self._machine.state[zone]
            pairs = [(card, held[place]) for card in good for place in probe.places]
            if pairs := [pair for pair in pairs if world.may_replace(*pair)]:
                world.bring(*self._rng.choice(pairs), self._rng)
        return world.changes != changes
