from cardwright.tabletop.commands import COMMANDS
from tests.docs.doc_examples import DOCS, run_page


def test_the_transcripts_are_real(tmp_path):
    assert len(run_page("playing.md", tmp_path)) == 3


def test_every_command_is_described():
    page = (DOCS / "playing.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if f"`{name}" not in page] == []
