"""The `cardwright` command: it finds the subcommand, and turns every failure into a message."""

import atexit
import gc
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ..dsl.base.characters import harmless
from ..dsl.base.diagnostics import InputError, RulesetError, did_you_mean
from .terminal.output import drop_unwritable, echo, echo_diagnostics, prepare_streams

_COMMANDS = [
    *("list", "play", "resume", "replay", "rules", "cards", "share"),
    *("new", "check", "show", "diff", "schema", "lsp"),
    *("simulate", "compare", "balance", "review"),
]
"""Each is in the module of its name."""

_YOUNG_OBJECTS = 500_000

_AT_FAULT = 1
_OUR_BUG = 70
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports a command only when it is run, so that none pays for the others' libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(str(InputError(f'there is no command "{cmd_name}"', did_you_mean(cmd_name, _COMMANDS))))
        module = import_module(f".commands.{cmd_name}", __package__)
        return next(each for each in vars(module).values() if isinstance(each, click.Command))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams()
        # Starting up makes many objects and little garbage; by default a third of its time is collecting.
        gc.set_threshold(_YOUNG_OBJECTS)
        atexit.register(gc.freeze)  # nor is it worth collecting as Python ends
        try:
            return super().main(*args, **kwargs)
        except OSError:  # not even the message could be written
            sys.exit(_AT_FAULT)
        finally:
            drop_unwritable()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failures_as_messages(ctx):  # --help and --version write from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _failures_as_messages(ctx):
            return super().invoke(ctx)


@contextmanager
def _failures_as_messages(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        error.message = harmless(error.message)  # type: ignore[misc]
        raise
    except (click.exceptions.Exit, click.Abort, BrokenPipeError, EOFError):
        raise  # click ends each of these quietly
    except InputError as error:
        name = ctx.invoked_subcommand or ""
        usage = click.Context(main.get_command(ctx, name) or main, ctx, name)
        raise click.UsageError(harmless(str(error)), usage) from None
    except RulesetError as error:
        echo_diagnostics(error.diagnostics)
        ctx.exit(_AT_FAULT)
    except KeyboardInterrupt:
        echo("\nInterrupted.", err=True)
        ctx.exit(_INTERRUPTED)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(harmless(f"{place}{error.strerror or error}")) from None
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        echo(f"Error: {error!r:.300} at {Path(frame.filename).name}:{frame.lineno}", err=True)
        echo("This is a bug in Cardwright. To report it, run again with PYTHONDEVMODE=1.", err=True)
        ctx.exit(_OUR_BUG)


@click.group(cls=_Commands, name="cardwright", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardwright", message="cardwright %(version)s")
def main() -> None:
    """Play, check and simulate card games that are written as text.

    GAME is the name of a shipped game, or the path of a ruleset.
    """
