"""Finding the sheet that a ruleset names, which must lie in or below that ruleset's folder."""

import os
import re
from pathlib import Path, PureWindowsPath

from ...base.diagnostics import Code, Remark, Report, did_you_mean, shortened
from ...base.source import Source, Text
from .. import files
from .records import Refused

SHEET_SUFFIXES = (".csv", ".tsv")

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".gsheet")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EXPORT = 'save or export it as "CSV UTF-8", and name that file'
_FILE_NAME = re.compile(
    r"[^\n\t]{0,1000}\.[A-Za-z]\w{1,7}|(?:[/\\~]|\.+[/\\]|[A-Za-z]:[/\\]|https?:)[^\n\t]{0,1000}"
)


def names_a_file(text: Text) -> bool:
    """A table of its own has a line break, or two spaces between its headings."""
    name = text.value
    is_one_cell = "  " not in name or name.lower().endswith(SHEET_SUFFIXES)
    return is_one_cell and _FILE_NAME.fullmatch(name) is not None


def read_sheet(reference: Text, folder: Path | None, report: Report) -> Source:
    """`folder` is None for a ruleset that is in no file, such as a saved game's."""
    name = reference.value.strip().replace("\\", "/")  # as typed on Windows

    def refuse(message: str, hint: Remark = "") -> Refused:
        report.error(Code.UNREADABLE_FILE, reference.span, message, hint)
        return Refused()

    is_workbook = f'"{shortened(name, 200)}" is a workbook'
    outside = "a sheet must lie in or below the folder of the ruleset that names it"
    if name.lower().endswith(_WORKBOOK_SUFFIXES):
        raise refuse(is_workbook, _EXPORT)
    if "://" in name:
        raise refuse("a ruleset reads nothing from the web", "download the sheet as CSV, and name that file")
    if not name.lower().endswith(SHEET_SUFFIXES):
        raise refuse("only a file that ends in .csv or .tsv can be named here")
    if folder is None:
        raise refuse("a ruleset that is not in a file of its own cannot name a sheet", "paste the table in")
    if PureWindowsPath(name).anchor or ".." in name.split("/"):
        raise refuse(outside, "move it there, and name it from there")
    path = files.find(folder, name, reference)
    real = Path(os.path.realpath(path))
    if not real.is_relative_to(os.path.realpath(folder)):
        raise refuse(outside, "this is a link that leads out")
    if not real.name.lower().endswith(SHEET_SUFFIXES):
        raise refuse("this is a link to a file that is no sheet")
    if not os.path.lexists(path):
        near = files.neighbours(folder, name, SHEET_SUFFIXES)
        raise refuse(f'there is no file "{shortened(name, 200)}"', did_you_mean(name, near))
    content = files.read_bytes(path, reference.span, report)
    if content.startswith(_WORKBOOK_MARKS):
        raise refuse(f"{is_workbook}, in spite of its name", _EXPORT)
    return files.decode(content, str(path), report, 'save it again as "CSV UTF-8"')
