"""The options that commands share, and the two that come before the command."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.core.home import Home, default_root
from tiltmeter_dagster.core.window import FIRST_DAY
from tiltmeter_dagster.store.transparency.keys import pinned_key
from tiltmeter_dagster.store.transparency.notes import PublicKey


@dataclass(frozen=True)
class Globals:
    root: Path | None
    verbose: bool

    def home(self) -> Home:
        return Home.at(self.root or default_root())


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date such as 2026-04-03") from None
    if not FIRST_DAY <= day < date(3000, 1, 1):
        raise typer.BadParameter(f"{day} is out of range: days run from {FIRST_DAY}")
    return day


def mapped_pairs(options: list[str] | None) -> dict[str, str]:
    pairs = [
        pair.partition("=")
        for option in options or ()
        for pair in (option.split(",") if option.count("=") > 1 else [option])
    ]
    if not all(ours and theirs for ours, _, theirs in pairs):
        raise UsageError("--map takes COLUMN=YOURS, such as --map title=Headline.")
    return {ours: theirs for ours, _, theirs in pairs}


def day_option(help: str) -> Any:
    return typer.Option(parser=_day, metavar="DATE", help=help)


Start = Annotated[
    date | None,
    day_option("First day (UTC). Default: 14 days, counted back from the last."),
]
End = Annotated[
    date | None,
    day_option("Last day (UTC). Default: the last whole day with articles."),
]
AllowPrivate = Annotated[bool, typer.Option("--allow-private", help="Also fetch from loopback and private addresses.")]
Mapped = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="COLUMN=YOURS", help="Read a column under another name. Repeatable."),
]
DayFirst = Annotated[
    bool | None, typer.Option("--day-first/--month-first", help="How to read a date such as 03/04/2026.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, to standard output.")]
PinnedKey = Annotated[
    PublicKey | None,
    typer.Option("--key", parser=pinned_key, metavar="KEY", help="The only public key to accept, or its file."),
]
