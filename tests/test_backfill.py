"""`tiltmeter backfill`, and the processes that it shares its windows among."""

import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import dagster as dg
import pytest
import sharing
from fiction import PASSING, WITHHELD
from filelock import FileLock

from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.orchestration.backfill import in_processes, stretches_of_days, windows_ending
from tiltmeter_dagster.orchestration.dead_runs import BACKFILL_TAG
from tiltmeter_dagster.orchestration.runs import open_instance

# Four fortnights, of which the first and the last have no articles.
RANGE = ("backfill", "--start", "2024-03-03", "--end", "2024-04-14", "--step", 14)


def test_a_backfill_writes_the_drafts_of_score_and_resumes(cli, unscored, scored_once):
    first = cli(unscored, *RANGE, "--workers", 2)
    assert "2 scored, 0 up to date already, 2 not measurable" in first.out
    assert "2024-04-01_2024-04-14 passed over. Too few outlets" in first.err
    for window in (PASSING, WITHHELD):
        ours, theirs = (home.draft(window) / "ratings.json" for home in (unscored, scored_once))
        assert ours.read_bytes() == theirs.read_bytes()
    assert list(unscored.releases.iterdir()) == []

    with open_instance(unscored) as instance:
        runs = instance.get_runs(dg.RunsFilter(tags={BACKFILL_TAG: "2024-03-03_2024-04-14"}))
        assert sorted(run.job_name for run in runs) == ["backfill_days"] * 3 + ["score_window"] * 3
        killed = instance.add_run(
            dg.DagsterRun("score_window", status=dg.DagsterRunStatus.STARTED, tags={BACKFILL_TAG: "earlier"})
        )
        assert "0 scored, 2 up to date already" in cli(unscored, *RANGE).out
        assert instance.get_run_by_id(killed.run_id).status == dg.DagsterRunStatus.CANCELED


@pytest.mark.parametrize(
    ("start", "end", "code", "message"),
    [
        ("2024-03-02", "2024-03-01", 2, "is after --end"),
        ("2998-12-31", "2999-01-01", 2, "and today"),
        ("1994-01-02", "1994-01-20", 2, "A window ends between"),
        ("2024-03-01", "2024-03-02", 1, "No window of this range could be measured"),
    ],
)
def test_a_range_that_cannot_work_is_refused(cli, empty, start, end, code, message):
    assert message in cli(empty, "backfill", "--start", start, "--end", end, code=code).err


def test_a_home_runs_one_backfill_at_a_time(cli, empty):
    with FileLock(empty.dagster / ".backfill.lock"):
        assert "Another backfill is running" in cli(empty, *RANGE, code=1).err


@pytest.mark.parametrize("step", [1, 5, 14, 30])
def test_each_day_of_the_windows_is_embedded_once(step):
    windows = windows_ending(date(2024, 1, 14), date(2024, 4, 1), step, 14)
    stretches = stretches_of_days(windows)
    assert [day for each in stretches for day in each.days] == sorted({day for each in windows for day in each.days})
    assert max(len(each.days) for each in stretches) == 14


def test_the_work_is_done_in_other_processes_with_one_thread_each():
    items, processes, threads = zip(*sorted(in_processes(sharing.describe, range(5), 2)), strict=True)
    assert (items, set(threads)) == ((0, 1, 2, 3, 4), {"1"})
    assert os.getpid() not in processes


@pytest.mark.parametrize(
    ("work", "kind", "message"),
    [(sharing.refuse, UsageError, "Not this one"), (sharing.die, TiltmeterError, "was killed")],
)
def test_a_workers_failure_reaches_the_parent(work, kind, message):
    with pytest.raises(kind, match=message):
        list(in_processes(work, [1], 2))


def test_workers_die_with_a_killed_parent():
    program = (
        "import sharing; from tiltmeter_dagster.orchestration.backfill import in_processes\n"
        "list(in_processes(sharing.linger, [1], 2))"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=Path(__file__).parent, stdout=subprocess.PIPE) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The worker holds the same pipe, which therefore ends only when it does.
        assert parent.communicate(timeout=30)[0] == b""
