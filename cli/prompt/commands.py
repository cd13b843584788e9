"""What can be typed at the prompt besides a move."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...dsl.base.diagnostics import RulesetError, as_sentence, did_you_mean, shortened
from ...dsl.base.shell import quoted
from ...dsl.base.wording import counted
from ...interpreter import IllegalAction, SetupError
from ...interpreter.view.sentences import joined
from ...tabletop.drafts import Draft
from ...tabletop.move_parser import named_action
from ...tabletop.narration import narrate
from ...tabletop.overview import overview
from ...tabletop.vocabulary import folded

if TYPE_CHECKING:
    from .session import Session


class Quit(Exception):
    """The player is leaving."""


class Command(NamedTuple):
    run: Callable[["Session", str], None]
    about: str
    takes: str = ""
    is_for_authors: bool = False


def _help(session: "Session", rest: str) -> None:
    write, game = session.screen.write, session.match.game
    if asked := named_action(game, rest) or COMMANDS.get(rest.casefold()):
        write(f"{rest}: {asked.about or 'A move of this game.'}")
        return
    write(
        "Type a number from the menu, or a move in words. Ids and names may be in any letter case and cut "
        "short, and a card alone will do. Enter takes the only choice, or leaves a move half made.",
        hanging=0,
    )
    write("\nMoves in this game", "strong")
    for action in game.rules.ruleset.actions.values():
        if not game.machine.program.is_switched_off(action.name):
            write(f"  {action.name:16} {action.about}")
    write("\nCommands", "strong")
    for name, command in COMMANDS.items():
        if session.is_open or not command.is_for_authors:
            usage = f"{'/' * bool(named_action(game, name))}{name} {command.takes}"
            write(f"  {usage:16} {command.about}")


def _rules(session: "Session", topic: str) -> None:
    from ...tabletop.rulebook.contents import rulebook_topics  # not needed before the first prompt

    screen, ruleset = session.screen, session.match.game.rules.ruleset
    try:
        topics = rulebook_topics(session.match.game.rules)
    except RulesetError as error:
        screen.write_whole(str(error))
        return
    wanted = folded(topic)
    if not wanted:
        # Where a game has a table of rules, the author's own topics lean on it.
        chosen = [name for name in topics if not ruleset.rulebook or name in (*ruleset.rulebook, "rules")]
    else:
        chosen = [name for name in topics if folded(name) == wanted]
        chosen = chosen or [name for name in topics if folded(name).startswith(wanted)]
        chosen = chosen or [name for name, text in topics.items() if f" {wanted}" in f" {folded(text)}"]
    for name in chosen:
        screen.write(name.replace("_", " ").capitalize(), "strong")
        screen.write(f"{topics[name]}\n", hanging=0)
    others = joined([name for name in topics if name not in chosen])
    if not chosen:
        screen.write(f'The rules say nothing of "{shortened(topic)}". The topics are {others}.', "warning")
    elif others and not wanted:
        screen.write(f'"rules TOPIC" also has {others}.')


def _look(session: "Session", rest: str) -> None:
    session.show_table()
    session.show_menu()


def _moves(session: "Session", rest: str) -> None:
    session.ask(Draft.of(session.match.game))
    if lines := list(overview(session.menu, session.vocabulary)):
        session.screen.write("You can type:", "strong")
        session.screen.write("\n".join(f"  {line}" for line in lines))
    for action in dict.fromkeys(move.declared for move in session.menu.draft.moves):
        if action.about:
            session.screen.write(f"{action.name}: {action.about}", "detail")


def _log(session: "Session", rest: str) -> None:
    lines = list(narrate(session.match.game, session.match.events, session.viewer))
    session.screen.write_lines(lines)
    if not lines:
        session.screen.write("Nothing has happened yet.")


def _hint(session: "Session", rest: str) -> None:
    game = session.match.game
    with session.screen.if_slow("Thinking..."):
        hint = session.bots.hint(game)
    move = next(move for move in Draft.of(game).moves if move.action == hint)
    session.screen.write(f"Try: {session.menu.label(move)}")


def _why(session: "Session", rest: str) -> None:
    from ...tabletop.explanations import why

    first, _, move = rest.partition(" ")
    if not rest:
        session.screen.write_lines(why(session.match, session.match.game.actor, session.viewer))
    elif first.casefold() != "not" or not move:
        session.screen.write('Type "why" for the last outcome, or "why not" and a move.')
    else:
        try:
            draft = session.listener().understand(move.strip())
        except IllegalAction as error:
            session.refuse(error)
            return
        verdict = f"{draft.action} is allowed." if draft.action else "That is allowed, with more to choose."
        session.screen.write(f"{verdict} Nothing has been played.")


def _undo(session: "Session", rest: str) -> None:
    match = session.match
    deciders = [seat for seat, _ in match.decisions]
    undone = match.undo(session.seat)
    if undone is None:
        session.screen.write("You have no decision to take back.")
        return
    session.rewound()
    session.screen.write(f"Taken back: {undone}" if session.is_showing else "The decision is taken back.")
    people = sorted(set(match.humans) & set(deciders[len(match.decisions) + 1 :]))
    if people:
        others = joined([f"Seat {seat}" for seat in people])
        session.screen.write(f'So is what {others} did after it. "redo" brings it all back.', "warning")


def _redo(session: "Session", rest: str) -> None:
    if session.match.redo():
        session.changed()
    else:
        session.screen.write("There is nothing to redo.")


def _save(session: "Session", name: str) -> None:
    is_quoted = len(name) > 2 and name[0] == name[-1] and name[0] in "'\""
    path = Path(os.path.expanduser(name[1:-1] if is_quoted else name)) if name else None
    is_taken = path and path.name and os.path.isfile(path) and session.saver.is_another_file(path)
    if is_taken and not session.keyboard.confirms(f"{path} is already there. Overwrite it?"):
        session.screen.write("It is left as it was.")
    elif session.saver.save_as(session.match.record, path):
        session.screen.write_whole(
            f"Saved to {quoted(str(session.saver.path))}, and so is every move from now."
        )


def _quit(session: "Session", rest: str) -> None:
    raise Quit


def _evaluate(session: "Session", expression: str) -> None:
    from ...tabletop.authoring import evaluate

    try:
        session.screen.write(evaluate(session.match.game, expression))
    except RulesetError as error:
        session.screen.write_whole(str(error))


def _example(session: "Session", rest: str) -> None:
    from ...tabletop.authoring import example

    session.screen.write('# Paste this under "examples:". In a variant, that stands under "add:".')
    session.screen.write_whole(example(session.match))


def _reload(session: "Session", rest: str) -> None:
    from ...tabletop.authoring import reloaded

    screen, total = session.screen, len(session.match.decisions)
    try:
        match, stop = reloaded(session.match)
    except (RulesetError, SetupError) as error:
        screen.write_whole(str(error))
        screen.write("The game goes on under the rules as they were.", "warning")
        return
    if stop is None:
        screen.write(f"Read {match.record.game} again. The game so far is still legal.")
        if match.game.view()["zones"] != session.match.game.view()["zones"]:
            screen.write("It has gone differently, though: the cards do not lie as they did.", "warning")
    else:
        if isinstance(stop, RulesetError):
            screen.write_whole(str(stop))
        cause = stop if isinstance(stop, IllegalAction) else f"decision {len(match.decisions) + 1} fails."
        screen.write(f"Read {match.record.game} again. Now {cause}", "warning")
        session.saver.keep_a_copy(session.match.record)
        screen.write(
            f"Play goes on from there, after {len(match.decisions)} of {counted(total, 'decision')}."
        )
    session.take_up(match)
    session.rewound()


COMMANDS = {
    "help": Command(_help, "This list."),
    "rules": Command(_rules, "The rulebook, or one topic of it.", "[TOPIC]"),
    "look": Command(_look, "The table again."),
    "moves": Command(_moves, "What you may do now."),
    "why": Command(_why, "Explains the last outcome, or why a move is refused.", "[not MOVE]"),
    "log": Command(_log, "The game so far."),
    "hint": Command(_hint, "What a bot would do in your place."),
    "undo": Command(_undo, "Takes back your last decision."),
    "redo": Command(_redo, "Plays again what was taken back."),
    "save": Command(_save, "Saves now, and from now on to FILE.", "[FILE]"),
    "quit": Command(_quit, "Saves and leaves."),
    "?": Command(_evaluate, "The value of any expression here.", "EXPRESSION", is_for_authors=True),
    "example": Command(_example, "This position as an example to paste.", is_for_authors=True),
    "reload": Command(_reload, "Reads the ruleset again, and replays the game.", is_for_authors=True),
}


def split_command(line: str) -> tuple[str, str]:
    """The first word, in lower case and without a slash, and the rest."""
    line = line.removeprefix("/").lstrip()
    if line.startswith("?"):
        return ("?", line[1:].strip()) if line[1:].strip() else ("help", "")
    word, *rest = line.split(maxsplit=1) or [""]
    return {"exit": "quit"}.get(word.casefold(), word.casefold()), "".join(rest)


def begun_commands(session: "Session", word: str) -> list[str]:
    if word in COMMANDS:
        return [word]
    usable = (name for name, command in COMMANDS.items() if session.is_open or not command.is_for_authors)
    return [name for name in usable if word and name.startswith(word)]


def run_command(session: "Session", line: str) -> None:
    word, rest = split_command(line)
    names, write = begun_commands(session, word), session.screen.write
    if len(names) > 1:
        write(f'"{word}" could be {joined(names, "or")}. Which is it?', "warning")
    elif not names:
        guess = as_sentence(did_you_mean(word, COMMANDS)) or '"help" lists them.'
        write(f'There is no command "{shortened(word)}". {guess}', "warning")
    elif COMMANDS[names[0]].is_for_authors and not session.is_open:
        write(f'"{names[0]}" could give secrets away, so it needs play or resume with --open.', "warning")
    elif rest and not COMMANDS[names[0]].takes and names != ["help"]:
        write(f'"{names[0]}" takes nothing after it.', "warning")
    else:
        COMMANDS[names[0]].run(session, rest)
