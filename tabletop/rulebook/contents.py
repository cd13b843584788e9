"""What a rulebook says, topic by topic."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import Any

from ...dsl.base.wording import counted
from ...dsl.model import fields
from ...dsl.model.document import Mapping
from ...dsl.model.options import write_option
from ...dsl.model.ruleset import Card, Requirement, Rule, Zone
from ...dsl.model.types import Kind
from ...interpreter import Rules
from ...interpreter.engine import Board, Prose, counted_copies, joined, typed_text
from .formats import Block, Heading, Points, Table, Verbatim, as_text
from .sentences import Paraphraser, spaced

_SEEN_BY = {
    "everyone": "face up",
    "nobody": "face down",
    "owner": "seen by its owner",
    "others": "seen by all but its owner",
    "team": "seen by its team",
}
_SECTIONS = {
    "requires": "",
    "if_able": "If you can:",
    "may_always": "Even so:",
}


class Rulebook:
    """For one set of options and one number of players."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._ruleset, self._root = rules, rules.ruleset, rules.ruleset.document.root
        self._board, self._prose = Board(rules), Prose(rules)
        self._switches = self._board.switches()
        self._paraphraser = Paraphraser(self._prose, self._switches)

    def opening(self) -> list[Block]:
        ruleset, players = self._ruleset, self._rules.players
        table = f"For {counted(players, 'player')}"
        teams = len(self._board.teams)
        table += f", in {teams} teams that sit in turn" if 1 < teams < players else ""
        if len(counts := ruleset.player_counts) > 1:
            table += f" (the game takes {counts[0]} to {counts[-1]})"
        credit = ruleset.by and f"Credit: {ruleset.by.removesuffix('.')}."
        return [text for text in (ruleset.about, f"{table}. {credit}".strip()) if text]

    def topics(self) -> dict[str, list[Block]]:
        """The author's topics, and then ours. Ours join one of the same name."""
        topics: dict[str, list[Block]] = {name: [text] for name, text in self._prose.topics() if text}
        for name, blocks in (
            ("cards", self._cards()),
            ("zones", self._zones()),
            ("steps", () if topics else self._steps()),
            ("actions", self._actions()),
            ("whenever", self._whenever()),
            ("notation", self._notation()),
            ("rules", self._compare_rules()),
            ("tables", self._tables()),
            ("options", self._options()),
        ):
            topics.setdefault(name, []).extend(blocks)
        return {name: blocks for name, blocks in topics.items() if blocks}

    def _cards(self) -> Iterator[Block]:
        groups: dict[str, list[Card]] = {}
        for card in self._ruleset.cards:
            groups.setdefault(card.group, []).append(card)
        lines = [
            f"{spaced(key.value).capitalize()}: {self._group(groups[key.value], entry)}"
            for key, entry in fields.mappings(self._root, "cards")
            if key.value in groups
        ]
        if lines:
            yield Points(lines)
        yield from self._values()

    def _group(self, cards: list[Card], entry: Mapping) -> str:
        tables = [self._ruleset.tables[name.value] for name in fields.words(entry.entries.get("each"))]
        columns = [table.key_column for table in tables]
        kinds = Counter(tuple(card.columns[column] for column in columns) for card in cards)
        keys = [list(dict.fromkeys(map(str, column))) for column in zip(*kinds, strict=True)]
        copies = set(kinds.values())
        text = counted(len(cards), "card")
        if len(tables) > 1 and len(copies) == 1 and prod(map(len, keys)) == len(kinds):
            each = (f"{spaced(column)} ({_listed(some)})" for column, some in zip(columns, keys, strict=True))
            text += f", {'one' if copies == {1} else min(copies)} for each {joined(list(each))}."
            text += f" They go from {_labelled(cards[0])} to {_labelled(cards[-1])}."
        else:
            text += f": {', '.join(counted_copies(map(_labelled, cards)))}."
        return f"{text} {fields.string(entry, 'about')}"

    def _values(self) -> Iterator[Block]:
        """What cards count, where a rule works it out and so no table shows it."""
        term, cards = self._ruleset.card_value, self._ruleset.cards
        if not term or not any("value" in entry.entries for _, entry in fields.mappings(self._root, "cards")):
            return
        valued = [
            (card, v) for card, v in zip(cards, self._board.card_values(), strict=True) if v is not None
        ]
        if not valued:
            return
        keys = (table.key_column for table in self._ruleset.tables.values())
        for column in (*(key for key in keys if key in valued[0][0].columns), "id"):
            pairs: dict[tuple[Any, Any], None] = {
                (card.columns.get(column), value): None for card, value in valued
            }
            if len(dict(pairs.keys())) == len(pairs) and None not in dict(pairs.keys()):
                yield _worth(spaced(column), dict(pairs.keys()))
                return

    def _zones(self) -> Iterator[Block]:
        if self._ruleset.zones:
            yield Points([_zone(zone) for zone in self._ruleset.zones.values()])

    def _steps(self) -> Iterator[Block]:
        """With no topics of the author's, the steps are all that tells the order of play."""
        for key, text in fields.texts(self._root, "steps"):
            yield from (Heading(key.value), Verbatim(text.value.rstrip()))
        for kind, effects in fields.mappings(self._root, "effects"):
            for moment in effects.entries:
                yield from (Heading(f"{kind.value}: {moment}"), Verbatim(fields.string(effects, moment)))

    def _actions(self) -> Iterator[Block]:
        for key, entry in fields.mappings(self._root, "actions"):
            action = self._ruleset.actions[key.value.partition("(")[0].strip()]
            if action.name not in self._switches.actions:
                continue
            yield Heading(spaced(action.name).capitalize())
            if action.about:
                yield action.about
            for section, lead in _SECTIONS.items():
                abouts = {
                    name.value: fields.string(each, "about") for name, each in fields.mappings(entry, section)
                }
                sentences = [
                    abouts[each.name] or self._paraphraser.requirement(action, each)
                    for each in getattr(action, section)
                    if self._matters(each, permits=section == "may_always")
                ]
                is_ordered = section == "if_able" and len(sentences) > 1
                if sentences and lead:
                    yield (
                        "Keep to each of these in turn, unless it would leave you no choice:"
                        if is_ordered
                        else lead
                    )
                if sentences:
                    yield Points(sentences, is_ordered)

    def _matters(self, requirement: Requirement, permits: bool) -> bool:
        idle = not permits  # a duty that always holds does nothing, and so does a permission that never does
        return (
            self._switches.truth(requirement.when) is not False
            and self._switches.truth(requirement.rule) is not idle
        )

    def _whenever(self) -> Iterator[Block]:
        if sentences := [each.about for each in self._switches.whenever.values() if each.about]:
            yield Points(sentences)

    def _notation(self) -> Iterator[Block]:
        notation = self._root.entries.get("notation")
        if not isinstance(notation, Mapping):
            return
        rows = [
            (key.value, fields.string(entry, "typed"), fields.string(entry, "about"))
            for section in ("prefixes", "symbols")
            for key, entry in fields.mappings(notation, section)
        ]
        shown = 3 if any(about for _, _, about in rows) else 2
        if rows:
            yield Table([row[:shown] for row in (("sign", "name", "meaning"), *rows)])

    def _compare_rules(self) -> Iterator[Block]:
        for rule in self._switches.rules.values():
            yield Heading(spaced(rule.name).capitalize())
            yield from _rule(rule)

    def _tables(self) -> Iterator[Block]:
        kits = self._ruleset.document.kits
        for table in self._ruleset.tables.values():
            rows = [table.grid.header, *table.grid.rows]
            if any(cell.source not in kits for row in rows for cell in row):
                yield Heading(spaced(table.name).capitalize())
                yield Table([[cell.value for cell in row] for row in rows])

    def _options(self) -> Iterator[Block]:
        lines = [
            f"{name} = {write_option(self._rules.options[name])}. {option.about}".strip()
            + ("" if option.type.kind is Kind.TRUTH else f" ({option.takes().capitalize()}.)")
            for name, option in self._ruleset.options.items()
        ]
        if lines:
            yield from ("These rules are written for these values.", Points(lines))


def rulebook_topics(rules: Rules) -> dict[str, str]:
    """The rulebook as plain text, topic by topic. Raises RulesetError if a topic cannot be worked out."""
    return {name: as_text(blocks) for name, blocks in Rulebook(rules).topics().items()}


def _worth(column: str, values: dict[Any, Any]) -> str:
    groups: dict[Any, list[str]] = {}
    for key, value in values.items():
        if key != value:
            groups.setdefault(value, []).append(str(key))
    rest = f"their {column}" if any(key == value for key, value in values.items()) else ""
    if not rest and len(groups[commonest := max(groups, key=lambda value: len(groups[value]))]) > 4:
        rest = typed_text(commonest)
        del groups[commonest]
    if not groups:
        return f"Cards count {rest}."
    listed = "; ".join(
        f"{joined(keys)} count{'s' * (len(keys) == 1)} {typed_text(v)}" for v, keys in groups.items()
    )
    return f"By {column}, {listed}." + f" The others count {rest}." * bool(rest)


def _listed(keys: list[str]) -> str:
    is_run = (
        len(keys) > 3 and keys[0].isdecimal() and keys == [str(int(keys[0]) + n) for n in range(len(keys))]
    )
    return f"{keys[0]} to {keys[-1]}" if is_run else ", ".join(keys)


def _labelled(card: Card) -> str:
    return card.name if card.id == card.name else f"{card.name} ({card.id})"


def _zone(zone: Zone) -> str:
    facts = [_SEEN_BY[zone.seen_by]]
    if family := zone.family:
        keys = (
            f"of {_listed(list(map(str, each.keys)))}" if each.per == "key" else each.per
            for each in filter(None, (family, family.second))
        )
        facts.insert(0, f"one for each {' and each '.join(keys)}")
    return f"{spaced(zone.name).capitalize()}: {'; '.join(facts)}. {zone.about}"


def _rule(rule: Rule) -> Iterator[Block]:
    if rule.about:
        yield rule.about
    margin = max((len(name) for name in rule.written), default=0) + 3
    margin = min(margin, 24)
    lines = (
        f"{spaced(name) + ': ':{margin}}" + text.strip().replace("\n", "\n" + " " * margin)
        for name, text in rule.written.items()
        if name != "about"
    )
    yield Verbatim("\n".join(lines))
