"""What a researcher wants beside an article's score. It is joined on reading, so none of it enters a release."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.formats.exports import beside
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import open_corpus


def with_details(scores: pd.DataFrame, listed: Sequence[Mapping[str, str]], home: Home) -> pd.DataFrame:
    """`listed` is the manifest's articles, in the order of `scores`. A release may be away from its home."""
    details = pd.DataFrame(listed, columns=["byline", "published", "observed_at"], dtype="str").fillna("")
    details.insert(0, "date", details.observed_at.str[:10])
    table = scores.join(details)
    if not home.corpus_file.is_file():
        return table
    with open_corpus(home.corpus_file) as corpus:
        extras = [queries.extra_of(corpus, each["outlet"], each["url"], each["sha256"]) for each in listed]
    headings = beside(list(table.columns), {name for extra in extras for name in extra})
    own = {heading: _column([extra.get(name) for extra in extras]) for name, heading in headings.items()}
    return table.join(pd.DataFrame(own))


def _column(values: list[Any]) -> "pd.Series[Any]":
    """Left to itself, pandas would round long ids to floats as soon as one is missing."""
    present = [value for value in values if value is not None]
    if all(type(value) is int for value in present):
        return pd.Series(values, dtype="Int64" if all(-(2**63) <= value < 2**63 for value in present) else object)
    return pd.Series(values)
