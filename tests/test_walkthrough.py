"""Every command of the auditor's walk-through, in a shell, in order."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.install  # it runs the demo, and starts Python for each command

WALKTHROUGH = (Path(__file__).parent.parent / "docs" / "auditing.md").read_text()


def test_the_walkthrough_runs_and_prints_what_it_says(tmp_path):
    program = f'tiltmeter() {{ {shlex.quote(sys.executable)} -m tiltmeter_dagster "$@"; }}'
    script = "\n".join([program, *re.findall(r"^```sh\n(.*?)^```", WALKTHROUGH, flags=re.M | re.S)])
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    promised = re.findall(r"  # prints: (.+)", script)
    assert len(promised) >= 8
    assert [words for words in promised if words not in done.stdout] == []
