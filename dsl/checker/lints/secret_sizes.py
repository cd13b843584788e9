"""Warns where a secret pick decides how many cards move, which everyone can count."""

from ...base.diagnostics import Code
from ...model import typed
from ...model.parts import nodes
from ...model.types import Kind
from ..context import Context

_SIZED = ("first_few", "last_few", "range")
_SUBSETS = ("card_subsets", "card_multisets")
_MOVES = ("move", "move_card", "move_zone", "deal")


def warn_of_secret_sizes(cx: Context) -> None:
    for action in cx.ruleset.actions.values():
        if action.seen_by == "owner" and action.effect:
            for pick in action.picks:
                _Follower(cx, pick).follow(action.effect.body)


def _varies_in_size(cards: typed.Expression) -> bool:
    return any(
        isinstance(node, typed.Operation)
        and node.name in _SUBSETS
        and node.operands[1] is not node.operands[2]
        for node in nodes(cards, through_terms=True)
    )


class _Follower:
    """Follows one pick through `let`s, loops and steps."""

    def __init__(self, cx: Context, pick: typed.Binder) -> None:
        self.cx, self.name = cx, pick.local.name
        self.numbers = {pick.local} if pick.local.type.kind is Kind.NUMBER else set()
        self.lists = {pick.local} if pick.local.type.is_cards and _varies_in_size(pick.source) else set()
        """Those whose length tells of the pick."""
        self.followed: set[typed.Routine] = set()

    def _uses(self, value: typed.Expression, locals: set[typed.Local]) -> bool:
        return any(isinstance(node, typed.LocalValue) and node.local in locals for node in nodes(value))

    def _is_telling(self, items: typed.Expression) -> bool:
        return items.kind is Kind.LIST and (
            self._uses(items, self.lists)
            or any(
                isinstance(node, typed.Operation)
                and node.name in _SIZED
                and self._uses(node.operands[1], self.numbers)
                for node in nodes(items)
            )
        )

    def _note(self, local: typed.Local, value: typed.Expression) -> bool:
        """Whether the local takes on the secret."""
        if self._is_telling(value):
            self.lists.add(local)
        elif value.kind is Kind.NUMBER and self._uses(value, self.numbers):
            self.numbers.add(local)
        return local in self.lists or local in self.numbers

    def follow(self, body: typed.Body, is_repeated: bool = False) -> bool:
        """Whether it has warned, which it does once for a pick."""
        return any(self._shows(node, is_repeated) for node in body)

    def _shows(self, node: typed.Statement, is_repeated: bool) -> bool:
        match node:
            case typed.Assign(target=typed.LocalValue(local=local)):
                self._note(local, node.value)
            case typed.If():
                return self.follow(node.body + node.otherwise, is_repeated)
            case typed.While():
                return self.follow(node.body, is_repeated)
            case typed.For():
                return self.follow(node.body, is_repeated or self._is_telling(node.binder.source))
            case typed.Run(routine=routine) if routine not in self.followed:
                if any(list(map(self._note, routine.parameters, node.arguments))) or is_repeated:
                    self.followed.add(routine)
                    return self.follow(routine.body, is_repeated)
            case typed.Handle(verb=verb, operands=operands) if verb in _MOVES:
                is_dealt = verb == "deal" and self._uses(operands[2], self.numbers)
                if is_repeated or is_dealt or self._is_telling(operands[0]):
                    message = f'the number of cards that move here gives the secret "{self.name}" away'
                    hint = 'to put a card at a secret depth, write "card ⇒ deck under NUMBER"'
                    self.cx.report.warning(Code.WRONG_PLACE, node.span, message, hint if self.numbers else "")
                    return True
        return False
