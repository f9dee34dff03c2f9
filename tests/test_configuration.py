import pytest

from tiltmeter_dagster.core.configuration.reserve import read_reserve
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references


def test_a_new_home_has_twenty_outlets_and_no_verified_value(tmp_path):
    home = Home.at(tmp_path / "new")
    ratings = read_references(home).ratings
    assert len(home.panel.outlets) == 20
    reserve = [entry.outlet for queue in read_reserve().queues for entry in queue.outlets]
    assert sorted(entry.outlet for entry in ratings) == sorted((home.panel.ids + reserve) * 2)
    assert not any(entry.verified for entry in ratings)
    assert {"story_distance", "embedding_model", "window_days"} <= home.method.sweep.keys()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_setting_left_out_takes_its_shipped_value(empty, encoding):
    empty.method_file.write_text("# café\r\nwindow_days: 7\r\n", encoding=encoding)
    assert (empty.method.window_days, empty.method.bootstrap_rounds) == (7, 1000)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("windw_days: 7", "windw_days: there is no such setting"),
        ("min_rho: 0.1", "min_rho: there is no such setting"),
        ("story_distance: 4", "story_distance: Input should be less than 1"),
        ("seed: 1\nseed: 2", "line 2: seed is set twice"),
        ("seed: 1\n  oops: [", "line 2"),
        ("sweep: {window_days: [0]}", "sweep.window_days"),
        ("version: 2", "Upgrade tiltmeter"),
    ],
)
def test_a_mistake_is_named_with_its_file(empty, content, message):
    empty.method_file.write_text(content)
    with pytest.raises(TiltmeterError, match=rf"method\.yaml.*{message}"):
        _ = empty.method
