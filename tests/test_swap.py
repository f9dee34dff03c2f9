"""Swapping an outlet for the next of the reserve. Nothing here fetches anything."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest
import yaml
from feeds import poll_for_days
from fiction import NOW, PASSING, dates

from tiltmeter_dagster.core.configuration import yaml_files
from tiltmeter_dagster.core.configuration.panel import Swap
from tiltmeter_dagster.core.configuration.reserve import is_standard, read_reserve
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.attempts import custom_reasons
from tiltmeter_dagster.orchestration.swapping import swap_outlet

PANEL_HASH_OF_0_3_0 = "b7b0ee4fad50eb96d355e8d16cac5c2221ee8d68925ec6ae28f862e4f80cdfe7"
DIFFERS, TOO_LATE = "The panel differs from the shipped one.", "An outlet was swapped after the window had ended."


def ship(monkeypatch, outlets, queues):
    """A fictional panel and reserve in place of the shipped ones."""
    files = {"outlets.yaml": {"outlets": outlets}, "reserve.yaml": {"version": 1, "queues": queues}}
    real = yaml_files.shipped
    monkeypatch.setattr(yaml_files, "shipped", lambda name: yaml.dump(files[name]) if name in files else real(name))
    return yaml.dump(files["outlets.yaml"])


@pytest.fixture
def home(empty, monkeypatch):
    def outlets(*names):
        return [{"outlet": name, "feed": f"https://{name}.example/feed"} for name in names]

    queues = [
        {"replaces": ["gull", "tern"], "outlets": outlets("auk", "skua")},
        {"replaces": ["crow"], "outlets": outlets("rook")},
    ]
    empty.panel_file.write_text(ship(monkeypatch, outlets("crow", "gull", "tern"), queues))
    return Home(empty.root)


def swapped(home, outlet, now=NOW):
    swap_outlet(home, outlet, "Its feed is gone.", now)
    return Home(home.root)


def test_the_shipped_panel_keeps_its_hash_and_each_outlet_has_one_queue_of_its_own_sign(tmp_path):
    home = Home.at(tmp_path / "new")
    assert home.panel.content_hash == PANEL_HASH_OF_0_3_0 and is_standard(home.panel)
    queues = read_reserve().queues
    assert sorted(outlet for queue in queues for outlet in queue.replaces) == home.panel.ids
    values = {entry.outlet: entry.value for entry in read_references(home).usable("allsides", peek=True)}
    for queue in queues:
        members = [*queue.replaces, *(entry.outlet for entry in queue.outlets)]
        assert len({(values[outlet] > 0) - (values[outlet] < 0) for outlet in members}) == 1


def test_newcomers_come_in_the_declared_order_until_the_queue_is_empty(cli, home):
    assert "auk replaces tern" in cli(home, "swap", "tern", "--reason", "Its terms forbid it.").out
    assert "stay standard" in cli(home, "swap", "auk", "--reason", "So do these.").out
    assert "no outlet left" in cli(home, "swap", "gull", "--reason", "Thin.", code=1).err
    assert "crow, gull, skua" in cli(home, "swap", "tern", "--reason", "Again.", code=2).err
    assert "needs a reason" in cli(home, "swap", "crow", "--reason", " ", code=2).err


def test_a_swap_is_standard_only_for_windows_that_had_not_ended(home):
    sunday = Window.ending(date(2024, 3, 31), 14)
    panel = swapped(home, "gull", datetime(2024, 4, 1, tzinfo=UTC)).panel
    assert custom_reasons(sunday, home.method, panel) == [TOO_LATE]
    assert custom_reasons(Window.ending(sunday.end + timedelta(days=7), 14), home.method, panel) == []


@pytest.mark.parametrize(
    ("leaves", "named", "joins"),
    [("gull", "skua", "skua"), ("gull", "rook", "rook"), ("gull", "skua", "auk"), ("skua", "auk", "auk")],
    ids=["out of turn", "another queue", "misreported", "added, not swapped"],
)
def test_a_swap_written_by_hand_against_the_order_is_custom(home, leaves, named, joins):
    reserve = {entry.outlet: entry for queue in read_reserve().queues for entry in queue.outlets}
    swap = Swap(day="2024-01-01", outlet=leaves, replaced_by=named, reason="Better.", grounds="None.")
    assert custom_reasons(PASSING, home.method, home.panel.after(swap, reserve[joins])) == [DIFFERS]


def test_after_the_first_window_only_an_outlet_that_could_not_be_collected_leaves(home):
    poll_for_days(home, {"crow": 3, "gull": 3, "tern": 1}, NOW, days=20)
    with pytest.raises(TiltmeterError, match="gull can be measured"):
        swapped(home, "gull")
    with pytest.raises(TiltmeterError, match="watched for 14%"):  # the collector was off, so every outlet is short
        swapped(home, "gull", NOW + timedelta(days=12))
    home = swapped(home, "tern")
    assert "2024-03-19 to 2024-04-01: too few articles: 14" in home.panel.swaps[0].grounds
    with pytest.raises(TiltmeterError, match="auk joined on 2024-04-02"):
        swapped(home, "auk")


@pytest.mark.parametrize(
    ("old", "new", "place"), [("2024-04-02", "soon", "day"), ("Its feed is gone.", "''", "reason")]
)
def test_a_swap_without_a_date_or_a_reason_is_refused(home, old, new, place):
    home.panel_file.write_text(swapped(home, "gull").panel_file.read_text().replace(old, new))
    with pytest.raises(TiltmeterError, match=rf"outlets\.yaml: swaps, entry 1, {place}"):
        _ = Home(home.root).panel


def test_a_release_shows_the_swap_and_verifies(cli, unscored, monkeypatch):
    newcomer, *others = unscored.panel.model_dump(exclude_defaults=True)["outlets"]
    queues = [{"replaces": ["ghost"], "outlets": [newcomer]}]
    unscored.panel_file.write_text(ship(monkeypatch, [{"outlet": "ghost"}, *others], queues))
    home = swapped(Home(unscored.root), "ghost", datetime(2024, 3, 1, tzinfo=UTC))
    cli(home, "publish", *dates(PASSING))
    about = json.loads((home.release(PASSING) / "release.json").read_text())
    assert about["custom"] == ["The method differs from the shipped one in sweep."]
    assert about["panel"]["swaps"][0]["replaced_by"] == newcomer["outlet"]
    for page in (home.release(PASSING) / "index.html", home.site / "index.html"):
        assert "Its feed is gone." in page.read_text()
    assert "Verified" in cli(home, "verify", home.release(PASSING)).out
