"""A playtester's notes, in words."""

from ...interpreter.engine import Note
from ..replies import Line


def note_line(note: Note) -> Line:
    when = "on a move that was taken back, to" if note.is_taken_back else "at"
    return Line(f"Seat {note.seat}'s note {when} decision {note.decision}: {note.text}", "detail")
