"""WebAssembly's text format, for both the translator of the runtime and the writer of the IR."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from .runtime.core import BYTES

Kind = Literal["i64", "f64", "v128", "i32", ""]
"""A word, a float, a quad, the outcome of a test, or nothing at all."""

TRAP = "unreachable"
BREAK, CONTINUE = "br $break", "br $continue"


class Code(NamedTuple):
    """Instructions, and the kind of value that they leave."""

    text: str
    kind: Kind = "i64"

    @property
    def word(self) -> str:
        return f"{self.text} i64.extend_i32_u" if self.kind == "i32" else self.text

    @property
    def test(self) -> str:
        return f"{self.text} i64.const 0 i64.ne" if self.kind == "i64" else self.text

    @property
    def kept(self) -> Kind:
        """The kind of local that holds it."""
        return "i64" if self.kind == "i32" else self.kind

    def of_kind(self, kind: Kind) -> str:
        return self.test if kind == "i32" else self.word


def number(value: int) -> Code:
    return Code(f"i64.const {value}")


def local(name: str, kind: Kind = "i64") -> Code:
    return Code(f"local.get {name}", kind)


def assign(name: str, value: Code) -> str:
    return f"{value.word} local.set {name}\n"


def result(kind: Kind) -> str:
    return f"(result {kind})" if kind else ""


def branch(test: str, yes: str, no: str = "", kind: Kind = "") -> str:
    return f"{test} if {result(kind)}\n{yes}{f' else {no}' * bool(no)} end\n"


def choice(test: str, yes: Code, no: Code) -> Code:
    kind = yes.kind if yes.kind == no.kind else "i64"
    return Code(branch(test, yes.of_kind(kind), no.of_kind(kind), kind), kind)


def selection(test: str, yes: Code, no: Code) -> Code:
    """Works out both. Choosing without a jump saves the processor from guessing."""
    kind = yes.kind if yes.kind == no.kind else "i64"
    return Code(f"{yes.of_kind(kind)} {no.of_kind(kind)} {test} select", kind)


def loop(test: str, body: str, step: str = "") -> str:
    """Labels may hide each other, so BREAK and CONTINUE mean the innermost loop."""
    leaving = f"{test} i32.eqz br_if $break" if test else ""
    return f"block $break loop $again {leaving}\nblock $continue {body} end {step} br $again end end\n"


def address(items: Code | int, place: Code | None, offset: int) -> tuple[str, int]:
    """Of item number `place + offset`, as code and a number of bytes to add. The length is item -1."""
    scaled = place and f"{place.word} i32.wrap_i64 i32.const {BYTES} i32.mul"
    if isinstance(items, int):
        return scaled or "i32.const 0", items % 2**32 + (offset + 1) * BYTES
    start = f"{items.text} i32.wrap_i64"
    return f"{start} {scaled} i32.add" if scaled else start, (offset + 1) * BYTES


def load(place: tuple[str, int]) -> Code:
    return Code(f"{place[0]} i64.load offset={place[1]}")


def store(place: tuple[str, int], value: Code) -> str:
    return f"{place[0]} {value.word} i64.store offset={place[1]}\n"


def packed(instruction: Code, size: int, items: Code, place: Code, *value: Code) -> Code:
    """A load or a store in a list whose items have so many bytes."""
    at = f"{items.text} i32.wrap_i64 {place.text} i32.wrap_i64 i32.const {size} i32.mul i32.add"
    return Code(
        " ".join([at, *(each.word for each in value), f"{instruction.text} offset={BYTES}"]), instruction.kind
    )


def copy(target: Code, source: Code, count: Code) -> Code:
    starts = " ".join(f"{each.text} i32.wrap_i64 i32.const {BYTES} i32.add" for each in (target, source))
    return Code(f"{starts} {count.text} i32.wrap_i64 i32.const {BYTES} i32.mul memory.copy", "")


def invoke(function: Code, *arguments: Code) -> Code:
    given, signature = " ".join(each.word for each in arguments), "(param i64) " * len(arguments)
    return Code(f"{given} {function.text} i32.wrap_i64 call_indirect {signature}(result i64)")


class Frame:
    """The locals of one function. Those of a function that is written out in another start with its name."""

    def __init__(self, prefix: str = "$") -> None:
        self.prefix = prefix
        self.locals: dict[str, Kind] = {}

    def fresh(self, kind: Kind = "i64") -> str:
        name = f"{self.prefix}{len(self.locals)}"
        self.locals[name] = kind
        return name

    def each(self, items: Code, item: str, body: str) -> str:
        """A loop through a list as it is now."""
        at, end = self.fresh("i32"), self.fresh("i32")
        first = f"{items.text} i32.wrap_i64 local.tee {at} local.get {at} i32.load i32.const {BYTES} i32.mul"
        step = f"local.get {at} i32.const {BYTES} i32.add local.set {at}"
        taking = assign(item, load((f"local.get {at}", BYTES)))
        return f"{first} i32.add local.set {end} " + loop(
            f"local.get {at} local.get {end} i32.lt_u", taking + body, step
        )

    def counting(self, low: Code, high: Code, counter: str, body: str) -> str:
        """From `low` up to `high`, but without that."""
        at, end = self.fresh(), self.fresh()
        step = assign(at, Code(f"local.get {at} i64.const 1 i64.add"))
        test = f"local.get {at} local.get {end} i64.lt_s"
        return assign(at, low) + assign(end, high) + loop(test, assign(counter, local(at)) + body, step)

    def held(self, value: Code, use: Callable[[Code], str]) -> str:
        """For a value that is worked out once, and used several times."""
        name = self.fresh()
        return assign(name, value) + use(local(name))

    def function(self, header: str, parameters: list[str], kind: Kind, body: str) -> str:
        given = " ".join(f"(param {name} {self.locals[name]})" for name in parameters)
        own = " ".join(
            f"(local {name} {each})" for name, each in self.locals.items() if name not in parameters
        )
        return f"(func {header} {given} {result(kind)} {own}\n{body} {TRAP * bool(kind)})\n"
