"""Runs a module under wasmtime. It imports nothing, so any other host needs only to be an `Instance`."""

import atexit
import weakref
from functools import cache
from typing import Any, Protocol

from ..errors import Unsuited

_STACK = 2**19


class Trapped(Exception):
    """Native code gave up. Its memory is as it left it."""


class Instance(Protocol):
    """A running module."""

    @property
    def memory(self) -> memoryview:
        """As 64-bit words."""

    def call(self, name: str, *arguments: int) -> Any:
        """Raises Trapped."""


class Wasmtime:
    """Raises Unsuited if wasmtime cannot start."""

    def __init__(self, text: str) -> None:
        engine = _engine()
        if isinstance(engine, str):
            raise Unsuited(f"wasmtime cannot start here ({engine})")
        import wasmtime

        self._trap = wasmtime.Trap
        self._store = wasmtime.Store(engine)
        weakref.finalize(self, self._store.close)
        module = wasmtime.Module(engine, text)
        try:
            with module:
                self._exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        except wasmtime.WasmtimeError:
            raise Unsuited("there is too little memory") from None
        memory: Any = self._exports["memory"]
        self.memory = memoryview(memory.get_buffer_ptr(self._store)).cast("B").cast("q")

    def call(self, name: str, *arguments: int) -> Any:
        try:
            return self._exports[name](self._store, *arguments)
        except self._trap:
            raise Trapped from None


@cache
def _engine() -> Any:
    """Or why there is none."""
    try:
        import wasmtime
    except Exception as error:  # it raises several kinds where it has no library for the platform
        return f"{error!s:.200}"
    reason = ""
    # With 4 GB of addresses set aside, no access needs a test. Under a cap on memory, they cannot be had.
    for is_thrifty in (False, True):
        config = wasmtime.Config()
        config.cranelift_opt_level, config.parallel_compilation, config.max_wasm_stack = (
            "speed",
            False,
            _STACK,
        )
        config.memory_init_cow = config.macos_use_mach_ports = False  # neither would serve a forked worker
        if is_thrifty:
            config.memory_reservation = config.memory_guard_size = config.memory_reservation_for_growth = 0
        try:
            engine = wasmtime.Engine(config)
            wasmtime.Instance(
                wasmtime.Store(engine), wasmtime.Module(engine, "(module (memory 1 1) (func))"), []
            )
        except wasmtime.WasmtimeError as error:
            reason = f"{error!s:.200}"
        else:
            atexit.register(engine.close)  # left to Python's last clearing up, it would print a traceback
            return engine
    return reason
