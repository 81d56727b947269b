"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import gc
import sys
from importlib import import_module

import typer

from testar_rl.core.errors import ExitCode, SetupError

COMMANDS = ("demo", "init", "check", "spy", "run", "replay", "report", "export", "diff")

app = typer.Typer(
    help="Test a GUI without scripts: explore it, and get each fault with the steps that reproduce it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in COMMANDS:
    app.command()(getattr(import_module(f"{__name__}.{name}"), name))


def main() -> None:
    gc.set_threshold(20_000)  # each step makes thousands of short-lived objects, and hardly any cycles
    try:
        app(prog_name="testar-rl")
    except (SetupError, OSError) as error:
        _fail(f"Error: {error}", ExitCode.SETUP)
    except Exception:
        import traceback

        _fail(f"{traceback.format_exc()}\nThis is an error in testar-rl, not in your app.", ExitCode.INTERNAL)


def _fail(message: str, code: ExitCode) -> None:
    from testar_rl.cli.options import loaded
    from testar_rl.reports.wording import printable

    for settings in loaded:
        message = settings.redact(message)
    print(printable(message), file=sys.stderr)
    sys.exit(code)
