"""What can be typed besides a move."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..dsl.base.diagnostics import as_sentence, did_you_mean, shortened
from ..dsl.base.wording import counted
from ..interpreter import IllegalAction, RulesetError, SetupError
from ..interpreter.engine import joined
from .authoring import evaluate, example, reloaded
from .moves.drafts import Draft
from .moves.overview import overview
from .moves.parser import MoveParser, named_action
from .moves.vocabulary import caseless, folded
from .replies import Line, Part, SaveAs, SetAside, Signal
from .session import Session
from .telling.descriptions import card_lines, look_at
from .telling.explanations import why
from .telling.hints import hint
from .telling.narration import narrate
from .telling.notes import note_line

_COMMAND = re.compile(r"([/／]?)\s*([?？]|\S*)\s*(.*)", re.DOTALL)
_LONGEST_NOTE = 10_000
_MOST_FORCED_MOVES = 1_000


class Command(NamedTuple):
    run: Callable[[Session, str], Iterable[Part]]
    about: str
    takes: str = ""
    is_for_authors: bool = False
    gives_way: bool = False
    """Whether its name is so common in moves that it must be typed in full, and a move comes first."""


class CommandLine(NamedTuple):
    """A line, taken for a command. The rest is as it was typed, since it may name a file."""

    word: str
    rest: str
    is_marked: bool
    """Whether it can be nothing but a command."""


def _help(session: Session, rest: str) -> Iterator[Part]:
    game = session.match.game
    if asked := named_action(game, rest) or COMMANDS.get(caseless(rest)):
        yield Line(f"{rest}: {asked.about or 'A move of this game.'}")
        return
    if rest:
        yield from _look(session, rest, "move, command, card or zone")
        return
    yield Line(
        "Type a number from the menu, or a move in words. Ids and names may be in any letter case and cut "
        "short, and a card alone will do. Enter takes the only choice, or leaves a move half made.",
        "prose",
    )
    yield from (Line(), Line("Moves in this game", "heading"))
    switched_on = session.vocabulary.board.switches().actions
    for action in game.rules.ruleset.actions.values():
        if action.name in switched_on:
            yield Line(f"  {action.name:16} {action.about}")
    yield from (Line(), Line("Commands", "heading"))
    for name in usable_commands(session):
        usage = f"{'/' * bool(named_action(game, name))}{name} {COMMANDS[name].takes}"
        yield Line(f"  {usage:16} {COMMANDS[name].about}")


def _rules(session: Session, topic: str) -> Iterator[Part]:
    from .rulebook.contents import rulebook_topics, topic_title  # not needed before the first prompt

    rules, wanted = session.match.game.rules, folded(topic)
    try:
        topics, own = rulebook_topics(rules), rules.ruleset.rulebook
    except RulesetError as error:
        yield Line(str(error), "verbatim")
        return
    if not wanted:
        # Where a game has a table of rules, the author's own topics lean on it.
        chosen = [name for name in topics if not own or name in (*own, "rules")]
    else:
        chosen = [name for name in topics if folded(name) == wanted]
        chosen = chosen or [name for name in topics if folded(name).startswith(wanted)]
        chosen = chosen or [name for name, text in topics.items() if f" {wanted}" in f" {folded(text)}"]
    for name in chosen:
        yield from (Line(topic_title(name), "heading"), Line(topics[name], "prose"), Line())
    others = joined([name for name in topics if name not in chosen])
    if not chosen:
        yield Line(f'The rules say nothing of "{shortened(topic)}". The topics are {others}.', "warning")
    elif others and not wanted:
        yield Line(f'"rules TOPIC" also has {others}.')


def _look(session: Session, rest: str, sought: str = "card or zone") -> Iterator[Part]:
    try:
        yield from _described(session, rest, sought) if rest else (session.display(), session.menu)
    except RulesetError as error:  # a card's face is no part of play, which can go on
        yield Line(str(error), "verbatim")


def _described(session: Session, rest: str, sought: str) -> Iterable[Part]:
    words, seen = session.vocabulary, session.match.position.seen_by(session.viewer)
    phrase = re.sub(r"(?i)^at\s+", "", rest)
    # Between two people's turns, the menu is still the last one's.
    entries = session.menu.entries if session.is_showing else []
    entry = next((entry for number, entry in enumerate(entries, 1) if phrase == str(number)), None)
    if entry is None:
        return look_at(phrase, words, seen, sought)
    lines = [line for _, card in entry.named_cards for line in card_lines(card, words, seen)]
    return lines or _help(session, entry.draft.moves[0].declared.name)


def _go(session: Session, rest: str) -> Iterator[Part]:
    session.forced_moves_left = _MOST_FORCED_MOVES
    if not session.forced_move():
        yield Line('You have a choice now. "go" makes only the moves that you cannot help making.')


def keep_note(session: Session, text: str) -> Iterator[Part]:
    match, seat = session.match, session.seat
    if seat is None:
        yield Line("Only a person who plays can make a note.", "warning")
    elif not text:
        own = [note_line(note) for note in match.notes if note.seat == seat]
        yield from own or [Line('Type "note" and a remark, to keep it with this decision in the saved game.')]
    elif len(text) > _LONGEST_NOTE:
        yield Line(f"That is not kept: a note has at most {_LONGEST_NOTE:,} characters.", "warning")
    else:
        match.note(seat, text)
        yield from (Signal.CHANGED, Line(f"Noted at decision {len(match.decisions) + 1}."))


def _moves(session: Session, rest: str) -> Iterator[Part]:
    yield session.ask()
    if lines := [Line(f"  {line}") for line in overview(session.menu, session.vocabulary)]:
        yield from (Line("You can type:", "heading"), *lines)
    for action in dict.fromkeys(move.declared for move in session.menu.draft.moves):
        if action.about:
            yield Line(f"{action.name}: {action.about}", "detail")


def _log(session: Session, rest: str) -> list[Line]:
    return list(narrate(session.match.game, session.viewer)) or [Line("Nothing has happened yet.")]


def _hint(session: Session, rest: str) -> Iterator[Part]:
    game = session.match.game
    draft = Draft.of(game)
    if draft.action:
        yield from (Line(f"Try: {session.menu.label(draft.moves[0])}"), Line("It is your only move."))
        return
    advice = session.bots.advice(game)
    yield from session.bots_caution()
    sides = len(session.vocabulary.board.teams) or game.rules.players
    yield from hint(advice, draft, session.menu, has_rivals=sides > 1)


def _why(session: Session, rest: str) -> Iterable[Part]:
    if not rest:
        return why(session.match, session.match.game.actor, session.viewer)
    first, *move = rest.split(maxsplit=1)
    if caseless(first) != "not" or not move:
        return [Line('Type "why" for the last outcome, or "why not" and a move.')]
    try:
        draft = move_parser(session).understand(move[0])
    except IllegalAction as error:
        return session.refuse(error)
    verdict = f"{draft.action} is allowed." if draft.action else "That is allowed, with more to choose."
    return [Line(f"{verdict} Nothing has been played.")]


def _undo(session: Session, rest: str) -> Iterator[Part]:
    match = session.match
    deciders = [seat for seat, _ in match.decisions]
    undone = match.undo(session.seat)
    if undone is None:
        yield Line("You have no decision to take back.")
        return
    yield session.rewound()
    yield Line(f"Taken back: {undone}" if session.is_showing else "The decision is taken back.")
    if people := sorted(set(match.humans) & set(deciders[len(match.decisions) + 1 :])):
        others = joined([f"Seat {seat}" for seat in people])
        yield Line(f'So is what {others} did after it. "redo" brings it all back.', "warning")


def _redo(session: Session, rest: str) -> Iterator[Part]:
    yield session.changed() if session.match.redo() else Line("There is nothing to redo.")


def _save(session: Session, name: str) -> Iterator[Part]:
    is_quoted = len(name) > 2 and name[0] == name[-1] and name[0] in "'\""
    yield SaveAs(name[1:-1] if is_quoted else name)


def _quit(session: Session, rest: str) -> list[Part]:
    session.is_left = True
    return []


def _evaluate(session: Session, expression: str) -> Iterator[Part]:
    try:
        yield Line(evaluate(session.match.game, expression))
    except RulesetError as error:
        yield Line(str(error), "verbatim")


def _example(session: Session, rest: str) -> Iterator[Part]:
    yield Line('# Paste this under "examples:". In a variant, that stands under "add:".')
    yield Line(example(session.match), "verbatim")


def _reload(session: Session, rest: str) -> Iterator[Part]:
    old = session.match
    try:
        match, stop = reloaded(old, session.load)
    except (RulesetError, SetupError) as error:
        yield Line(str(error), "verbatim")
        yield Line("The game goes on under the rules as they were.", "warning")
        return
    if stop is None:
        yield Line(f"Read {match.record.game} again. The game so far is still legal.")
        if match.game.view()["zones"] != old.game.view()["zones"]:
            yield Line("It has gone differently, though: the cards do not lie as they did.", "warning")
    else:
        kept, total = len(match.decisions), counted(len(old.decisions), "decision")
        if isinstance(stop, RulesetError):
            yield Line(str(stop), "verbatim")
        cause = stop if isinstance(stop, IllegalAction) else f"decision {kept + 1} fails."
        yield Line(f"Read {match.record.game} again. Now {cause}", "warning")
        yield SetAside(old.record)
        yield Line(f"Play goes on from there, after {kept} of {total}.")
    session.take_up(match)
    yield session.rewound()


COMMANDS = {
    "help": Command(_help, "This list, or one move, command or card.", "[WORD]"),
    "rules": Command(_rules, "The rulebook, or one topic of it.", "[TOPIC]"),
    "look": Command(_look, "The table again, or what a card says or a zone holds.", "[CARD]"),
    "moves": Command(_moves, "What you may do now."),
    "go": Command(_go, "Plays on until you have a real choice.", gives_way=True),
    "why": Command(_why, "Explains the last outcome, or why a move is refused.", "[not MOVE]"),
    "log": Command(_log, "The game so far."),
    "hint": Command(_hint, "What a bot would do, and how its best moves compare."),
    "note": Command(
        keep_note, "Keeps a remark with this decision, for the designer.", "TEXT", gives_way=True
    ),
    "undo": Command(_undo, "Takes back your last decision."),
    "redo": Command(_redo, "Plays again what was taken back."),
    "save": Command(_save, "Saves now, and from now on to FILE.", "[FILE]"),
    "quit": Command(_quit, "Saves and leaves."),
    "?": Command(_evaluate, "The value of any expression here.", "EXPRESSION", is_for_authors=True),
    "example": Command(_example, "This position as an example to paste.", is_for_authors=True),
    "reload": Command(_reload, "Reads the ruleset again, and replays the game.", is_for_authors=True),
}


def move_parser(session: Session) -> MoveParser:
    return MoveParser(session.match.game, session.menu, session.vocabulary, COMMANDS)


def split_command(line: str) -> CommandLine:
    slash, word, rest = _COMMAND.findall(line)[0]
    word = caseless(word)
    meant = "help" if word == "?" and not rest else "quit" if word == "exit" else word
    return CommandLine(meant, rest, bool(slash) or word == "?")


def usable_commands(session: Session) -> list[str]:
    return [name for name, command in COMMANDS.items() if session.is_open or not command.is_for_authors]


def begun_commands(session: Session, word: str) -> list[str]:
    if word in COMMANDS:
        return [word]
    names = (name for name in usable_commands(session) if not COMMANDS[name].gives_way)
    return [name for name in names if word and name.startswith(word)]


def run_command(session: Session, line: str) -> Iterable[Part]:
    word, rest, _ = split_command(line)
    names = begun_commands(session, word)
    if len(names) > 1:
        problem = f'"{word}" could be {joined(names, "or")}. Which is it?'
    elif not names:
        guess = as_sentence(did_you_mean(word, COMMANDS)) or '"help" lists them.'
        problem = f'There is no command "{shortened(word)}". {guess}'
    elif names[0] not in usable_commands(session):
        problem = f'"{names[0]}" could give secrets away, so it needs play or resume with --open.'
    elif rest and not COMMANDS[names[0]].takes:
        problem = f'"{names[0]}" takes nothing after it.'
    else:
        return COMMANDS[names[0]].run(session, rest)
    return [Line(problem, "warning")]
