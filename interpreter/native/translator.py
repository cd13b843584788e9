"""Turns the runtime into WebAssembly. `runtime/__init__.py` says what part of Python it may use."""

import ast
import builtins
import inspect
import operator
from collections.abc import Callable, Sequence
from functools import cache, reduce
from importlib import import_module
from itertools import count
from typing import Any, NamedTuple

from . import assembly
from .assembly import Code, Frame, Kind, assign, local
from .image import Image
from .runtime import core

Value = Any
"""`Code`, or else whatever is known while translating."""

_ARITHMETIC: dict[type, tuple[Callable[[Any, Any], Any], str]] = {
    ast.Add: (operator.add, "add"),
    ast.Sub: (operator.sub, "sub"),
    ast.Mult: (operator.mul, "mul"),
    ast.Div: (operator.truediv, "div"),
    ast.FloorDiv: (operator.floordiv, "div_s"),
    ast.Mod: (operator.mod, "rem_s"),
    ast.Pow: (operator.pow, ""),
    ast.BitAnd: (operator.and_, "and"),
    ast.BitOr: (operator.or_, "or"),
    ast.BitXor: (operator.xor, "xor"),
    ast.LShift: (operator.lshift, "shl"),
    ast.RShift: (operator.rshift, "shr_s"),
}
_COMPARISONS: dict[type, tuple[Callable[[Any, Any], Any], str]] = {
    ast.Eq: (operator.eq, "eq"),
    ast.Is: (operator.is_, "eq"),
    ast.NotEq: (operator.ne, "ne"),
    ast.IsNot: (operator.is_not, "ne"),
    ast.Lt: (operator.lt, "lt_s"),
    ast.LtE: (operator.le, "le_s"),
    ast.Gt: (operator.gt, "gt_s"),
    ast.GtE: (operator.ge, "ge_s"),
}
_INSTRUCTIONS: dict[object, Code] = {
    core.rotated: Code("i64.rotl"),
    core.shifted_down: Code("i64.shr_u"),
    core.remainder: Code("i64.rem_u"),
    core.is_below: Code("i64.lt_u", "i32"),
    core.square_root: Code("f64.sqrt", "f64"),
    core.float_in: Code("f64.reinterpret_i64", "f64"),
    core.bits_of: Code("i64.reinterpret_f64"),
    core.quad_of: Code("i32.wrap_i64 i32x4.splat", "v128"),
    core.List: Code(""),
    float: Code("f64.convert_i64_s", "f64"),
}
_PACKED: dict[object, tuple[Code, int]] = {
    core.half_at: (Code("i64.load32_u"), 4),
    core.set_half: (Code("i64.store32", ""), 4),
    core.quad_at: (Code("v128.load", "v128"), 16),
    core.set_quad: (Code("v128.store", ""), 16),
}
_ON_QUADS = {"xor": "v128.xor", "shr_s": "i32.wrap_i64 i32x4.shr_u"}
_RESULTS: dict[object, Kind] = {None: "", bool: "i32", float: "f64"}


class _Variables(NamedTuple):
    names: tuple[str, ...]


class _Translated(NamedTuple):
    """How to call a function once its arguments are there, and the locals that the caller needs for that."""

    call: Code
    locals: dict[str, Kind]


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(import_module(module)))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def is_marked(function: Any, mark: Callable[[Any], Any]) -> bool:
    decorators = _definitions(function.__module__)[function.__name__].decorator_list
    return any(isinstance(each, ast.Name) and each.id == mark.__name__ for each in decorators)


class Translator:
    """Translates the functions that one module needs."""

    def __init__(self, game: core.Game, image: Image) -> None:
        self.game, self.image = game, image
        self._waiting: list[tuple[str, Any, dict[str, Any]]] = []
        self._numbers = count()
        self.registers: set[str] = set()
        self._translated: dict[object, _Translated] = {}

    def address(self, items: Value) -> Code | int:
        """The word of a list, if it is known."""
        if isinstance(items, core.Buffer):
            if items.name not in self.image.buffers:
                self.image.buffers[items.name] = self.image.room(items.room(self.game))
            return self.image.buffers[items.name]
        return items if isinstance(items, Code | int) else self.image.word(items)

    def code(self, value: Value) -> Code:
        if isinstance(value, float):
            return Code(f"f64.const {value.hex()}", "f64")
        word = self.address(value)
        return word if isinstance(word, Code) else assembly.number(int(word))

    def call(self, frame: Frame, function: Any, arguments: Sequence[Value], **known: Any) -> Code:
        """`known` has the keyword-only parameters."""
        known = (function.__kwdefaults__ or {}) | known
        key = function, *sorted(known.items())
        if key not in self._translated:
            self._translated[key] = self._translate(function, known)
        call, locals = self._translated[key]
        frame.locals |= locals
        return Code(" ".join([*(self.code(each).word for each in arguments), call.text]), call.kind)

    def functions(self) -> list[str]:
        """Those called since it was last asked. They wait until now, so that none is met within itself."""
        texts = []
        while self._waiting:
            label, function, known = self._waiting.pop()
            frame, parameters, text = self._body(label, function, known)
            header = f'{label} (export "{function.__name__}")' if is_marked(function, core.export) else label
            texts.append(frame.function(header, parameters, _result(function), text))
        return texts

    def _translate(self, function: Any, known: dict[str, Any]) -> _Translated:
        label, kind = f"${function.__name__}.{next(self._numbers)}", _result(function)
        if not is_marked(function, core.inline):
            self._waiting.append((label, function, known))
            return _Translated(Code(f"call {label}", kind), {})
        # No such function calls itself, so all its uses in one other function can share its locals.
        frame, parameters, text = self._body(label, function, known)
        taking = " ".join(f"local.set {each}" for each in reversed(parameters))
        text = f"{taking} block $return {assembly.result(kind)} {text} {assembly.TRAP * bool(kind)} end"
        return _Translated(Code(text, kind), frame.locals)

    def _body(self, label: str, function: Any, known: dict[str, Any]) -> tuple[Frame, list[str], str]:
        node, is_inline = (
            _definitions(function.__module__)[function.__name__],
            is_marked(function, core.inline),
        )
        body = _Body(self, Frame(f"{label}."), function.__globals__ | known, _result(function), is_inline)
        parameters = [
            body.declare(each.arg, "f64" if function.__annotations__[each.arg] is float else "i64")
            for each in node.args.args
        ]
        return body.frame, parameters, body.statements(node.body)


def _result(function: Any) -> Kind:
    return _RESULTS.get(function.__annotations__["return"], "i64")


class _Body:
    """Translates the statements of one function."""

    def __init__(
        self, translator: Translator, frame: Frame, known: dict[str, Any], kind: Kind, is_inline: bool
    ) -> None:
        self._translator, self._code, self.frame = translator, translator.code, frame
        self._known, self._kind = known | {"GAME": translator.game}, kind
        self._returning = "br $return" if is_inline else "return"
        self._locals: dict[str, str] = {}

    def declare(self, name: str, kind: Kind = "i64") -> str:
        if name not in self._locals:
            self._locals[name] = self.frame.fresh(kind)
        return self._locals[name]

    def statements(self, nodes: list[ast.stmt]) -> str:
        return "".join(map(self._statement, nodes))

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                return self._assign_all(targets, [self._value(each) for each in values])
            case ast.Assign(targets=[target], value=value):
                return self._assign(target, self._value(value))
            case ast.AugAssign():
                return self._assign(node.target, self._value(ast.BinOp(node.target, node.op, node.value)))
            case ast.If():
                test = self._value(node.test)
                if not isinstance(test, Code):
                    return self.statements(node.body if test else node.orelse)
                return assembly.branch(test.test, self.statements(node.body), self.statements(node.orelse))
            case ast.While():
                return assembly.loop(self._code(self._value(node.test)).test, self.statements(node.body))
            case ast.For(target=ast.Name(id=name)):
                return self._for(name, node.iter, node.body)
            case ast.Break() | ast.Continue():
                return f"{assembly.BREAK if isinstance(node, ast.Break) else assembly.CONTINUE}\n"
            case ast.Return():
                given = self._code(self._value(node.value)).of_kind(self._kind) if node.value else ""
                return f"{given} {self._returning}\n"
            case ast.Raise():
                return f"{assembly.TRAP}\n"
            case ast.Expr():
                done = self._value(node.value)
                return f"{done.text} {'drop' * bool(done.kind)}\n" if isinstance(done, Code) else ""
        raise _unknown(node)

    def _for(self, name: str, source: ast.expr, body: list[ast.stmt]) -> str:
        match source:
            case ast.Call(func=ast.Name(id="range"), args=ends):
                low, high = [0, *map(self._value, ends)][-2:]
                return self.frame.counting(
                    self._code(low), self._code(high), self.declare(name), self.statements(body)
                )
            case ast.Call(func=ast.Name(id="unrolled"), args=[times]):
                rounds = []
                for self._known[name] in range(self._value(times)):  # noqa: B020
                    rounds.append(self.statements(body))
                return "".join(rounds)
        return self.frame.each(self._code(self._value(source)), self.declare(name), self.statements(body))

    def _assign_all(self, targets: list[ast.expr], values: list[Value]) -> str:
        """Every value is worked out before any is assigned."""
        text = ""
        for place, value in enumerate(values):
            if isinstance(value, Code):
                held = self.frame.fresh(kind := value.kept)
                text, values[place] = text + assign(held, value), local(held, kind)
        return text + "".join(self._assign(*each) for each in zip(targets, values, strict=True))

    def _assign(self, target: ast.expr, value: Value) -> str:
        match target:
            case ast.Name(id=name) if isinstance(value, _Variables):
                self._known[name] = value
                return ""
            case ast.Name(id=name):
                return assign(self.declare(name, self._code(value).kept), self._code(value))
            case ast.Attribute():
                register = self._register(self._value(target.value), target.attr)
                return f"{self._code(value).word} global.set {register}\n"
            case ast.Subscript():
                items = self._value(target.value)
                if isinstance(items, _Variables):
                    return assign(items.names[self._value(target.slice)], self._code(value))
                return assembly.store(self._address(items, target.slice), self._code(value))
        raise _unknown(target)

    def _register(self, registers: core.Registers, name: str) -> str:
        assert name in type(registers).__annotations__
        self._translator.registers.add(label := f"${type(registers).__name__}.{name}")
        return label

    def _address(self, items: Value, place: ast.expr) -> tuple[str, int]:
        """What is known to be added to an index costs no instruction. The rest of it must not be negative."""
        offset, rest = 0, []
        for term in map(self._value, _terms(place)):
            if isinstance(term, Code) or term < 0:
                rest.append(term)
            else:
                offset += term
        index = reduce(lambda a, b: self._combined(ast.Add(), a, b), rest) if rest else None
        return assembly.address(
            self._translator.address(items), None if index is None else self._code(index), offset
        )

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return node.value
            case ast.Tuple(elts=[]):
                return ()
            case ast.Name(id=name) if name in self._locals:
                return local(self._locals[name], self.frame.locals[self._locals[name]])
            case ast.Name(id=name):
                return self._known[name] if name in self._known else getattr(builtins, name)
            case ast.Attribute():
                owner = self._value(node.value)
                if isinstance(owner, core.Registers):
                    return Code(f"global.get {self._register(owner, node.attr)}")
                return getattr(owner, node.attr)
            case ast.Subscript():
                return self._item(self._value(node.value), node.slice)
            case ast.BinOp():
                return self._combined(node.op, self._value(node.left), self._value(node.right))
            case ast.Compare(ops=[sign], comparators=[right]):
                return self._combined(sign, self._value(node.left), self._value(right))
            case ast.UnaryOp():
                return self._unary(node.op, self._value(node.operand))
            case ast.BoolOp(values=[first, *others]):
                rest = others[0] if len(others) == 1 else ast.BoolOp(node.op, others)
                return self._logic(isinstance(node.op, ast.And), self._value(first), rest)
            case ast.IfExp():
                return self._conditional(self._value(node.test), node.body, node.orelse)
            case ast.Call():
                known = {each.arg or "": self._value(each.value) for each in node.keywords}
                return self._call(self._value(node.func), [self._value(each) for each in node.args], known)
        raise _unknown(node)

    def _item(self, items: Value, place: ast.expr) -> Value:
        if isinstance(items, _Variables):
            return local(name := items.names[self._value(place)], self.frame.locals[name])
        if type(items) is tuple and isinstance(known := self._value(place), int):
            return items[known]
        return assembly.load(self._address(items, place))

    def _combined(self, sign: ast.AST, left: Value, right: Value) -> Value:
        known, name = (_ARITHMETIC | _COMPARISONS)[type(sign)]
        left, right = (
            self._translator.address(x) if isinstance(x, core.Buffer) else x for x in (left, right)
        )
        if not (isinstance(left, Code) or isinstance(right, Code)):
            return known(left, right)
        a, b = self._code(left), self._code(right)
        if a.kind == "v128":
            return Code(f"{a.text} {b.text} {_ON_QUADS.get(name, f'i32x4.{name}')}", "v128")
        assert name and (a.kind == "f64") == (b.kind == "f64")
        kind: Kind = "f64" if a.kind == "f64" else "i64"
        instruction = f"{kind}.{name.removesuffix('_s') if kind == 'f64' else name}"
        return Code(f"{a.word} {b.word} {instruction}", "i32" if type(sign) in _COMPARISONS else kind)

    def _unary(self, sign: ast.unaryop, value: Value) -> Value:
        if isinstance(sign, ast.Not):
            return Code(f"{value.test} i32.eqz", "i32") if isinstance(value, Code) else not value
        if isinstance(sign, ast.Invert):
            return self._combined(ast.BitXor(), value, -1)
        return self._combined(ast.Sub(), 0.0 if self._code(value).kind == "f64" else 0, value)

    def _logic(self, is_and: bool, first: Value, rest: ast.expr) -> Value:
        if not isinstance(first, Code):
            return self._value(rest) if bool(first) == is_and else first
        second, decided = (
            Code(self._code(self._value(rest)).test, "i32"),
            Code(f"i32.const {int(not is_and)}", "i32"),
        )
        return assembly.choice(first.test, *((second, decided) if is_and else (decided, second)))

    def _conditional(self, test: Value, yes: ast.expr, no: ast.expr) -> Value:
        if not isinstance(test, Code):
            return self._value(yes if test else no)
        a, b = self._code(self._value(yes)), self._code(self._value(no))
        may_trap = any(
            isinstance(each, ast.Call | ast.Subscript) for side in (yes, no) for each in ast.walk(side)
        )
        return (assembly.choice if may_trap else assembly.selection)(test.test, a, b)

    def _call(self, function: Any, arguments: list[Value], known: dict[str, Any]) -> Value:
        if function is core.variables:
            return _Variables(
                tuple(self.frame.fresh("v128" if known else "i64") for _ in range(arguments[0]))
            )
        if function is len:
            items = arguments[0]
            return len(items) if type(items) is tuple else assembly.load(self._length(items))
        given = [self._code(each) for each in arguments]
        if function in _INSTRUCTIONS:
            instruction = _INSTRUCTIONS[function]
            return Code(" ".join([*(each.word for each in given), instruction.text]), instruction.kind)
        if function in _PACKED:
            return assembly.packed(*_PACKED[function], *given)
        if function in (min, max):
            a, b = (self.frame.fresh(given[0].kept) for _ in given)
            sign = ast.Lt() if function is min else ast.Gt()
            test = self._combined(sign, local(a, self.frame.locals[a]), local(b, self.frame.locals[b]))
            text = f"{given[0].word} local.tee {a} {given[1].word} local.tee {b} {test.text} select"
            return Code(text, self.frame.locals[a])
        if function is int:
            return Code(f"{given[0].word} {'i64.trunc_sat_f64_s' * (given[0].kind == 'f64')}")
        if function is bool:
            return Code(given[0].test, "i32")
        if function is core.set_length:
            return Code(assembly.store(self._length(arguments[0]), given[1]), "")
        if function is core.copy_items:
            return assembly.copy(*given)
        if function is core.invoke:
            return assembly.invoke(*given)
        return self._translator.call(self.frame, function, given, **known)

    def _length(self, items: Value) -> tuple[str, int]:
        return assembly.address(self._translator.address(items), None, -1)


def _terms(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _terms(node.left) + _terms(node.right)
    return [node]


def _unknown(node: ast.AST) -> NotImplementedError:
    return NotImplementedError(f"the runtime cannot have this: {ast.unparse(node)}")
