"""What a row of a file of ratings means: one rater's value, or a value under each rater's name."""

from functools import partial

from tiltmeter_dagster.core import spellings
from tiltmeter_dagster.core.references import RATER_NAMES, Reference
from tiltmeter_dagster.ingest.importing.cells import Row
from tiltmeter_dagster.ingest.importing.outlet_names import OutletNames
from tiltmeter_dagster.ingest.importing.tables import Columns

_ENDINGS = ("", "_rating", "_bias", "_score")
RATINGS = Columns(
    ["rater", "outlet"],
    {
        "outlet": ["domain", "name", "news_source", "source_name"],
        "rater": [],
        "value": ["rating", "bias", "bias_rating"],
        "allsides": [name + end for name in ("allsides", "all_sides") for end in _ENDINGS][1:],
        "adfontes": [name + end for name in ("adfontes", "ad_fontes", "ad_fontes_media") for end in _ENDINGS][1:],
    }
    | {name: [] for name in ("retrieved", "source", "verified")},
)


def references(row: Row, outlets: OutletNames, only: str) -> list[Reference]:
    """`only` is the rater that the user named, if any. Another's values are then passed over."""
    values: dict[str, float | None]
    if row.file_has("rater"):
        rater = row.parsed(spellings.rater, "rater")
        values = {rater: row.parsed(partial(spellings.rating, rater=rater), "value")}
    elif named := [rater for rater in RATER_NAMES if row.file_has(rater) and only in ("", rater)]:
        values = {rater: row.optional(partial(spellings.rating, rater=rater), rater) for rater in named}
    elif only:
        values = {only: row.parsed(partial(spellings.rating, rater=only), "value")}
    else:
        raise ValueError("no column names the rater; say whose these are with --rater allsides or --rater adfontes")
    retrieved = row.optional(row.time, "retrieved")
    shared = {
        "outlet": row.parsed(outlets.identify, "outlet"),
        "retrieved": retrieved.date() if retrieved else None,
        "source": row.text("source") or None,
        "verified": row.optional(spellings.yes_or_no, "verified") or False,
    }
    return [
        Reference.model_validate(shared | {"rater": rater, "value": value})
        for rater, value in values.items()
        if value is not None and only in ("", rater)
    ]
