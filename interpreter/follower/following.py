"""Moves a seat's guesses on, step by step. They are never wound back."""

from random import Random
from typing import NamedTuple

from ...dsl.model.types import Kind
from ..fuel import FULL_TANK
from ..layout import DECISION, FUEL, State, sees
from ..program import Program
from .attempts import Attempt, attempt
from .guess import Guess
from .inference import Lessons, bring_to_hand, remember
from .moves import offered
from .record import UNSEEN, Legal, Record, Step, Viewpoint
from .repairs import Question, patch, resume

_TRIES, _TRIES_FOR_THE_QUESTION = 12, 60
_MOST_GUESSES = 8


class _Fit(NamedTuple):
    """How well an attempt did, by what matters most."""

    is_asked: bool
    is_legal: bool
    """Whether it allows the seat just its real moves."""
    is_right: bool
    """Whether it shows all that the seat saw."""
    agreed: int
    attempt: Attempt


class Follower:
    """It keeps one guess until there is a secret that no redeal would vary, such as a hidden number."""

    def __init__(self, watched: Program, quiet: Program, viewpoint: Viewpoint, seed: int) -> None:
        self._watched, self._quiet, self._viewpoint = watched, quiet, viewpoint
        self._draw = Random(seed).random
        layout, declared = watched.layout, watched.ruleset.variables
        secrets = {
            slot: declared[cell.declared].type.innermost.kind is Kind.CARD
            for slot, cell in layout.variables.items()
            if not sees(viewpoint.seat, cell.seen_by)
        }
        self._secret_values = [slot for slot, holds_cards in secrets.items() if not holds_cards]
        holders = [
            (slot, ()) for slot, holds_cards in secrets.items() if holds_cards
        ] + watched.lowered.holders
        known = [1 << card for card in range(layout.hidden_card)]
        self._guesses = [Guess(layout, holders, layout.copy(layout.initial), known)]
        self._question = Question(0, 0, [])
        self.followed = self.loose = 0
        """The steps so far, and those that most guesses could not explain."""
        self.attempts = self.burnt = 0
        """What the latest catching up took."""

    def catch_up(self, record: Record) -> list[Guess]:
        """The guesses that stand at the right decision: in practice, all.

        While choices are being sealed, that is the first of them.
        """
        steps, record.steps = record.steps, []
        self.attempts = self.burnt = 0
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            actions = [action for action, _ in step.legal]
            if following and not following.is_sealed and not actions:
                actions = [move.action for move in following.moves if move.action]
            self._question = Question(step.actor, step.player, actions)
            self._follow_all(step)
        return [guess for guess in self._guesses if self._question.is_asked(self._watched, guess.state)]

    def _follow_all(self, step: Step) -> None:
        first, *others = self._guesses
        fits = [self._best_fit(guess, step) for guess in self._guesses]
        if not others and self._has_secret(step, fits[0].attempt):
            fits += [self._best_fit(first, step, afresh=True) for _ in range(_MOST_GUESSES - 1)]
        self._guesses = [self._moved_on(fit, step) for fit in fits]
        self.followed += 1
        self.loose += 2 * sum(not (fit.is_asked and fit.is_right) for fit in fits) > len(fits)

    def _has_secret(self, step: Step, found: Attempt) -> bool:
        """Whether the step hid something other than which card is which."""
        types = [event.of for event in found.secret_rolls]
        for _, action, picks in step.moves:
            pairs = zip(action.picks if action else (), picks, strict=True)
            types += [binder.local.type for binder, pick in pairs if pick is UNSEEN]
        return any(type.innermost.kind is not Kind.CARD for type in types) or any(
            found.before.state[slot] != found.state[slot] for slot in self._secret_values
        )

    def _moved_on(self, fit: _Fit, step: Step) -> Guess:
        remember(self._viewpoint, step, fit.attempt)
        guess = fit.attempt.before
        guess.state = fit.attempt.state
        if not fit.is_right:
            patch(self._viewpoint, guess, step.view, step.sightings[fit.attempt.agreed :], self._draw)
        guess.pin(
            card for card in guess.unknown() if guess.layout.seers(guess.state, card) & self._viewpoint.bit
        )
        if not fit.is_asked:
            resume(self._quiet, guess, self._question, self._draw)
        return guess

    def _best_fit(self, guess: Guess, step: Step, afresh: bool = False) -> _Fit:
        program, viewpoint, draw = self._watched, self._viewpoint, self._draw
        lessons, best, burnt = Lessons(program, viewpoint, step), None, 0
        for tries in range(1, _TRIES_FOR_THE_QUESTION + 1):
            before = guess.copy()
            bring_to_hand(viewpoint, before, step, draw)
            lessons.apply(before)
            if afresh or tries > 1:
                before.redeal(draw)
            else:
                before.settle(draw)
            found = attempt(program, viewpoint, before, step, draw)
            is_asked = self._question.is_asked(program, found.state)
            is_legal = is_asked and self._allows(found.state, step.legal)
            is_right = found.is_whole and viewpoint.view(found.state) == step.view
            fit = _Fit(is_asked, is_legal, is_right, found.agreed, found)
            if best is None or fit[:-1] > best[:-1]:
                best = fit
            burnt += found.burnt + (FULL_TANK - found.state[FUEL] if is_asked and step.legal else 0)
            if (is_legal and is_right) or (best.is_asked and tries >= _TRIES) or burnt > FULL_TANK:
                break
        assert best is not None
        self.attempts, self.burnt = self.attempts + tries, self.burnt + burnt + lessons.burnt
        return best

    def _allows(self, state: State, legal: Legal) -> bool:
        if not legal:
            return True
        offers = ((c.action, offered(c, state)) for c in self._watched.decisions[state[DECISION]].choices)
        return {a: set(self._viewpoint.picks(a, picks)) for a, picks in offers if picks} == {
            a: set(picks) for a, picks in legal
        }
