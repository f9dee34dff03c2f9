"""Requests a second that `serve` answers to fifty readers: at rest, and while a correction is being published.

Give it a home with a release, which it copies; without one it runs the demo. Exits 1 if any request fails.
"""

import http.client
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from threading import Event

from common import command, tiltmeter

from tiltmeter_dagster.core.configuration.yaml_files import replace_yaml
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import References, read_references
from tiltmeter_dagster.store.listing import releases

READERS = 50
PATHS = ["/health", "/custody", "/outlets", "/evidence/latest/"]
PATHS += [f"/{kind}/latest" for kind in ("ratings", "manifests", "stories", "validation", "sweeps")]


def measure(address: str, label: str, meanwhile: Callable[[], object]) -> bool:
    stop = Event()

    def read(first: int) -> Counter[int]:
        statuses: Counter[int] = Counter()
        paths = islice(cycle(PATHS), first, None)
        with closing(http.client.HTTPConnection(address, timeout=60)) as connection:
            while not stop.is_set():
                connection.request("GET", next(paths))
                response = connection.getresponse()
                response.read()
                statuses[response.status] += 1
        return statuses

    began = time.perf_counter()
    with ThreadPoolExecutor(READERS) as readers:
        reading = readers.map(read, range(READERS))
        try:
            meanwhile()
        finally:
            stop.set()
        statuses = sum(reading, Counter())
    rate, errors = statuses.total() / (time.perf_counter() - began), statuses.total() - statuses[200]
    print(f"{label}: {rate:.0f} requests a second, {errors} errors in {statuses.total():,}.")
    return not errors


def publish_a_correction(home: Home) -> None:
    changed = [each.model_copy(update={"source": "A benchmark"}) for each in read_references(home).ratings]
    replace_yaml(home.references_file, References(ratings=changed))
    window = releases(home)[-1].window
    printed = tiltmeter(home.root, "publish", "--start", window.start, "--end", window.end, "--correct", "A benchmark")
    print(printed.splitlines()[-1])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "demo")
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], root)
        else:
            tiltmeter(Path(scratch), "demo")
        with subprocess.Popen(command(root, "serve", "--port", 0), stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().partition("http://")[2].split()[0]
                met = [
                    measure(address, "At rest", lambda: time.sleep(15)),
                    measure(address, "While publishing", lambda: publish_a_correction(Home(root))),
                ]
            finally:
                server.terminate()
    sys.exit(0 if all(met) else "A request failed.")
