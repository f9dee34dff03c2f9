"""How `lean` agrees with `score` on the real windows, how well its intervals cover, and where zero lies on a subject.

No rater's value is read. Exits 1 if outlets scored alone agree with the full panel at under ρ = 0.9 in any window.
"""

import gzip
import json
import sys
from collections import defaultdict
from functools import partial

import numpy as np
import pandas as pd
from common import tiltmeter
from windows import Benchmark, chosen_windows

from tiltmeter_dagster.analyses.studies.running import run_lean
from tiltmeter_dagster.analyses.studies.scales import Weighed, named_scale, scale_for
from tiltmeter_dagster.ingest.importing.articles import loose_articles_of
from tiltmeter_dagster.ingest.importing.tables import Reading

FLOOR = 0.9
SUBJECTS = ("gun OR firearm", "immigra*", "abortion", "climate", "tax", '"health care"')
SMALL_GROUP = 25

Rows = list[dict[str, object]]


def lean(benchmark: Benchmark, rows: Rows, scale: Weighed, *by: str, match: str | None = None) -> pd.DataFrame:
    reader = partial(loose_articles_of, rows, "articles", Reading())
    study = run_lean(benchmark.home, [("articles", reader)], by, match, scale).study
    return pd.DataFrame(study.groups).astype({"score": float, "ci_low": float, "ci_high": float})


def each_alone(benchmark: Benchmark, rows: Rows, scale: Weighed) -> pd.DataFrame:
    own = defaultdict(list)
    for row in rows:
        own[row["outlet"]].append(row)
    return pd.concat(lean(benchmark, each, scale) for each in own.values()).set_index("outlet")


def agreement(name: str, ours: pd.Series, theirs: pd.Series) -> dict[str, float]:
    gap = ours - theirs
    return {f"{name}: ρ": ours.corr(theirs, "spearman"), f"{name}: shift": gap.mean(), f"{name}: gap": gap.abs().mean()}


def coverage(benchmark: Benchmark, rows: Rows, scale: Weighed, whole: pd.Series) -> float:
    """Of small random groups of a large outlet, the share whose interval holds the outlet's score."""
    sizes, random = pd.Series([row["outlet"] for row in rows]).value_counts() // SMALL_GROUP, np.random.default_rng(0)
    dealt = [row | {"lot": int(random.integers(max(sizes[row["outlet"]], 1)))} for row in rows]
    groups = lean(benchmark, dealt, scale, "outlet", "lot").dropna(subset="score")
    groups = groups[groups.outlet.map(sizes) >= 5]
    return groups.outlet.map(whole).between(groups.ci_low, groups.ci_high).mean()


def subject_levels(benchmark: Benchmark, rows: Rows, scale: Weighed) -> dict[str, float]:
    """The whole panel's score on each subject: cut without a query, and with one."""
    if not any(row["body"] for row in rows):
        return {}
    pooled = [row | {"all": 1} for row in rows]
    marked = [row | {"guns": " gun " in f"{row['title']} {row['body']}".lower()} for row in rows]
    found = {"guns, as a column": lean(benchmark, marked, scale, "guns").score.iloc[-1]}
    return found | {query: lean(benchmark, pooled, scale, "all", match=query).score[0] for query in SUBJECTS}


def measure(benchmark: Benchmark) -> dict[str, float]:
    home, window = benchmark.home, benchmark.window
    ratings = json.loads(tiltmeter(home.root, "score", "--start", window.start, "--end", window.end, "--json"))
    full = pd.DataFrame(ratings["outlets"]).set_index("outlet")
    with gzip.open(benchmark.folder / "articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    own, ready = scale_for(home, window.end), named_scale("ready", home.method)
    alone, together = each_alone(benchmark, rows, own), lean(benchmark, rows, own).set_index("outlet")
    by_ready = lean(benchmark, rows, ready).set_index("outlet").score
    found = agreement("alone", alone.score, full.score) | agreement("together", together.score, full.score)
    found |= agreement("ready scale", by_ready, full.score)
    found |= agreement("ready scale, alone against together", each_alone(benchmark, rows, ready).score, by_ready)
    found["width over that of score"] = ((together.ci_high - together.ci_low) / (full.ci_high - full.ci_low)).median()
    found["coverage"] = coverage(benchmark, rows, own, together.score)
    return found | (subject_levels(benchmark, rows, own) if "feeds" not in benchmark.folder.name else {})


def main() -> None:
    table = pd.DataFrame({each.folder.name: measure(each) for each in chosen_windows(__doc__)})
    print(table.assign(mean=table.mean(axis=1)).to_string(float_format="{:.3f}".format))
    if not (table.loc["alone: ρ"] >= FLOOR).all():
        sys.exit(f"Outlets scored alone agree with the full panel at under {FLOOR} in some window.")


if __name__ == "__main__":
    main()
