"""The steps of `verify` that compute the scores and the sweep again from the published vectors and counts."""

import csv
import io
import json
from dataclasses import replace

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.versions import fields_added_after
from tiltmeter_dagster.formats.table_files import TABLES, read_table, rows_of, table_files
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import NeedsCorpus
from tiltmeter_dagster.pipeline.ratings import as_written_by
from tiltmeter_dagster.pipeline.sweep import NO_MODEL, Sweep, Variant, compared, run_variant
from tiltmeter_dagster.pipeline.tables import TABLE_COLUMNS, result_tables
from tiltmeter_dagster.release.verification.differences import LAST_DECIMAL, document_must_agree, must_agree
from tiltmeter_dagster.release.verification.subject import NO_CORPUS, OTHER_CODE, Done, Omitted, Subject

_RATINGS, _EVIDENCE, _SWEEP = "ratings.json", "evidence.json", "sweep.json"


def recompute_scores(subject: Subject) -> Done:
    folder, names = subject.folder, [_RATINGS, _EVIDENCE, *(f"{TABLES}/{table}.csv" for table in TABLE_COLUMNS)]
    try:
        ratings = subject.published[steps.ratings]
    except NeedsCorpus:
        omitted = [Omitted(name, NO_CORPUS) for name in names]
        return Done("Scores: NOT recomputed, because one of their signals reads the text.", names, omitted)
    published, recomputed = (folder / _RATINGS).read_bytes(), as_written_by(subject.version, ratings)
    must_agree(_RATINGS, json.loads(published), json.loads(recomputed), LAST_DECIMAL)
    evidence = subject.agrees(lambda: _compare_evidence(subject))
    tables = result_tables(subject.published)
    for (table, frame), (name, content) in zip(tables.items(), table_files(tables).items(), strict=True):
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            must_agree(name, list(rows_of(read_table(folder, table))), list(rows_of(frame)), LAST_DECIMAL)
            must_agree(name, _notices((folder / name).read_bytes()), _notices(content))
    exact = published == recomputed
    return Done(
        f"Scores: {len(ratings.scores())} scores, with their stories, intervals, checks{', evidence' * evidence} and "
        f"tables, were recomputed from the published vectors and counts, by method {ratings.method_version} with the "
        f"signals {', '.join(ratings.weights())}. CPUs may differ by {LAST_DECIMAL} in a figure; here "
        f"ratings.json is {'the same byte for byte' if exact else 'within that, and not the same byte for byte'}.",
        names,
        [] if evidence else [Omitted(_EVIDENCE, OTHER_CODE)],
    )


def _compare_evidence(subject: Subject) -> None:
    """Without the text, all but the quotations."""
    evaluation = (
        subject.published if subject.corpus else subject.published.variant(quoter=lambda article, phrase: phrase)
    )
    unchecked, later = () if subject.corpus else ("quote",), fields_added_after(subject.version)
    document_must_agree(subject.folder, _EVIDENCE, evaluation[steps.outlet_evidence], unchecked, later)


def _notices(table: bytes) -> list[list[str]]:
    """The last column, which `read_table` drops."""
    return [row[-1:] for row in csv.reader(io.StringIO(table.decode("utf-8-sig"), newline=""))]


def sweep_again(subject: Subject) -> Done:
    published, ratings = subject.contents.sweep, subject.contents.ratings
    if not published.covers(subject.method):
        raise TiltmeterError(f"{_SWEEP} does not have the settings that the method in release.json sweeps.")
    variants, omitted = [], dict[str, list[str]]()
    for variant in published.variants:
        again = _again(subject, variant)
        if isinstance(again, str):
            omitted.setdefault(again, []).append(variant.label.replace(":", ""))
            # Its scores stand as published, but what the pages say of them must follow.
            figures = compared(variant.setting, variant.value, variant.scores, ratings.scores())
            again = replace(figures, reason=variant.reason)
        variants.append(again)
    document_must_agree(subject.folder, _SWEEP, Sweep(snapshot_id=ratings.snapshot_id, variants=variants))
    recomputed = len(variants) - sum(map(len, omitted.values()))
    return Done(
        f"Sweep: {recomputed} of its {len(variants)} variants were scored again.",
        [_SWEEP],
        [Omitted(f"in {_SWEEP}, {', '.join(labels)}", why) for why, labels in omitted.items()],
    )


def _again(subject: Subject, variant: Variant) -> Variant | str:
    """The variant, or why it was not recomputed."""
    if subject.corpus and variant.setting == "embedding_model" and variant.reason == NO_MODEL:
        return "because the release says that its model could not be loaded"
    try:
        again = run_variant(subject.published, variant.setting, variant.value, subject.contents.ratings)
    except NeedsCorpus:
        return NO_CORPUS
    return "because its model could not be loaded here" if again.reason == NO_MODEL else again
