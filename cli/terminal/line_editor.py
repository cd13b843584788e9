"""History and completion in a terminal."""

from collections.abc import Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

from ...dsl.base.characters import harmless


class LineEditor:
    """Keeps to one line, as a shell does, so that a screen reader can follow it."""

    def __init__(self) -> None:
        self._sessions: dict[int | None, PromptSession[str]] = {}
        self._output = create_output()
        if isinstance(self._output, Vt100_Output):
            # One line needs no cursor position, and a terminal that does not report it would be waited for.
            self._output.enable_cpr = False

    def read(self, prompt: str, typist: int | None, words: Callable[[list[str]], Iterable[str]]) -> str:
        if typist not in self._sessions:
            self._sessions[typist] = PromptSession(
                output=self._output, complete_style=CompleteStyle.READLINE_LIKE, complete_while_typing=False
            )
        session = self._sessions[typist]

        def next_words() -> list[str]:
            before = session.default_buffer.document.text_before_cursor.rpartition(" ")[0].split()
            return sorted(map(harmless, words(before)))

        return session.prompt(prompt, completer=WordCompleter(next_words, ignore_case=True, WORD=True))
