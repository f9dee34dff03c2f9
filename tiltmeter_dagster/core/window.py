"""Windows, timestamps and Congress's calendar. Dates are UTC, and a window includes both of its ends."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Self

from tiltmeter_dagster.core.errors import UsageError

# The Congressional Record is online from this day on, so nothing earlier can be scored.
FIRST_DAY = date(1994, 1, 1)

# Set to START_END, it narrows the partitions that Dagster offers to those days.
PARTITIONS_VARIABLE = "TILTMETER_PARTITIONS"

Now = Callable[[], datetime]


@dataclass(frozen=True, order=True)
class Window:
    start: date
    end: date

    def __post_init__(self) -> None:
        if self.start > self.end:
            raise UsageError(f"The window starts on {self.start}, after its last day, {self.end}.")

    @classmethod
    def ending(cls, end: date, days: int) -> Self:
        return cls(end - timedelta(days=days - 1), end)

    @classmethod
    def from_snapshot_id(cls, snapshot_id: str) -> Self:
        start, end = snapshot_id.split("_")
        return cls(date.fromisoformat(start), date.fromisoformat(end))

    @property
    def snapshot_id(self) -> str:
        return f"{self.start}_{self.end}"

    @property
    def days(self) -> list[date]:
        return [self.start + timedelta(days=offset) for offset in range((self.end - self.start).days + 1)]

    def is_over(self, now: datetime) -> bool:
        return self.end < now.date()


def timestamp(moment: datetime) -> str:
    """The stored spelling of a time: UTC to the second, which sorts as text."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def congresses_in(period: Window) -> range:
    """Each Congress begins on 3 January of an odd year, and the one before may still sit that morning."""
    first, last = period.start - timedelta(days=3), period.end - timedelta(days=2)
    return range((first.year - 1787) // 2, (last.year - 1787) // 2 + 1)


def listing_due(year: int) -> date:
    """Until then a new year's listing may be missing: govinfo lists a year once it has a Record."""
    return date(year, 1, 31)


def roster_due(congress: int) -> date:
    """Until then a new Congress's roster may be missing: Voteview waits for the first votes."""
    return date(1787 + 2 * congress, 3, 31)
