"""Time and memory for each stage of `score`: at 10,000 and at 100,000 real articles, and with 200 outlets."""

import shutil
import subprocess
import sys
import time
import zlib
from pathlib import Path

from common import archive_rows, command, import_rows
from windows import import_archive, import_congress

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.orchestration.runs import open_instance

MOST_GIGABYTES, MANY = 4, 200
SMALL, LARGE = ("2023-02-28", "2023-03-14"), ("2023-01-01", "2023-06-30")
_SHOWN_FROM_SECONDS = 1
_WHOLE = "All of `score`, with no vector cached"

Samples = list[tuple[float, float]]  # a time, and the gigabytes held


def _gigabytes(process: int | str) -> float:
    """With its children's."""
    try:
        lines = Path(f"/proc/{process}/status").read_text().splitlines()
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:  # it has just ended
        return 0
    own = next((int(line.split()[1]) for line in lines if line.startswith("VmRSS")), 0) * 1024 / 1e9
    return own + sum(_gigabytes(child) for child in children)


def _watched(arguments: list[str]) -> Samples:
    held = []
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as scoring:
        while scoring.poll() is None:
            held.append((time.time(), _gigabytes(scoring.pid)))
            time.sleep(0.05)
    if scoring.returncode:
        sys.exit(f"{' '.join(arguments)} exited {scoring.returncode}.")
    return held


def _span(held: Samples, start: float, end: float) -> tuple[float, float]:
    return end - start, max((size for at, size in held if start <= at <= end), default=0)


def time_and_memory(home: Home, dates: tuple[str, str]) -> dict[str, tuple[float, float]]:
    """By stage: its seconds, and the most memory held meanwhile."""
    for path in home.vectors_file.parent.glob(f"{home.vectors_file.name}*"):
        path.unlink()
    shutil.rmtree(home.step_cache, ignore_errors=True)
    held = _watched(command(home.root, "score", "--again", "--start", dates[0], "--end", dates[1]))
    with open_instance(home) as instance:
        steps = [step for run in instance.get_runs(limit=2)[::-1] for step in instance.get_run_step_stats(run.run_id)]
    spans = {f"`{step.step_key}`": _span(held, step.start_time, step.end_time) for step in steps}
    return spans | {_WHOLE: _span(held, held[0][0], held[-1][0])}


def with_many_outlets(root: Path) -> Home:
    """Real articles, dealt by their addresses among made-up outlets."""
    rows = [row for row in archive_rows() if SMALL[0] <= row["observed_at"][:10] <= SMALL[1]]
    dealt = (row | {"outlet": f"fictional-{zlib.crc32(row['url'].encode()) % MANY}"} for row in rows)
    import_rows(root, "articles", dealt, "--derive-panel")
    import_congress(root, ["2022.jsonl.gz", "2023.jsonl.gz"])
    return Home(root)


def stages(archive: Path, scratch: Path) -> bool:
    home = import_archive(archive)
    runs = {"10,000": time_and_memory(home, SMALL), "100,000": time_and_memory(home, LARGE)}
    runs[f"{MANY} outlets"] = time_and_memory(with_many_outlets(scratch), SMALL)
    print(f"| Stage | {' | '.join(runs)} |\n|---{'|---' * len(runs)}|")
    for step in runs["100,000"]:
        if max(run[step][0] for run in runs.values()) >= _SHOWN_FROM_SECONDS:
            print(f"| {step} | {' | '.join('{:.1f} s, {:.1f} GB'.format(*run[step]) for run in runs.values())} |")
    met = all(run[_WHOLE][1] < MOST_GIGABYTES for run in runs.values())
    print(f"Each in under {MOST_GIGABYTES} GB{'' if met else ': MISSED'}", flush=True)
    return met
