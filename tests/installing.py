"""Installing the committed code as a user would, away from the checkout.

Dependencies are borrowed from the running venv, which saves installing a gigabyte each time.
"""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(tmp_path, source):
    """From a wheel or from git. Returns the program."""
    requirement = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        run("git", "clone", "--quiet", CHECKOUT, "clone", cwd=tmp_path)
        run(sys.executable, "-m", "build", "--outdir", tmp_path, "clone", cwd=tmp_path)
        shutil.rmtree(tmp_path / "clone")
        (requirement,) = tmp_path.glob("*.whl")
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    run(sys.executable, "-m", "pip", "--python", venv, "install", "--no-deps", requirement, cwd=tmp_path)
    (packages,) = venv.glob("lib/*/site-packages")
    assert not any((packages / name).exists() for name in ("assets", "resources", "config"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return venv / "bin/tiltmeter"
