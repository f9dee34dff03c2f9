"""Replacing an outlet from the reserve (D4). The operator chooses neither the newcomer nor a measured outlet."""

from datetime import datetime, timedelta

from tiltmeter_dagster.core.configuration.panel import Panel, Swap
from tiltmeter_dagster.core.configuration.reserve import read_reserve
from tiltmeter_dagster.core.configuration.yaml_files import replace_yaml
from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.calendar import first_whole_window
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.validation.gate import MIN_WATCHED_SHARE


def swap_outlet(home: Home, outlet: str, reason: str, now: datetime) -> Panel:
    if not reason.strip():
        raise UsageError("A swap needs a reason, which is published with every later release.")
    if outlet not in home.panel.ids:
        raise UsageError(f"{outlet} is not in {home.panel_file}, which has: {', '.join(home.panel.ids)}.")
    if not (newcomer := read_reserve().next_for(outlet, home.panel)):
        raise TiltmeterError(
            f"The reserve has no outlet left to replace {outlet}. You can edit {home.panel_file}, "
            "which marks releases as custom."
        )
    grounds = _grounds(home, outlet, now)
    swap = Swap(day=str(now.date()), outlet=outlet, replaced_by=newcomer.outlet, reason=reason.strip(), grounds=grounds)
    panel = home.panel.after(swap, newcomer)
    replace_yaml(home.panel_file, panel)
    return panel


def _grounds(home: Home, outlet: str, now: datetime) -> str:
    """Reads counts and polls, never a score or a rater's value."""
    if not first_whole_window(home, now).is_over(now):
        return "No whole window had been collected yet."
    window = Window.ending(now.date() - timedelta(days=1), home.method.window_days)
    days, manifest = f"from {window.start} to {window.end}", evaluate(home, window)[steps.listed_articles]
    if joined := [
        swap.day for swap in home.panel.swaps if swap.replaced_by == outlet and swap.day >= str(window.start)
    ]:
        raise TiltmeterError(f"{outlet} joined on {joined[0]}. It stays until it has had a whole window.")
    if (watched := manifest.completeness.watched_share or 0) < MIN_WATCHED_SHARE:
        raise TiltmeterError(
            f"Feeds were watched for {watched:.0%} of the time {days}, which cannot show that {outlet} is the "
            "trouble. Keep `tiltmeter up` running, and try again."
        )
    if not (excluded := manifest.exclusions(home.method).get(outlet)):
        raise TiltmeterError(
            f"{outlet} can be measured {days}, so it stays. Only an outlet that could not be collected is replaced."
        )
    return f"It could not be measured {days}: {excluded}."
