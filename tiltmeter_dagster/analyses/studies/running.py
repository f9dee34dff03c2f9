"""A `lean` run: from files or a frame's rows to a study. It stores no article."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path

from tiltmeter_dagster.analyses.studies.counting import Counts, count_runs
from tiltmeter_dagster.analyses.studies.cuts import Labels, cuts_from, is_period, labels_of
from tiltmeter_dagster.analyses.studies.queries import Query
from tiltmeter_dagster.analyses.studies.scales import Weighed, scale_for
from tiltmeter_dagster.analyses.studies.spool import Listed, open_spool
from tiltmeter_dagster.analyses.studies.study import Study, study_of
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.ingest.importing.articles import ColumnReport, loose_articles
from tiltmeter_dagster.ingest.importing.outlet_names import OutletNames
from tiltmeter_dagster.ingest.importing.report import listed
from tiltmeter_dagster.ingest.importing.tables import Reading
from tiltmeter_dagster.store.corpus.records import Article

Reader = Callable[[OutletNames, ColumnReport], Iterator[Article]]


@dataclass(frozen=True)
class Run:
    study: Study
    articles: list[Listed]
    counts: Counts
    weighed: Weighed
    notes: list[str]  # how the files were read


def readers_of(files: Sequence[Path], reading: Reading) -> list[tuple[str, Reader]]:
    return [(path.name.encode(errors="replace").decode(), partial(loose_articles, path, reading)) for path in files]


def run_lean(
    home: Home, readers: Sequence[tuple[str, Reader]], by: Sequence[str], match: str | None, scale: Weighed | None
) -> Run:
    """An article that does not show its outlet gets its reader's name for one."""
    cuts, query = cuts_from(by), None if match is None else Query(match)
    # The home's panel plays no part, so the outlets come back as the files spell them.
    outlets, report = OutletNames(Panel(outlets=[])), ColumnReport()
    with open_spool(home.method.max_text_words, query) as spool:
        for name, read in readers:
            spool.add(_labelled(read(outlets, report), name, cuts, report.became))
        if not spool.rows:
            raise NotMeasurable(f"There is no article in {listed(name for name, _ in readers)}.")
        if empty := [cut for at, cut in enumerate(cuts) if at not in spool.has_values]:
            what = "date" if is_period(empty[0]) else empty[0]
            raise TiltmeterError(f"No article has a {what} to group by. The columns are {listed(report.found)}.")
        if not spool.fitting:
            raise NotMeasurable(f"None of the {spool.rows:,} articles fits {match!r}.")
        last_day = date.fromisoformat(spool.last_day) if spool.last_day else datetime.now(UTC).date()
        weighed, per_outlet = scale or scale_for(home, last_day), spool.settle()
        total = per_outlet.total()
        articles, counts = count_runs(spool.runs(per_outlet), total, weighed.scale.counts.vocabulary, weighed.method)
    notes = report.lines()
    if spool.rows > total:
        notes.append(f"Rows that repeat an outlet and link, and count once: {spool.rows - total:,}.")
    if query:
        notes.append(f"{len(articles):,} of {total:,} articles fit the query.")
    return Run(study_of(articles, counts, cuts, query, weighed), articles, counts, weighed, notes)


def _labelled(
    articles: Iterator[Article], name: str, cuts: Sequence[str], became: Mapping[str, str]
) -> Iterator[tuple[Article, Labels]]:
    for article in articles:
        own = article if article.outlet else replace(article, outlet=name)
        yield own, labels_of(own, cuts, became)
