"""Which snapshot window a run is about."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import dagster as dg

from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.resources.other_windows import restore_partition

# A window's partition key is its last day. This run tag gives it a first day other than the usual one.
START_TAG = "tiltmeter/start"
PARTITION_TAG = "dagster/partition"


class RunWindow(dg.ConfigurableResource[Window]):
    """The window that ends on the run's partition key, and starts on its tiltmeter/start tag, if any."""

    home: dg.ResourceDependency[Home]

    def create_resource(self, context: dg.InitResourceContext) -> Window:
        tags = context.run.tags if context.run else {}
        last_day = tags.get(PARTITION_TAG) or tags.get("dagster/asset_partition_range_end")
        if not last_day or tags.get("dagster/asset_partition_range_start", last_day) != last_day:
            raise UsageError("A run scores exactly one window. Launch a backfill to score several.")
        end = date.fromisoformat(last_day)
        if START_TAG not in tags:
            return Window.ending(end, self.home.method.window_days)
        try:
            return Window(date.fromisoformat(tags[START_TAG]), end)
        except ValueError:
            raise UsageError(f"The tag {START_TAG} must be a date such as 2026-04-03.") from None

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Window]:
        window = self.create_resource(context)
        usual = Window.ending(window.end, self.home.method.window_days)
        try:
            yield window
        finally:
            if window != usual and context.instance and context.run:
                restore_partition(context.instance, context.run.run_id, window, usual)
