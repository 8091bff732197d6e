"""The subcommands and their arguments. Each one's work is in the module of the same name."""

from typing import Annotated

import typer

app = typer.Typer(
    help="Jousts and tourneys for play-by-post campaigns on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

BoutFile = Annotated[
    typer.FileBinaryRead, typer.Argument(help="A bout file, or - for standard input.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]


@app.command()
def resolve(file: BoutFile, as_json: AsJson = False) -> None:
    """Print a written bout pass by pass, with its arithmetic."""
    from bot.cli.resolve import resolve

    resolve(file, as_json)


@app.command()
def verify(file: BoutFile) -> None:
    """Check the dice of a bout that was downloaded from the bot."""
    from bot.cli.verify import verify

    verify(file)
