"""Commands that a message suggests, written so that they can be pasted into the reader's shell."""

import re
import shlex
import sys
from os import PathLike


def command_line(verb: str, game_or_file: str | PathLike[str], *options: str) -> str:
    """A `cardwright` command. A name that would be taken for an option gets its folder in front."""
    name = re.sub("^-", "./-", str(game_or_file))
    return " ".join(map(quoted, ["cardwright", verb, name, *options]))


def quoted(word: str) -> str:
    """On Windows, as both cmd.exe and PowerShell take it; or where no form suits both, as PowerShell does."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    if re.search(r'\$[\w{(?$^:]|[`"“”„]', word):  # PowerShell reads these even in double quotes
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'
