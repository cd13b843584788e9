from cardwright.interpreter.engine import Note, read_record
from cardwright.tabletop.openings import saved_match
from cardwright.tabletop.replay import Replay
from cardwright.tabletop.replies import Signal
from tests.tabletop.tabletop_tools import Sitting, sit, sit_at_tiny, solo, words


def notes(sitting):
    return list(sitting.host.match.record.notes)


def reopened(sitting):
    return saved_match(read_record(sitting.host.match.record.text().encode()), "the save")


def test_a_note_is_stored_at_once_with_its_decision_and_plays_nothing():
    sitting = sit_at_tiny("KS", 'Note  QH, or "QD"? <b>{x}\\ é \x1b[2J')
    assert sitting.replies[1][0] is Signal.CHANGED and sitting.said[1] == "Noted at decision 3.\n"
    (note,) = notes(sitting)
    assert note[:2] == (3, 1) and note.text.startswith('QH, or "QD"? <b>{x}\\ é ') and "\x1b" not in note.text
    assert read_record(sitting.host.match.record.text().encode()).notes == (note,)
    assert len(sitting.played) == 2


def test_undo_brings_a_note_back_and_redo_puts_it_where_it_was():
    sitting = sit_at_tiny("note first", "KS", "note second", "undo")
    assert notes(sitting) == [Note(1, 1, "first"), Note(1, 1, "second", True)]
    assert notes(sitting.type("redo")) == [Note(1, 1, "first"), Note(3, 1, "second")]
    assert notes(sitting.type("undo", "QH", "1"))[1] == Note(1, 1, "second", True)


def test_notes_are_replayed_in_place_and_outlast_resuming():
    sitting = sit_at_tiny("note first", "KS", "note second")
    told = [words(step) for step in Replay(reopened(sitting)).steps()]
    assert ["first" in step for step in told] == [True, False, False]
    assert told[2].endswith("Seat 1's note at decision 3: second\n") and "second" not in told[0] + told[1]
    match = reopened(sitting)
    list(match.replay())
    assert notes(Sitting(match).type("QH", "note third")) == [*notes(sitting), Note(5, 1, "third")]


def test_a_person_is_shown_only_their_own_notes():
    sitting = sit_at_tiny("", "note I hold the QH", "KS", "", "note mine", "note", seats="human,human")
    assert sitting.said[-1] == "Seat 2's note at decision 2: mine\n"


def test_a_note_may_follow_the_end_but_may_not_be_endless():
    sitting = sit_at_tiny("note " + "x" * 10_001, "KS", "QH", "QD")
    assert "not kept" in sitting.said[0] and sitting.host.turn is None
    assert Signal.CHANGED in sitting.host.note("fun\nbut short")
    assert notes(sitting) == [Note(7, 1, "fun but short")]


def test_moves_that_read_like_note_or_go_come_first():
    actions = '  go_fish: {}\n  call: {pick: {word: \'("go", "note", "no")\'}}'
    file = solo(actions, "repeat 9: 1 chooses go_fish or call")
    sitting = sit(file, ["go fish", "go", "note", "no", "note that was odd", "/go"])
    assert sitting.played == ["go_fish", "call go", "call note", "call no"]
    assert notes(sitting) == [Note(5, 1, "that was odd")] and "You have a choice now" in sitting.said[-1]
