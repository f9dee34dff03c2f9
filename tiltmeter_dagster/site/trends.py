"""Each outlet's scores over time. No line is drawn across a window without a score, or a change of method."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise

from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.presentation import by_name
from tiltmeter_dagster.pipeline.ratings import OutletRating, Ratings
from tiltmeter_dagster.site.charts import Axis
from tiltmeter_dagster.site.published import PublishedRelease


@dataclass(frozen=True)
class Point:
    release: PublishedRelease
    rating: OutletRating

    @property
    def day(self) -> int:
        return self.release.window.end.toordinal()


@dataclass(frozen=True)
class Change:
    before: Window
    after: Window
    what: str

    @property
    def day(self) -> float:
        return (self.before.end.toordinal() + self.after.end.toordinal()) / 2


@dataclass(frozen=True)
class Trends:
    releases: Sequence[PublishedRelease]  # the newest revision of each window, the oldest window first
    withheld: Sequence[Window]

    @cached_property
    def points(self) -> dict[str, list[Point]]:
        """By outlet, also for windows in which it was not measured."""
        points: dict[str, list[Point]] = {}
        for release in self.releases:
            for rating in release.ratings.outlets:
                points.setdefault(rating.outlet, []).append(Point(release, rating))
        return dict(sorted(points.items(), key=lambda item: by_name(item[1][-1].rating)))

    @cached_property
    def changes(self) -> list[Change]:
        pairs = pairwise(release.ratings for release in self.releases)
        return [Change(old.window, new.window, what) for old, new in pairs if (what := _what_changed(old, new))]

    @cached_property
    def last_days(self) -> list[date]:
        return sorted(window.end for window in (*(release.window for release in self.releases), *self.withheld))

    @cached_property
    def labelled_days(self) -> list[date]:
        first, last = self.last_days[0], self.last_days[-1]
        return sorted({first, first + (last - first) / 2, last})

    @cached_property
    def time_axis(self) -> Axis:
        return Axis(self.last_days[0].toordinal(), self.last_days[-1].toordinal())

    @cached_property
    def score_axis(self) -> Axis:
        return Axis.for_scores(point.rating for points in self.points.values() for point in points)

    def runs(self, outlet: str) -> list[list[Point]]:
        """The stretches over which its scores can be joined by a line."""
        runs: list[list[Point]] = []
        for point in self.points[outlet]:
            if point.rating.score is None:
                continue
            if runs and self._follows(runs[-1][-1].release, point.release):
                runs[-1].append(point)
            else:
                runs.append([point])
        return runs

    def _follows(self, earlier: PublishedRelease, later: PublishedRelease) -> bool:
        return (earlier.name, later.name) in self._unbroken

    @cached_property
    def _unbroken(self) -> set[tuple[str, str]]:
        return {
            (old.name, new.name)
            for old, new in pairwise(self.releases)
            if new.window.start <= old.window.end + timedelta(days=1)
            and not _what_changed(old.ratings, new.ratings)
            and not any(old.window.end < window.end < new.window.end for window in self.withheld)
        }


def _what_changed(old: Ratings, new: Ratings) -> str:
    before, after = old.pipeline_version, new.pipeline_version
    changes = {
        f"tiltmeter went from version {before} to {after}": old.version_of_method != new.version_of_method,
        "the method's settings changed": old.method_hash != new.method_hash,
        "the panel of outlets or their feeds changed": old.panel_hash != new.panel_hash,
    }
    return "; ".join(what for what, changed in changes.items() if changed)
