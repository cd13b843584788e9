"""The native module under a browser's own WebAssembly.

A browser takes no text, so the module is assembled when the page is written. The page lowers the rules
again, and runs that binary only if it has come to the very same text.
"""

from array import array
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, overload

from ...interpreter.engine import Trapped


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class BrowserInstance:
    """`module` is what `instantiate` gives in script/worker.js."""

    def __init__(self, module: Any) -> None:
        self._module = module
        self.memory: Any = _Words(module, range(module.size))

    def call(self, name: str, *arguments: int) -> Any:
        result = self._module.call(name, *arguments)
        if result == "trapped":
            raise Trapped
        return None if result is None else int(result)


class _Words:
    """Stands for a memoryview, which cannot reach into another module's memory."""

    def __init__(self, module: Any, places: range) -> None:
        self._module, self._places = module, places

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[int]:
        return iter(self.tolist())

    def tolist(self) -> list[int]:
        places = self._places
        content = self._module.read(places.start, places.stop).to_bytes()
        return array("q", content)[:: places.step].tolist()

    @overload
    def __getitem__(self, at: int) -> int: ...
    @overload
    def __getitem__(self, at: slice) -> "_Words": ...
    def __getitem__(self, at: int | slice) -> "int | _Words":
        if isinstance(at, slice):
            return _Words(self._module, self._places[at])
        return self[at:][:1].tolist()[0]

    def __setitem__(self, at: int | slice, value: Any) -> None:
        places, words = (self._places[at], value) if isinstance(at, slice) else (self._places[at:], [value])
        self._module.write(places.start, places.step, array("q", words))
