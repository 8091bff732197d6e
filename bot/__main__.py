"""The entry point of the `tiltyard` command."""

import sys

from bot.cli.app import app
from bot.errors import CannotStart, Refusal


def main() -> None:
    try:
        app(prog_name="tiltyard")
    except Refusal as refusal:
        print(f"tiltyard: {refusal}", file=sys.stderr)
        sys.exit(1 if isinstance(refusal, CannotStart) else 2)


if __name__ == "__main__":
    main()
