"""Flat blocks under a program counter, and how they become Python functions.

A function returns the number of the next block, or minus the number of a decision, or 0 to stop.
"""

from dataclasses import dataclass, field

from ..primitives import STEP
from .code import Lines, payment
from .module import Module

# Writing a block out where it is jumped to saves a call. These keep the copies small.
_MAX_LINES = {"fast": 300, "traced": 30}
_MAX_LINES_IN_ALL = 8000
_MAX_BRANCHES = 12


@dataclass(eq=False)
class Block:
    """Statements, and then one way on."""

    number: int
    out: Lines = field(default_factory=Lines)
    jump: "Block | None" = None
    branch: "tuple[str, Block, Block] | None" = None
    returns: "tuple[int, list[Block | None]] | None" = None
    """The slot with the number of the next block, and all that it could be. None is a stop."""
    result: int = 0

    @property
    def leaps(self) -> bool:
        """Whether a `leave` among its statements can go to another block without passing its end."""
        return any(line.lstrip().startswith(("return", "raise LeaveStep")) for line in self.out.lines)


class Blocks:
    """All the blocks of one build."""

    def __init__(self, module: Module, traced: bool) -> None:
        self.module = module
        self._most_lines = _MAX_LINES["traced" if traced else "fast"]
        self._written = 0
        self._blocks = [Block(0)]
        self._entries: set[Block] = set()
        self._waiting: list[Block] = []

    def new(self) -> Block:
        self._blocks.append(Block(len(self._blocks)))
        return self._blocks[-1]

    def entry(self, block: Block) -> int:
        """The number by which the program counter reaches this block."""
        if block not in self._entries:
            self._entries.add(block)
            self._waiting.append(block)
        return block.number

    def define(self, name: str, parameters: str, block: Block) -> None:
        out = Lines()
        self._write(out, block, ())
        self._written += len(out.lines)
        if self._written > _MAX_LINES_IN_ALL:
            self._most_lines = 0
        self.module.define(f"{name}({parameters})", [*self.module.first_mark(out.lines), *out.lines])

    def finish(self) -> list[str | None]:
        """Defines every block that has a number in use, and gives their names by number."""
        names: list[str | None] = [None] * len(self._blocks)
        while self._waiting:
            block = self._waiting.pop()
            name = names[block.number] = self.module.name("block")
            self.define(name, "S", block)
        return names

    def _write(self, out: Lines, block: Block, path: tuple[Block, ...], branches: int = 0) -> None:
        while True:
            is_large = len(out.lines) + len(block.out.lines) + len(path) > self._most_lines
            if path and (block in path or is_large or branches > _MAX_BRANCHES):
                out.add(*_fee(path), f"return {self.entry(block)}")
                return
            path += (block,)
            if block.leaps:
                out.add(*_fee(path))
            out.add(*block.out.lines)
            if block.branch:
                test, yes, block = block.branch
                with out.under(f"if {test}:"):
                    self._write(out, yes, path, branches + 1)
            elif block.returns:
                slot, places = block.returns
                if len(places) != 1 or places[0] is None:
                    for place in filter(None, places):
                        self.entry(place)
                    out.add(*_fee(path), f"return S[{slot}]")
                    return
                block = places[0]
            elif block.jump:
                block = block.jump
            else:
                out.add(f"return {block.result}")
                return


def _fee(path: tuple[Block, ...]) -> list[str]:
    """Only a way that goes on to another block can be part of a loop, so one to a decision is free."""
    return payment(max(sum(block.out.cost for block in path), STEP))
