"""Publishes a home's passing window again and again, and kills all but three tries part of the way through."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import get_type_hints

from fiction import NOW, PASSING

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.formats.attempts import Attempt
from tiltmeter_dagster.formats.seal import check_hashes, check_signature
from tiltmeter_dagster.release.publish import Results, publish

home = Home(Path(sys.argv[1]))
release = home.release(PASSING)
kinds = get_type_hints(Results)
results = Results(
    **{name: documents.read(kind, home.root / "first try" / f"{name}.json") for name, kind in kinds.items()}
)
seen, kill_at, watching = [], None, False


def state():
    if not release.exists():
        return "none"
    try:
        check_hashes(release)
        check_signature(release, None)
    except TiltmeterError:
        return "part"
    return "whole"


def before_a_file_operation(event, arguments):
    global watching
    if watching and event.startswith(("open", "os.", "shutil.")) and str(home.root) in str(arguments):
        watching = False
        seen.append(state())
        if kill_at == (seen[-1], seen.count(seen[-1])):
            os.kill(os.getpid(), signal.SIGKILL)
        watching = True


def run():
    global watching
    seen.clear()
    watching = True
    publish(Attempt(home, PASSING, NOW), results)
    watching = False


sys.addaudithook(before_a_file_operation)
run()  # the first try also reads what later ones have cached, so the second is counted
shutil.rmtree(release)
run()
moments, renamed, killed = len(seen), seen.index("whole"), []
report = {"moments": moments, "seen": sorted(set(seen)), "killed": killed}
# The hook reads kill_at. One try may take fewer operations than another, so the last kill is counted from the rename.
for kill_at in (("none", renamed // 8), ("none", renamed // 2), ("none", renamed - 5), ("whole", 1)):  # noqa: B007
    shutil.rmtree(release, ignore_errors=True)
    if not (child := os.fork()):
        run()
        os._exit(0)
    killed.append((os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), state()))
shutil.rmtree(release, ignore_errors=True)
kill_at = None
run()
print(json.dumps(report))
