"""The step of `verify` that computes every score again from the published vectors and counts."""

import csv
import io
from dataclasses import replace

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.formats.table_files import read_table, rows_of, table_files
from tiltmeter_dagster.pipeline.checks import run_checks
from tiltmeter_dagster.pipeline.evidence import Quoter, gather_evidence
from tiltmeter_dagster.pipeline.ratings import build_ratings
from tiltmeter_dagster.pipeline.tables import working_tables
from tiltmeter_dagster.release.verification.differences import LAST_DECIMAL, document_must_agree, must_agree
from tiltmeter_dagster.release.verification.subject import Done, Subject


def recompute_scores(subject: Subject) -> Done:
    measured, panel, folder = subject.measured, subject.panel, subject.folder
    intervals = subject.intervals
    ratings = build_ratings(
        measured.manifest,
        subject.contents.speeches,
        measured.language,
        measured.orientation,
        intervals,
        run_checks(measured, panel),
        panel,
        measured.method,
    )
    ratings = replace(ratings, pipeline_version=subject.contents.ratings.pipeline_version)
    document_must_agree(folder, "ratings.json", ratings)
    compare_evidence(subject, None)

    tables = working_tables(measured, intervals)
    files = table_files(tables)
    for (table, frame), (name, content) in zip(tables.items(), files.items(), strict=True):
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            must_agree(name, list(rows_of(read_table(folder, table))), list(rows_of(frame)), LAST_DECIMAL)
            must_agree(name, _notices((folder / name).read_bytes()), _notices(content))
    exact = documents.readable(ratings) == (folder / "ratings.json").read_bytes()
    return Done(
        f"Scores: {len(ratings.scores())} scores, with their stories, intervals, checks, evidence and tables, were "
        f"recomputed from the published vectors and counts. CPUs may differ by {LAST_DECIMAL} in a figure; here "
        f"ratings.json is {'the same byte for byte' if exact else 'within that, and not the same byte for byte'}.",
        ["ratings.json", "evidence.json", *files],
    )


def _notices(table: bytes) -> list[list[str]]:
    """The last column, which `read_table` drops."""
    return [row[-1:] for row in csv.reader(io.StringIO(table.decode("utf-8-sig"), newline=""))]


def compare_evidence(subject: Subject, quote: Quoter | None) -> None:
    """Without the text, all but the quotations."""
    measured = subject.measured
    evidence = gather_evidence(
        measured.manifest,
        measured.clusters,
        measured.coverage,
        measured.counts.vocabulary,
        measured.congress,
        measured.language,
        measured.orientation,
        quote or (lambda article, phrase: phrase),
    )
    document_must_agree(subject.folder, "evidence.json", evidence, but=() if quote else ("quote",))
