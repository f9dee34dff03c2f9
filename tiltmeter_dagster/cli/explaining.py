"""The command `explain`."""

import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tiltmeter_dagster.analyses.explaining.reading import read_text_or_page
from tiltmeter_dagster.cli.options import AsJson, day_option
from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.core.terminal import err, say, show_table, write_bytes

if TYPE_CHECKING:
    from tiltmeter_dagster.analyses.explaining.explanation import CardReport, Explanation

_PHRASES_SHOWN = 20


def explain(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A text, a saved web page, or - for standard input.")],
    end: Annotated[
        date | None, day_option("Weigh as a window that ends on this day would. Default: the latest.")
    ] = None,
    as_json: AsJson = False,
    as_html: Annotated[bool, typer.Option("--html", help="Print a highlighted page to standard output.")] = False,
    phrases_only: Annotated[
        bool, typer.Option("--phrases-only", help="Leave out what needs a model. It is quicker, and downloads nothing.")
    ] = False,
    cards: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Evidence cards to look for. Default: the home's, if any.")
    ] = None,
) -> None:
    """Report on one text: its party phrases, topic, frames, people, speakers, loaded language and places."""
    if as_json and as_html:
        raise UsageError("Choose one of --json and --html.")
    if cards and phrases_only:
        raise UsageError("Cards need a model. Choose one of --cards and --phrases-only.")
    if str(file) == "-":
        text = read_text_or_page("standard input", sys.stdin.buffer)
    else:
        with file.open("rb") as opened:
            text = read_text_or_page(str(file), opened)

    from tiltmeter_dagster.analyses.explaining import evidence

    with progress.shown_on(err):
        explanation = evidence.explain(context.obj.home(), text, end, readings=not phrases_only, cards_file=cards)
    if as_json:
        write_bytes(documents.readable(explanation))
    elif as_html:
        from tiltmeter_dagster.analyses.explaining.pages import result_page
        from tiltmeter_dagster.site.rendering import static_file

        page = result_page(explanation, Path(text.name).name, static_file("styles/base.css").decode())
        write_bytes(page.encode(errors="replace"))
    else:
        _show(explanation)


def _show(result: "Explanation") -> None:
    say("\n".join([result.caveat, *result.notes, *filter(None, [result.not_read]), ""]))
    if result.cards:
        _show_cards(result.cards)
    _show_readings(result)
    _show_phrases(result)

    sources = [(_one_line(source.quote), source.kind, source.attributions) for source in result.sources]
    people = [(one.name, one.party, "president" if one.president else one.state, n) for one, n in result.people()]
    _table(("Sources", "Kind", "Times cited"), sources)
    _table(("Members and presidents", "Party", "State", "Mentions"), people)

    reference = result.reference
    statements = f" and {reference.statements:,} statements" * bool(reference.statements)
    say(
        f"Phrases from {reference.speeches:,} speeches{statements} by {reference.democrats} Democrats and "
        f"{reference.republicans} Republicans, {reference.first_day} to {reference.last_day}. "
        "The shares are of each party's members who used a phrase."
    )
    say(f"tiltmeter {result.method_version}, reference hash {result.reference_hash}.\n{result.notice}")


def _show_phrases(result: "Explanation") -> None:
    from tiltmeter_dagster.analyses.explaining.phrase_view import NOT_THEIR_PARTY, names_in, percent, wording_in

    names = names_in(result)
    for heading, found in {"Party wording": wording_in(result), "Names and titles": names}.items():
        rows = [
            (
                _one_line(each.use.quote) + ("" if each.use.counted else " (quoted)"),
                each.finding,
                percent(each.democrats),
                percent(each.republicans),
                f"“{said.before}{said.quote}{said.after}” {said.speaker} ({said.party}), {said.date}"
                if (said := each.use.example)
                else "",
            )
            for each in found[:_PHRASES_SHOWN]
        ]
        _table((heading, "In Congress", "Democrats", "Republicans", "" if result.notes else "Example"), rows)
        if len(found) > _PHRASES_SHOWN:
            say(f"These are the strongest {_PHRASES_SHOWN} of {len(found)}. --json and --html have them all.\n")
    if names:
        say(f"{NOT_THEIR_PARTY}\n")


def _show_cards(report: "CardReport") -> None:
    from tiltmeter_dagster.analyses.claims.cards.document import RUBRIC, STANCES

    say(f"Evidence cards. {report.caution}\n")
    for found in report.shown():
        card = found.card
        say(f"Card {card.id}: {card.claim}\nBy the card, the evidence {card.evidence} this. Grade: {card.grade}")
        say(f"Scope: {card.scope or 'not given'}\nSources: {'; '.join(card.sources) or 'not given'}")
        say(f"{STANCES[found.stance]} (finding {found.id}): “{_one_line(found.sentence.quote)}”")
        parts = [
            (each.name, "yes" if each.found else "no", ", ".join(each.words), each.points, RUBRIC[each.name])
            for each in found.rubric
        ]
        if parts:
            show_table((f"{found.points} of {len(parts)} points", "Found", "Words", "Points", "Rule"), parts)
        else:
            say("")
    say(f"{report.note()}\n{report.challenge}\n")


def _show_readings(result: "Explanation") -> None:
    from tiltmeter_dagster.analyses.explaining.report_view import view_of

    if not (view := view_of(result)):
        return
    report = view.report
    tables: dict[str, tuple[Sequence[str], Sequence[Sequence[object]]]] = {
        "topic": (
            ("Topic", "As in"),
            [(report.topic_name, _one_line(report.topic_quote.quote))] if report.topic_quote else [],
        ),
        "frames": (
            ("Frames", "Share", "As in"),
            [(each.name, f"{report.frames[each.frame]:.0%}", _one_line(each.quote)) for each in report.frame_quotes],
        ),
        "actors": (
            ("Sentences about people", "Party", "Negative", "Neutral", "Positive"),
            [(each.name, each.party or "", each.negative, each.neutral, each.positive) for each in report.people],
        ),
        "speakers": (
            ("Speakers", "Times", "First words"),
            [(name, len(said), _one_line(said[0].quote)) for name, said in view.speakers.items()],
        ),
        "patterns": (
            ("Loaded language", "Pattern", "Voice"),
            [
                (_one_line(each.quote), each.pattern, "the writer's" if each.own_voice else "a source's")
                for found in view.patterns.values()
                for each in found
            ],
        ),
        "places": (
            ("Places", "Role"),
            [(name, role) for role in ("about", "mention", "dateline") for name in view.places(role)],
        ),
    }
    for reading, (columns, rows) in tables.items():
        if view.shows(reading):
            _table(columns, rows)


def _table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        show_table(columns, rows)
    else:
        say(f"{columns[0]}: none found.\n")


def _one_line(quote: str) -> str:
    return " ".join(quote.split())
