"""What sets a release apart from the standard series, whose dates, method and panel nobody chose for the occasion."""

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.configuration.reserve import is_standard
from tiltmeter_dagster.core.configuration.yaml_files import read_shipped
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.calendar import is_on_cadence


def custom_reasons(window: Window, method: Method, panel: Panel) -> list[str]:
    standard = read_shipped("method.yaml", Method)
    changed = [name for name, value in method if value != getattr(standard, name)]
    reasons = {
        "The window is not on the declared cadence.": not is_on_cadence(window, method),
        f"The method differs from the shipped one in {', '.join(changed)}.": changed,
        "The panel differs from the shipped one.": not is_standard(panel),
        "An outlet was swapped after the window had ended.": any(swap.day > str(window.end) for swap in panel.swaps),
    }
    return [reason for reason, applies in reasons.items() if applies]
