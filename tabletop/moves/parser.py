"""From what a person typed to the move that they may mean. Nothing here changes the game."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from ...dsl.base.diagnostics import Remark, Suggestion, as_sentence, did_you_mean, shortened
from ...dsl.base.source import normalised
from ...dsl.model import ruleset as model
from ...dsl.model.types import CARD, Kind, Type, in_order
from ...interpreter import Game, IllegalAction
from ...interpreter.engine import Position, Seen, joined, take_times
from .copies import alike
from .drafts import Draft
from .menus import Menu
from .pick_uses import families_keyed
from .vocabulary import Vocabulary, caseless, folded, zone_words

_LONGEST_NAME = 8
_MOST_WORDS = 200
_MOST_JUDGED = 16
_MOST_LISTED = 14
_LINKING = ("on", "onto", "to", "into", "in")


class NotUnderstood(IllegalAction):
    def __init__(self, reason: str, guess: Remark = "") -> None:
        super().__init__(f"{reason} {as_sentence(guess)}".strip(), kind="invalid")


def named_action(game: Game, word: str) -> model.Action | None:
    actions = game.rules.ruleset.actions
    return actions.get(word) or next((a for a in actions.values() if folded(a.name) == folded(word)), None)


class MoveParser:
    """Reads answers to one menu. Raises IllegalAction for what is refused or makes no sense."""

    def __init__(self, game: Game, menu: Menu, vocabulary: Vocabulary, commands: Collection[str]) -> None:
        self._game, self._menu, self._vocabulary, self._commands = game, menu, vocabulary, commands

    def understand(self, line: str) -> Draft:
        # Two moves may differ only in what is overlooked below, such as letter case.
        fresh = self._menu.draft.moves if self._menu.draft.is_fresh else ()
        if exact := [
            move for move in fresh if line.startswith(move.action.name) and str(move.action) == line
        ]:
            return Draft(exact)
        line = normalised(line)
        words = self._vocabulary.without_names(line).replace(",", " ").split()[:_MOST_WORDS]
        if not words:
            if len(self._menu.entries) > 1 or line:
                raise NotUnderstood('There is more than one choice. Type a number from the menu, or "help".')
            return self._menu.entries[0].draft
        if all(word.rstrip(").").isdecimal() for word in words):
            return self._by_number([word.rstrip(").") for word in words])
        for entry in self._menu.entries:
            if folded(entry.label.removesuffix("...")) == folded(line):
                return entry.draft
        if not self._menu.draft.is_fresh:
            try:
                return self._without_action(words, self._menu.draft)
            except NotUnderstood:
                if not named_action(self._game, words[0]):
                    raise
        return self._from_the_start(words)

    def _by_number(self, words: list[str]) -> Draft:
        """A bare number is always the menu's."""
        entries, place = self._menu.entries, self._menu.place
        outside = (word for word in words if len(word) > 9 or not 0 < int(word) <= len(entries))
        if wrong := next(outside, None):
            meant = next((entry.label for entry in entries if wrong in entry.label.split()), None)
            span = f"1 to {len(entries)}" if len(entries) > 1 else "only 1"
            guess = Suggestion(wrong, meant) if meant else ""
            raise NotUnderstood(f"A number alone is taken from the menu, which has {span}.", guess)
        chosen = [entries[int(word) - 1] for word in words]
        if len(chosen) == 1:
            return chosen[0].draft
        if place is None or not all(entry.cards for entry in chosen):
            raise NotUnderstood("Give one number from the menu.")
        cards: list[int] = []
        for entry in chosen:
            cards.append(next((card for card in entry.cards if card not in cards), entry.cards[0]))
        draft = self._menu.draft
        return _PickParser(self._game, self._vocabulary, draft.moves[0].declared, draft).add(place, cards)

    def _from_the_start(self, words: list[str]) -> Draft:
        everything = Draft.of(self._game)
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if declared := named_action(self._game, " ".join(words[:length])):
                return self._read(declared, everything, words[length:])
        offered = list(dict.fromkeys(move.declared for move in everything.moves))
        begun = [action for action in offered if folded(action.name).startswith(folded(words[0]))]
        try:
            # A whole id or name comes before the beginning of an action's.
            whole = self._without_action(words, everything, by_prefix=False)
            # If there is more to ask in any case, the menu may as well hold all that the words could begin.
            return whole if whole.action else self._without_action(words, everything)
        except NotUnderstood:
            pass
        except IllegalAction:
            if not begun:
                raise
        return self._any_of([(action, words[1:]) for action in begun] + self._bare(words, everything), words)

    def _bare(self, words: list[str], draft: Draft) -> list[tuple[model.Action, list[str]]]:
        actions = [move.declared for move in draft.moves]
        if draft.is_fresh:
            actions += Position(self._game).asked()
        return [(action, words) for action in dict.fromkeys(actions) if action.picks]

    def _without_action(self, words: list[str], draft: Draft, by_prefix: bool = True) -> Draft:
        return self._any_of(self._bare(words, draft), words, draft, by_prefix)

    def _any_of(
        self,
        readings: list[tuple[model.Action, list[str]]],
        words: list[str],
        draft: Draft | None = None,
        by_prefix: bool = True,
    ) -> Draft:
        draft = draft or Draft.of(self._game)
        found, refusals = [], []
        for action, rest in readings:
            try:
                found.append(self._read(action, draft, rest, by_prefix))
            except IllegalAction as error:
                if not isinstance(error, NotUnderstood) or rest is not words or len(words) > 1:
                    refusals.append(error)
        if len(found) == 1:
            return found[0]
        if found:
            meant = {move.action for each in found for move in each.moves}
            return Draft([move for move in draft.moves if move.action in meant])
        if refused := [error for error in refusals if not isinstance(error, NotUnderstood)]:
            raise refused[0]
        known = [*self._game.rules.ruleset.actions, *self._commands, *self._words()]
        raise NotUnderstood(
            f'"{shortened(" ".join(words))}" is no choice or command here.',
            did_you_mean(words[0], known) or 'Type a number from the menu, or "help".',
        )

    def _read(self, declared: model.Action, draft: Draft, words: list[str], by_prefix: bool = True) -> Draft:
        parser = _PickParser(self._game, self._vocabulary, declared, draft.of_action(declared), by_prefix)
        return parser.read(words, draft.is_fresh)

    def is_whole(self, word: str) -> bool:
        """Whether the word is all of an id or a name, and not just its beginning."""
        try:
            self._without_action([normalised(word)], self._menu.draft, by_prefix=False)
        except IllegalAction:
            return False
        return True

    def _words(self) -> set[str]:
        """Every word of a move that the menu can lead to."""
        return {word for move in self._menu.draft.moves for word in str(move.action).split()}


class _PickParser:
    """Reads the picks of one action, narrowing the draft as it goes."""

    def __init__(
        self, game: Game, vocabulary: Vocabulary, declared: model.Action, draft: Draft, by_prefix: bool = True
    ) -> None:
        self._game, self._vocabulary, self._declared = game, vocabulary, declared
        self._draft, self._by_prefix = draft, by_prefix
        self._names = [pick.local.name for pick in declared.picks]
        self._given: dict[str, Any] = {}
        self._others: dict[str, list[Any]] = {}
        """For a pick that was named loosely, all that it may mean."""
        self._by_id: dict[int, list[Any]] = {}
        """For a pick, the card whose very id was typed. It comes before its copies."""

    def read(self, words: list[str], is_fresh: bool) -> Draft:
        words, waiting = list(words), list(range(len(self._names)))
        if not is_fresh and self._draft.moves and (asked := self._draft.open_place):
            self._given = dict(zip(self._names[:asked], self._draft.moves[0].picks, strict=False))
            waiting = waiting[asked:]
        while words:
            if not waiting:
                raise NotUnderstood(f'"{self._declared.name}" has no use for "{shortened(words[0])}".')
            named = self._named(words, waiting)
            places = waiting if named is None else [named]
            if named is not None and len(words) == 1:
                break
            rest = words[named is not None :]
            # "7 of hearts" is a card, though it begins like a number.
            is_pile = places[0] and self._begins_with_long_name(rest) and self._take_pile(places[0], rest)
            place = places[0] if is_pile else next((n for n in places if self._take(n, rest, waiting)), None)
            if place is not None:
                waiting.remove(place)
                words = rest
            elif named is not None and self._take(waiting[0], words, waiting):
                del waiting[0]
            elif self._is_filler(rest[0], places[0]) and rest[1:]:
                del words[named is not None]
            elif places[0] and self._take_pile(places[0], rest):
                waiting.remove(places[0])
                words = rest
            elif self._given and not self._draft.moves:
                # What came before is already refused, and its rule is the better answer.
                break
            else:
                raise self._unknown(rest[0], places[0])
        return self._checked()

    def _begins_with_long_name(self, words: list[str]) -> bool:
        phrases = (" ".join(words[:length]) for length in range(2, min(len(words), _LONGEST_NAME) + 1))
        return words[0].isdecimal() and any(self._vocabulary.exactly(each, CARD, ()) for each in phrases)

    def _is_filler(self, word: str, place: int) -> bool:
        """As in "move the 2H onto column 3"."""
        families = families_keyed(self._declared, self._declared.picks[place])
        return folded(word) in ("the", *_LINKING * (place > 0), *map(folded, families))

    def _take_pile(self, place: int, words: list[str]) -> bool:
        """A card stands for the zone that it is on top of, or for that zone's key."""
        pick, board = self._declared.picks[place], self._vocabulary.board
        is_zone, families = pick.local.type.kind is Kind.ZONE, families_keyed(self._declared, pick)
        if not (is_zone or families):
            return False
        seen = Position(self._game).seen_by(self._game.actor)
        piles = {
            top: zone if is_zone else cell.key
            for zone, cell in board.zones.items()
            if is_zone or cell.declared in families
            for top in seen.cards(zone)[-1:]
            if top is not None and not board.ruleset.zones[cell.declared].is_hand
        }
        # Once what came before is refused, only a pile that is there can improve the reason.
        rest = list(words)
        cards = self._values(rest, CARD, list(piles))
        if not cards or not (self._draft.moves or piles.keys() & cards):
            return False
        if not (values := [piles[card] for card in cards if card in piles]):
            what = "pile" if is_zone else joined(sorted(map(folded, families)), "or")
            raise IllegalAction(f"You see no {what} with {board.typed(cards[0], CARD)} on top.")
        words[:], self._given[pick.local.name] = rest, values[0]
        self._draft = self._draft.with_value(place, values)
        return True

    def _named(self, words: list[str], waiting: list[int]) -> int | None:
        """The pick that the first word names, unless it is a card's id, as "AS" may be."""
        place = next((place for place in waiting if self._names[place] == words[0].casefold()), None)
        first = self._declared.picks[waiting[0]].local.type
        takes_card = CARD.kind in (first.kind, first.item.kind)
        is_card = takes_card and place != waiting[0] and self._vocabulary.exactly(words[0], CARD, ())
        return None if is_card else place

    def _checked(self) -> Draft:
        if not self._draft.moves:
            refused = self._refusal()
            refused.reason = self._absence(refused.rule) + refused.reason
            raise refused
        for place, cards in self._by_id.items():
            if (narrowed := self._draft.with_value(place, cards)).moves:
                self._draft = narrowed
        return self._draft

    def _refusal(self) -> IllegalAction:
        """For a family of zones, the reason that holds for most of them."""
        readings = [{name: value} for name, values in self._others.items() for value in values] or [{}]
        found = [
            Position(self._game).refusal(self._declared, self._given | reading)
            for reading in readings[:_MOST_JUDGED]
        ]
        rules = Counter(each.rule for each in found)
        return max(found, key=lambda each: rules[each.rule])

    def _legal_zones(self, seen: Seen, place: int) -> set[int | None]:
        """Where the cards lie that the pick could take. None stands for wherever is out of sight."""
        legal = Draft.of(self._game).of_action(self._declared)
        lies = (
            seen.lie(card) for card in (legal.values_at(place) if legal.moves else ()) if card is not None
        )
        return {lie.zone if lie else None for lie in lies}

    def _nearest(self, cards: list[int], place: int) -> int:
        """The copy most likely meant: beside the legal cards, or in the actor's own zone, or in view."""
        if len(cards) == 1 or self._game.rules.ruleset.cards[cards[0]].is_alike:
            return cards[0]
        seen = Position(self._game).seen_by(self._game.actor)
        zones, cells = self._legal_zones(seen, place), self._vocabulary.board.zones

        def nearness(card: int) -> tuple[bool, ...]:
            lie = seen.lie(card)
            return (lie.zone in zones, cells[lie.zone].owner == seen.seat) if lie else ()

        return max(cards, key=nearness)

    def _absence(self, rule: str | None) -> str:
        """Says so if the trouble is only that a card is not in the zone that it must be picked from."""
        pick = next((name for name in self._names if rule == f"{self._declared.name}.{name}"), None)
        if pick is None or self._game.rules.ruleset.likenesses:  # a pick does not say where alike copies lie
            return ""
        place, position, board = self._names.index(pick), Position(self._game), self._vocabulary.board
        type, seen = self._declared.picks[place].local.type, position.seen_by(self._game.actor)
        zones = self._legal_zones(seen, place) if CARD.kind in (type.kind, type.item.kind) else set()
        if len(zones) != 1 or (zone := zones.pop()) is None or not seen.sees_all_of(zone):
            return ""
        named = self._given[pick] if type.is_cards else [self._given[pick]]
        absent = [board.typed(card, CARD) for card in named if card not in seen.cards(zone)]
        where = zone_words(board.zones[zone])
        whose = ", for which you are choosing" * (position.player != seen.seat)
        return f"There is no {joined(absent, 'or')} in {where}{whose}. " if absent else ""

    def _unknown(self, word: str, place: int) -> NotUnderstood:
        type = self._declared.picks[place].local.type
        type = CARD if type.is_cards else type
        what = str(type) if type.kind in (Kind.CARD, Kind.ZONE, Kind.PLAYER) else "one of the choices"
        known = [self._vocabulary.typed(value, type) for value in self._likely(place)]
        hint = "A menu number stands alone." if word.isdecimal() and type.kind is Kind.CARD else ""
        listed = f"Choose {joined(known, 'or')}." if 0 < len(known) <= _MOST_LISTED else ""
        return NotUnderstood(
            f'"{shortened(word)}" is not {what}.', hint or did_you_mean(word, known) or listed
        )

    def _likely(self, place: int) -> list[Any]:
        return self._draft.values_at(place) if self._draft.moves else []

    def _values(self, words: list[str], type: Type, likely: list[Any]) -> list[Any]:
        """Takes the longest phrase that names anything off the front of `words`."""
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            phrase = " ".join(words[:length])
            found = self._vocabulary.exactly(phrase, type, likely)
            if found := found or (
                self._vocabulary.by_prefix(phrase, type, likely) if self._by_prefix else []
            ):
                del words[:length]
                return found
        return []

    def _take(self, place: int, words: list[str], waiting: list[int]) -> bool:
        type = self._declared.picks[place].local.type
        if type.is_cards:
            return self._take_cards(place, words, waiting)
        if type.depth:
            return self._take_several(place, type.item, words)
        name, word = self._names[place], words[0]
        values = self._values(words, type, self._likely(place))
        if not values:
            return False
        self._given[name] = values[0]
        self._draft = self._draft.with_value(place, values)
        if type.kind is Kind.CARD and values[1:]:
            self._by_id[place] = self._with_id(word, values)
            if not self._draft.moves:
                self._given[name] = self._nearest(values, place)
            elif self._by_id[place]:
                self._given[name] = self._by_id[place][0]
        elif type.kind is Kind.ZONE and values[1:]:
            self._others = {name: values}
        return True

    def _take_several(self, place: int, type: Type, words: list[str]) -> bool:
        """Numbers or words, as of dice, in any order."""
        likely, named = list({each for some in self._likely(place) for each in some}), []
        if folded(words[0]) == "none":
            del words[0]
        else:
            while words and (found := self._values(words, type, likely)):
                named += found[:1] * take_times(words)
            if not named:
                return False
        self._given[self._names[place]] = in_order(named)
        self._draft = self._draft.with_value(place, [in_order(named)])
        return True

    def _with_id(self, word: str, cards: list[int]) -> list[int]:
        return [card for card in cards if caseless(self._vocabulary.typed(card, CARD)) == word.casefold()]

    def _one_of(self, found: list[int], word: str, place: int, spoken_for: list[int]) -> int:
        """The card that a word adds to several."""
        found = [card for card in found if card not in spoken_for] or found
        if found[0] not in self._likely(place):
            return self._nearest(found, place)
        copies = alike(self._game)
        if len({copies.get(card, card) for card in found}) == 1:
            return found[0]
        if exact := self._with_id(word, found):
            return exact[0]
        some = joined([self._vocabulary.typed(card, CARD) for card in found], "or")
        raise IllegalAction(f'"{word}" could be {some}. Which is it?', kind="ambiguous")

    def _take_cards(self, place: int, words: list[str], waiting: list[int]) -> bool:
        if folded(words[0]) == "none":
            del words[0]
            self._given[self._names[place]] = ()
            self._draft = self._draft.with_value(place, [()])
            return True
        cards: list[int] = []
        while words and not (cards and words[0] in (self._names[other] for other in waiting)):
            word = words[0]
            found = self._values(words, CARD, [card for card in self._likely(place) if card not in cards])
            if len(found) > 1:
                later = [card for other in words if other != word for card in self._with_id(other, found)]
                found = [self._one_of(found, word, place, [*self._draft.cards, *cards, *later])]
            if not found and cards and len(waiting) == 1:
                raise self._unknown(word, place)
            if not found:
                break
            cards += found
            cards += self._further_copies(found[0], words, [*self._draft.cards, *cards])
        if cards:
            self._add(place, cards)
        return bool(cards)

    def _further_copies(self, card: int, words: list[str], named: list[int]) -> list[int]:
        """For a "×3" at the front of the words. Where too few are left, the card is named again."""
        more = self._vocabulary.board.take_count(card, words) - 1
        spare = [each for each in self._vocabulary.copies(card) if each not in named]
        return (spare + [card] * more)[:more]

    def add(self, place: int, cards: list[int]) -> Draft:
        self._given = dict(zip(self._names[:place], self._draft.moves[0].picks, strict=False))
        self._add(place, cards)
        return self._checked()

    def _add(self, place: int, cards: list[int]) -> None:
        draft = self._draft
        named = (*(draft.cards if draft.place == place else ()), *cards)
        if twice := [card for card in named if named.count(card) > 1]:
            id, ruleset = self._vocabulary.typed(twice[0], CARD), self._game.rules.ruleset
            too_many = f"The game has only {len(ruleset.alike_with(twice[0]))} of {id}."
            raise IllegalAction(too_many if ruleset.is_alike(id) else f"{id} is named twice.")
        self._given[self._names[place]] = tuple(sorted(named))
        moves = [move for move in draft.moves if set(named) <= set(move.picks[place])]
        self._draft = Draft(moves, place, named)
        # Cards typed in one go are the whole choice if they can be; one more in answer to a menu need not.
        whole = self._draft.with_no_more_cards(place)
        if whole.moves and (len(whole.moves) == len(moves) or not draft.cards):
            self._draft = whole
