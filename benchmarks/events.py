"""Measures events, absences and blindspots on the real windows, against the model-labelled files in labels/."""

import random
import sys
from pathlib import Path

import pandas as pd
from clustering import b_cubed_f1
from windows import Benchmark, chosen_windows

from tiltmeter_dagster.core.manifest import Manifest
from tiltmeter_dagster.events.blindspots import find_blindspots
from tiltmeter_dagster.events.document import Events
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.story_facts import sides_of

LABELS = Path(__file__).parent / "labels"
LARGEST, TRIALS = 30, 200
MOST_FALSE, LEAST_PURE, MOST_ALARMS = 0.02, 0.9, 0.05


def labelled(name: str, window: str, events: Events, manifest: Manifest) -> pd.DataFrame:
    """With the event that each row's article is in now, as `found`."""
    event_of = pd.Series(events.event_of_article(), [entry.id for entry in manifest.articles], name="found")
    rows = pd.read_csv(LABELS / f"{name}.csv", dtype=str)
    return rows[rows.window == window].join(event_of, on="article", how="inner")


def grouping_figures(window: str, events: Events, manifest: Manifest) -> dict[str, float]:
    if (rows := labelled("events", window, events, manifest)).empty:
        return {}
    counts = pd.crosstab(rows.found, rows.event).loc[: LARGEST - 1]
    return {
        "belong": counts.max(axis=1).sum() / counts.to_numpy().sum(),
        "twice": counts.idxmax(axis=1).duplicated().sum(),
        "B-cubed": b_cubed_f1(rows.event.to_numpy(), rows.found.to_numpy()),
    }


def judged_absences(window: str, events: Events, manifest: Manifest) -> pd.DataFrame:
    """The judged claims that are stated now."""
    rows, stated = labelled("absences", window, events, manifest), {each[:2] for each in events.absences()}
    return rows.loc[[pair in stated for pair in zip(rows.found, rows.outlet, strict=True)]]


def false_alarms(events: Events, manifest: Manifest, sides: dict[str, str], share: float, trials: int) -> float:
    dice = random.Random(1)
    shuffled = (dict(zip(sides, dice.sample([*sides.values()], len(sides)), strict=True)) for _ in range(trials))
    return sum(bool(find_blindspots(events, manifest, each, share)) for each in shuffled) / trials


def figures(benchmark: Benchmark) -> tuple[dict[str, float], pd.DataFrame]:
    evaluation, settings, name = (
        evaluate(benchmark.home, benchmark.window),
        benchmark.home.settings,
        benchmark.folder.name,
    )
    events, manifest = evaluation[steps.news_events], evaluation[steps.snapshot_manifest]
    sides = sides_of(evaluation[steps.ratings], settings.centre_within)
    found = {
        "absences": len([*events.absences()]),
        "blindspots": len(find_blindspots(events, manifest, sides, settings.blindspot_share)),
        "shuffled": false_alarms(events, manifest, sides, settings.blindspot_share, TRIALS),
    }
    return grouping_figures(name, events, manifest) | found, judged_absences(name, events, manifest)


def main() -> None:
    found = {each.folder.name: figures(each) for each in chosen_windows(__doc__)}
    table = pd.DataFrame({name: own for name, (own, _) in found.items()}).T
    judged = pd.concat(rows for _, rows in found.values())
    false = (judged.verdict == "false").groupby(judged["sample"]).agg(["sum", "size", "mean"])
    print(f"`belong` and `twice` are of the {LARGEST} largest events. `shuffled`: trials that list any blindspot.")
    print(table.to_string(float_format="{:.3f}".format), "\n\nFalse absences, of those judged and still stated:")
    print(false.to_string(float_format="{:.3f}".format))
    alarms, pure = table.shuffled.max(), table.get("belong", pd.Series([1])).min()
    if (false["mean"] > MOST_FALSE).any() or alarms > MOST_ALARMS or pure < LEAST_PURE:
        sys.exit("A figure misses its target.")


if __name__ == "__main__":
    main()
