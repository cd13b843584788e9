"""The findings of `balance` in plain sentences and rows, for the terminal and the page alike."""

from collections.abc import Iterator
from typing import NamedTuple

from ...dsl.base.wording import counted
from ...interpreter.engine import joined, needs_events
from ..balance.findings import MARGIN, Findings, Rung, Seating, Worth
from ..balance.ladder import DUEL
from ..balance.shares import Side
from ..balance.study import in_words
from ..simulation.intervals import FEW_GAMES, Estimate
from ..simulation.outcomes import one_line
from ..simulation.results import doubts_in_words
from .phrases import Rounded, play_command, rounded

HOW_TO_READ = (
    "Ranges are 95% intervals. A verdict allows for all the questions that were asked: luck alone gives a "
    "wrong one in at most one run in twenty. All of it is about these bots, and people may play otherwise."
)
_MOST_NAMED = 6
_GAMES_FOR_A_ROW = 10
"""A move from fewer would stand at the top or the bottom by luck."""
_FEW_TELLING = 0.05
"""With a smaller part of the playouts, even a lopsided game would look even."""


class Topic(NamedTuple):
    """Conclusions under one heading. Each may end with commands to type."""

    title: str
    sentences: list[tuple[str, list[str]]]


class Row(NamedTuple):
    """A share of a win, with what stands before and after it. `sign` is 0 unless there is a clear verdict."""

    label: str
    found: Estimate
    counts: tuple[int, ...]
    verdict: str
    sign: int


class Table(NamedTuple):
    """`line` is what a chart marks, and `counts` are the headings of each row's own."""

    title: str
    about: str
    figure: str
    counts: tuple[str, ...]
    rows: list[Row]
    line: tuple[float, str]

    def text_of(self, row: Row) -> Rounded:
        return rounded(row.found, True, signed=self.figure == "advantage", finest=1)


def extent(found: Findings) -> str:
    playouts = f"{counted(found.playouts['played'], 'playout')} by {in_words(found.study.playout_seats)}"
    return f"{counted(found.games, 'game')}, {playouts}, seed {found.study.seed}"


def move_name(found: Findings, worth: Worth) -> str:
    action, card = worth.kind
    return one_line(
        action if card is None else f"{action} {found.study.setup.rules.ruleset.cards[card].name}"
    )


def move_verdict(worth: Worth) -> str:
    """With "maybe" if it would stand out were it the only move asked about."""
    claim = worth.stands_out
    if not claim.leaning:
        return ""
    words = ("strong", "weak") if worth.typical is not None else ("good", "poor")
    return "maybe " * (not claim.is_clear) + words[claim.leaning < 0]


def _use_verdict(worth: Worth) -> str:
    return "maybe " * (not worth.shunned.is_clear) + "unwanted" if worth.shunned.leaning else ""


def conclusions(found: Findings) -> list[Topic]:
    topics = {
        "Cards and moves": _moves(found),
        "Seats": _seats(found),
        "Skill": _skill(found),
        "Shape": _shape(found),
    }
    said = [Topic(title, [(sentence, []) for sentence in each]) for title, each in topics.items()]
    said[-1].sentences.extend(_stalls(found))
    return [topic for topic in said if topic.sentences]


def tables(found: Findings) -> Iterator[Table]:
    if shown := [worth for worth in found.moves if not _is_rare(found, worth)]:
        about = (
            "The advantage is how much more of the win a player gets after a move than after the others on "
            f"offer, if {in_words(found.study.playout_seats)} plays on. "
            "+5% would turn 30 wins in 100 into 35."
        )
        rows = [
            Row(
                move_name(found, worth),
                worth.advantage,
                (worth.offered, worth.taken),
                ", ".join(filter(None, [move_verdict(worth), _use_verdict(worth)])),
                worth.stands_out.sign,
            )
            for worth in shown
        ]
        typical = {worth.kind.action: worth.typical for worth in shown if worth.typical is not None}
        line = (max(typical.values()), "the typical card") if len(typical) == 1 else (0, "")
        yield Table("What each move is worth", about, "advantage", ("offered", "taken"), rows, line)
    for seating in found.seatings:
        signs = [claim.sign for claim in seating.claims] or [0] * len(found.sides)
        rows = [
            Row(_side_name(side), share, (), _seat_verdict(seating, share, sign), sign)
            for side, share, sign in zip(found.sides, seating.shares, signs, strict=True)
        ]
        if games := seating.shares[0].games:
            about = f"The share of the {counted(games, 'game')} that had a winner."
            yield Table(
                f"Seats, with {seating.bots}", about, "wins", (), rows, (1 / len(rows), "a fair share")
            )
    rows = list(map(_rung_row, found.ladder))
    about = "Each bot takes the sides in turn, against random. " if found.sides[1:] else ""
    about += "The slower a bot is, the fewer games it plays."
    yield Table("Skill", about, "wins", ("games",), rows, (rows[0].found.value or 0, "random"))


def _rung_row(rung: Rung) -> Row:
    bot, share, gain = rung
    if gain is None:
        return Row(bot, share, (share.games,), "", 0)
    verdict = "maybe " * (not gain.is_clear) + ("better" if gain.leaning > 0 else "worse")
    return Row(bot, share, (share.games,), verdict if gain.leaning else "", gain.sign)


def cautions(found: Findings) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    study, playouts = found.study, found.playouts
    if found.is_partial:
        yield f"Stopped early, after {counted(found.games, 'game')}."
    if found.games < FEW_GAMES:
        yield f"With fewer than {FEW_GAMES} games the intervals are rough. --games asks for more."
    if playouts["unfinished"]:
        yield (
            f"{playouts['unfinished']:,} of the {playouts['played']:,} playouts had not ended after "
            f"{study.max_decisions:,} decisions. They count as won by nobody."
        )
    if playouts["failed"]:
        yield (
            f"A rule failed in {playouts['failed']:,} of the {playouts['played']:,} playouts, "
            "which are left out. The ruleset has a mistake, which check or a long run of simulate may find."
        )
    if needs_events(study.setup.rules, study.playout_seats):
        yield "In playouts, a bot is not told where cards were played from, so it may choose otherwise."
    yield from (f"Search {note}" for note in doubts_in_words(found.doubts))


def _figure(found: Estimate, is_rate: bool = True, signed: bool = False) -> str:
    text = rounded(found, is_rate, signed, finest=1)
    return f"{text.value} ({text.interval})" if text.margin else text.value


def _some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return joined([*names[:_MOST_NAMED], f"{rest} more"] if rest > 1 else names)


def _side_name(side: Side) -> str:
    return f"seat{'s' * (len(side) > 1)} {joined(list(map(str, side)))}"


def _seat_verdict(seating: Seating, share: Estimate, sign: int) -> str:
    """With "maybe" if its interval leaves out the fair share, but that may be luck among so many figures."""
    fair, (low, high) = 1 / len(seating.shares), share.interval or (0, 1)
    leaning = sign or (low > fair) - (high < fair)
    if not (seating.claims and leaning):
        return ""
    return "maybe " * (not sign) + ("favoured" if leaning > 0 else "handicapped")


def _moves(found: Findings) -> Iterator[str]:
    if not found.moves:
        yield "No decision offered different actions or different cards, so there was nothing to weigh."
        return
    cards = [worth for worth in found.moves if worth.typical is not None]
    groups = _standing_out(found)
    if (telling := found.playouts["telling"]) < _FEW_TELLING * found.playouts["played"]:
        bots = in_words(found.study.playout_seats)
        yield (
            f"The move that was tried changed who won in {f'only {telling:,}' if telling else 'none'} of the "
            f"{found.playouts['played']:,} playouts, so these games say little of what moves are worth. "
            "If the game is played only for a score, give it a target that must be reached to win. "
            f"If {bots} cannot play it, use --playouts-by with a better bot of your own."
        )
    elif cards and not any(worth.stands_out.is_clear or worth.stands_out.is_withheld for worth in cards):
        yield f"These games show no card to be clearly over {MARGIN:.0%} of a win from the typical one."
    elif not groups:
        yield f"These games show no move that clearly gains or loses more than {MARGIN:.0%} of a win."
    for group in groups:
        yield f"{_opening(group)}: {_some([_with_advantage(found, worth) for worth in group])}."
    own_bots = found.study.setup.rules.ruleset.bots
    has_verdict = any(worth.stands_out.is_clear for worth in cards)
    if has_verdict and own_bots and own_bots.keys().isdisjoint(found.study.playout_seats):
        yield (
            "Random play wastes a card that needs a plan. Before you change one, see whether "
            f"--playouts-by {one_line(next(iter(own_bots)))} agrees."
        )
    if rare := [move_name(found, worth) for worth in found.moves if _is_rare(found, worth)]:
        yield f"Tried in too few games to rank: {_some(sorted(rare))}."
    bots, shunned = in_words(found.study.setup.seats), [w for w in found.moves[::-1] if w.shunned.leaning]
    for is_clear, opening in (True, "Seldom or never wanted"), (False, "Maybe unwanted"):
        if unwanted := [worth for worth in shunned if worth.shunned.is_clear == is_clear]:
            names = [f"{move_name(found, w)} (taken {w.taken:,} of {w.offered:,} times)" for w in unwanted]
            yield f"{opening} by {bots}: {_some(names)}."


def _standing_out(found: Findings) -> list[list[Worth]]:
    """The moves that share a sentence. Cards come first, and of those the surest and the furthest off."""

    def interest(worth: Worth) -> tuple[bool, bool, float]:
        claim = worth.stands_out
        return worth.typical is None, not claim.is_clear, -abs(claim.difference.value or 0)

    groups: dict[object, list[Worth]] = {}
    for worth in sorted(found.moves, key=interest):
        claim, is_card = worth.stands_out, worth.typical is not None
        if claim.is_clear or (claim.leaning and is_card and not _is_rare(found, worth)):
            groups.setdefault((is_card and worth.kind.action, claim.leaning, claim.is_clear), []).append(
                worth
            )
    return list(groups.values())


def _with_advantage(found: Findings, worth: Worth) -> str:
    value, _, margin = rounded(worth.advantage, True, signed=True, finest=1)
    return f"{move_name(found, worth)} ({value} {margin}".strip() + ")"


def _is_rare(found: Findings, worth: Worth) -> bool:
    commonest = max(each.advantage.games for each in found.moves)
    return worth.advantage.games < min(_GAMES_FOR_A_ROW, commonest / 2)


def _opening(group: list[Worth]) -> str:
    worth = group[0]
    is_higher = worth.stands_out.leaning > 0
    if worth.typical is None:
        return f"Usually {'better' if is_higher else 'worse'} than what else is on offer"
    typical = f'the typical card for "{one_line(worth.kind.action)}", which is worth {worth.typical:+z.1%}'
    comparison = f"{'stronger' if is_higher else 'weaker'} than {typical}"
    if group[1:] and any(each.stands_out.is_withheld for each in group):
        return f"Some or all of these are {comparison}, but more games must show where to draw the line"
    return f"{'Clearly' if worth.stands_out.is_clear else 'Maybe'} {comparison}"


def _seats(found: Findings) -> Iterator[str]:
    return (f"With {seating.bots}, {_fairness(found, seating)}." for seating in found.seatings)


def _fairness(found: Findings, seating: Seating) -> str:
    fair, games = 1 / len(found.sides), seating.shares[0].games
    if not games:
        return "nobody won a game"
    if not seating.claims:
        return "the seats have different bots, so their shares do not tell whether the seats are fair"
    unfair = [
        f"{_side_name(side)} win{'s' * (len(side) == 1)} {_figure(share)}"
        for side, share, claim in zip(found.sides, seating.shares, seating.claims, strict=True)
        if claim.is_clear
    ]
    if unfair:
        return f"the seats are not even: {joined(unfair)}, where {fair:.1%} would be fair"
    ends = [end for share in seating.shares for end in share.interval or ()]
    return (
        f"{counted(games, 'game')} show no seat to be clearly off its fair {fair:.1%}; "
        f"the intervals lie between {min(ends):.1%} and {max(ends):.1%}"
    )


def _skill(found: Findings) -> Iterator[str]:
    chance, *thinkers = found.ladder
    clear = [rung for rung in thinkers if rung.gain and rung.gain.sign > 0]
    rung = (clear or thinkers)[-1]
    against = " against random" if found.sides[1:] else ""
    figures = (
        f"{rung.bot} wins {_figure(rung.share)}{against}, and random in its place {_figure(chance.share)}"
    )
    if clear:
        yield f"Thought pays: {figures}."
    elif rung.gain and rung.gain.sign:
        yield f"Search does worse than chance: {figures}. It plays for the score or the estimate too."
    elif rung.gain and rung.gain.leaning > 0:
        yield f"Maybe thought pays, or it is luck: {figures}."
    else:
        yield f"These games do not settle whether thought pays: {figures}."
    least, most, (share, claim) = DUEL.rival, DUEL.bot, found.more_thought
    if found.sides[1:]:
        figures = (
            f"against {least}, {most} wins {_figure(share)}, and {1 / len(found.sides):.1%} would be even"
        )
    else:
        figures = f"from {least} to {most}, the change is {_figure(share, signed=True)}"
    if claim.sign:
        yield f"More thought wins {'more' if claim.sign > 0 else 'less'}: {figures}."
    elif claim.leaning:
        yield f"Maybe more thought wins {'more' if claim.leaning > 0 else 'less'}, or it is luck: {figures}."
    elif clear and share.games:
        yield f"These games do not settle whether more thought wins more: {figures}."


def _shape(found: Findings) -> Iterator[str]:
    if not found.usual_lengths:
        return
    short, long = found.usual_lengths
    spread = f", and four games in five take {short:,} to {long:,}" if short < long else ""
    yield f"A game takes {_figure(found.length, is_rate=False)} decisions on average{spread}."
    if found.forced.value is not None:
        yield f"In {_figure(found.forced)} of decisions there is only one move to make."
    if lead := found.lead:
        gauge = "on points" if lead.gauge == "score" else "by the ruleset's estimate"
        yield (
            f"Whoever leads {gauge} at half time wins {_figure(lead.leader_wins)} of the time. "
            f"The lead changes hands {_figure(lead.changes, is_rate=False)} times a game."
        )
    elif found.sides[1:]:
        yield "The scores seldom show a leader at half time, so nothing is said of the lead."


def _stalls(found: Findings) -> Iterator[tuple[str, list[str]]]:
    study = found.study
    for bots, stalled, rate, examples in found.stalls:
        sentence = (
            f"With {bots}, {stalled:,} of {counted(rate.games, 'game')}, or {_figure(rate)}, had not ended "
            f"after {study.max_decisions:,} decisions. To see one:"
        )
        yield (
            sentence,
            [play_command(study.setup._replace(seats=seats), seed) for seats, seed in examples[:1]],
        )
    if not found.stalls:
        yield f"None of the {found.played.total():,} games that were played in all stalled.", []
