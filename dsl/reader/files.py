"""Finding a ruleset's file and decoding it, reading nothing that it has no right to."""

import os
import stat
import unicodedata
from pathlib import Path

from ..base.characters import CONTROL
from ..base.decoding import decoded
from ..base.diagnostics import Code, Report, did_you_mean, shortened
from ..base.limits import MAX_FILE_BYTES, MAX_YAML_NODES
from ..base.onlooker import ONLOOKER
from ..base.source import Source, Span, Text

GAMES = Path(__file__).parents[2] / "rulesets"
KITS = GAMES / "decks", GAMES / "kits"
"""What `uses` can name. A deck is a kit of tables and cards."""
SUFFIXES = (".yaml", ".yml")

MAX_CHARACTERS = 4 * MAX_FILE_BYTES
"""For a ruleset with all that it extends and uses, and with its aliases expanded."""


class Budget:
    """How much more one ruleset may hold. All its files share it, so a chain multiplies nothing."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.nodes = MAX_YAML_NODES
        self.characters = MAX_CHARACTERS

    def spend(self, nodes: int, characters: int, span: Span) -> None:
        self.nodes -= nodes
        self.characters -= characters
        if self.nodes < 0 or self.characters < 0:
            most = f"{MAX_YAML_NODES:,} keys, values and cells"
            if self.nodes >= 0:
                most = f"{MAX_CHARACTERS:,} characters"
            note = "aliases count in full, and so do its sheets and the files that it extends or uses"
            message = f"a ruleset may hold at most {most}"
            self.report.give_up(Code.LIMIT, Span(span.source, span.start, span.start), message, "", note)


def shipped_files(are_kits: bool) -> dict[str, Path]:
    folders = KITS if are_kits else (GAMES,)
    return dict(sorted((path.stem, path) for folder in folders for path in folder.glob("*.yaml")))


def shipped_names() -> list[str]:
    """The games and variants that come with Cardwright."""
    return list(shipped_files(are_kits=False))


def as_stored(path: Path) -> Path:
    """The path as the disk spells it: each name in it may have its accents composed or not."""
    if os.path.lexists(path) or str(path).isascii():
        return path
    found = Path()
    for name in path.parts:
        spellings = [found / unicodedata.normalize(form, name) for form in ("NFC", "NFD")]
        found = next(filter(os.path.lexists, [found / name, *spellings]), found / name)
    return found


def find(folder: Path, name: str, written: Text) -> Path:
    """The file that a ruleset names, whose spaces may be odd ones that reading has made plain."""
    paths = (as_stored(folder / spelling) for spelling in (name, written.span.written.replace("\\", "/")))
    return next(filter(os.path.lexists, paths), folder / name)


def nowhere(name: str) -> Span:
    """The place to blame for a file whose text cannot, or must not, be shown."""
    return Span(Source(name, ""), 0, 0)


def neighbours(folder: Path, name: str, suffixes: tuple[str, ...]) -> list[str]:
    """The files of one kind that lie where a missing one was looked for."""
    inner = Path(name).parent
    try:
        return [
            str(inner / file)
            for file in sorted(os.listdir(folder / inner))
            if file.lower().endswith(suffixes)
        ]
    except (OSError, ValueError):
        return []


def folder_of(ruleset: Path) -> Path:
    """A linked file's neighbours are those of its target."""
    return (Path(os.path.realpath(ruleset)) if ruleset.is_symlink() else ruleset).parent


def report_missing(name: str, is_kit: bool, folder: Path | None, blame: Span, report: Report) -> None:
    """Say that a name is neither shipped nor a file in `folder`."""
    names = list(shipped_files(is_kit))
    kind = "deck or kit" if is_kit else "game"
    written = Path(name)
    hint = did_you_mean(name, names + (neighbours(folder, name, SUFFIXES) if folder else []))
    if written.suffix or len(written.parts) > 1:
        report.error(Code.UNREADABLE_FILE, blame, f'there is no file "{shortened(name, 200)}"', hint)
    else:
        message = f'there is no {kind} called "{shortened(name)}"'
        note = f"the shipped {'ones' if is_kit else 'games'} are {', '.join(names)}"
        report.error(Code.UNKNOWN_NAME, blame, message, hint, note)


def read_bytes(path: Path, blame: Span, report: Report) -> bytes:
    onlooker = ONLOOKER.get()
    if not onlooker or (content := onlooker.content(path)) is None:
        content = _stored_bytes(path, blame, report)
    if len(content) > MAX_FILE_BYTES:
        report.give_up(Code.LIMIT, blame, f'"{path}" is too big: a ruleset or a sheet may be at most 1 MB')
    return content


def _stored_bytes(path: Path, blame: Span, report: Report) -> bytes:
    try:
        # Merely opening a pipe or a device can block or have effects.
        if not stat.S_ISREG(path.stat().st_mode):
            report.give_up(Code.UNREADABLE_FILE, blame, f'"{path}" is not a regular file')
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        report.give_up(Code.UNREADABLE_FILE, blame, f'"{path}" cannot be read: {error.strerror}')


def decode(content: bytes, name: str, report: Report, cure: str = "save it again as UTF-8") -> Source:
    try:
        return source_of(decoded(content), name)
    except UnicodeDecodeError:
        source = source_of(decoded(content, "replace"), name)
        at = source.text.index("\N{REPLACEMENT CHARACTER}")
        message = "this file is not saved as UTF-8 or UTF-16"
        report.give_up(Code.BAD_CHARACTER, Span(source, at, at + 1), message, cure)


def source_of(text: str, name: str) -> Source:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Source(name, text if text.endswith("\n") else text + "\n")


def refuse_control_characters(
    text: str, source: Source, offsets: range | tuple[int, ...], report: Report
) -> None:
    """Both a file's own characters and those that its escapes stand for come through here."""
    if found := CONTROL.search(text):
        at = offsets[found.start()]
        message = f"a ruleset cannot hold the control character U+{ord(found[0]):04X}"
        report.give_up(Code.BAD_CHARACTER, Span(source, at, at + 1), message, "take it out")
