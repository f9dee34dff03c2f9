"""`make setup` and its choice of torch's build, against package indexes on loopback that serve empty wheels."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import tomllib
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import metadata

import pytest
from installing import CHECKOUT
from packaging.specifiers import SpecifierSet

PINNED = re.search(r"^torch==(.+)", (CHECKOUT / "constraints.txt").read_text(), flags=re.M)[1]
CPU = f"{PINNED}+cpu"
# The smallest project that requires torch. It builds itself, so that no index needs to hold setuptools.
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import pathlib, shutil

def build_editable(folder, *arguments, **named):
    (wheel,) = pathlib.Path().glob("*.whl")
    shutil.copy(wheel, folder)
    return wheel.name

build_wheel = build_editable
"""

slow_and_on_linux = [pytest.mark.install, pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a choice")]


def write_wheel(folder, name, version, more=""):
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        info = f"{name}-{version}.dist-info"
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{more}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture
def indexes(tmp_path):
    write_wheel(tmp_path / "served" / "usual" / "torch", "torch", PINNED)
    for version in (CPU, "99.0.0+cpu"):
        write_wheel(tmp_path / "served" / "cpu" / "torch", "torch", version)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    ) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def setup(tmp_path, indexes):
    """Runs the real Makefile. Returns the version of torch in the venv, and what was printed."""
    project = tmp_path / "project"
    shutil.copytree(CHECKOUT / "scripts", project / "scripts")
    for name in ("Makefile", "constraints.txt"):
        shutil.copy(CHECKOUT / name, project)
    write_wheel(project, "fictional", "1", f"Requires-Dist: torch=={PINNED}\nProvides-Extra: dev\n")
    (project / "pyproject.toml").write_text(PROJECT)
    (project / "backend.py").write_text(BACKEND)
    environment = {"PATH": os.environ["PATH"], "PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": f"{indexes}/usual"}
    environment |= {"PIP_NO_CACHE_DIR": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}

    def run(cpu_index=f"{indexes}/cpu", build="", fails=False):
        command = ["make", "setup", f"PYTHON={sys.executable}", f"TORCH_CPU_INDEX={cpu_index}", f"TORCH_BUILD={build}"]
        done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        found = metadata.distributions(path=[str(each) for each in project.glob(".venv/lib/*/site-packages")])
        return {each.name: each.version for each in found}.get("torch"), done.stdout + done.stderr

    return run


class TestTheBuild:
    pytestmark = slow_and_on_linux

    def test_is_the_cpus_until_another_is_asked_for_which_then_stays(self, setup, tmp_path):
        version, printed = setup()
        assert (version, "0.2 GB to download" in printed, "2.7 GB" in printed) == (CPU, True, False)
        version, printed = setup(build="cuda")
        assert (version, "2.7 GB to download" in printed) == (PINNED, True)
        (tmp_path / "project" / "constraints.txt").touch()
        assert setup()[0] == PINNED
        assert setup(build="cpu")[0] == CPU
        assert "Use cpu or cuda" in setup(build="gpu", fails=True)[1]

    def test_is_the_usual_one_with_a_warning_where_the_cpus_index_never_answers(self, setup, indexes):
        assert setup(f"{indexes}/nothing", build="cpu", fails=True)[0] is None
        with socket.create_server(("127.0.0.1", 0)) as silent:
            version, printed = setup(f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert (version, "2.7 GB to download, with CUDA" in printed) == (PINNED, True)

    def test_comes_from_a_mirror_that_has_it(self, setup, indexes, tmp_path):
        write_wheel(tmp_path / "served" / "usual" / "torch", "torch", CPU)
        version, printed = setup(f"{indexes}/nothing")
        assert (version, "2.7 GB" in printed) == (CPU, False)


def test_no_python_is_allowed_that_dagster_refuses():
    ours = SpecifierSet(tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["requires-python"])
    allowed = list(ours.filter(f"3.{minor}" for minor in range(30)))
    assert allowed == list(SpecifierSet(metadata.metadata("dagster")["Requires-Python"]).filter(allowed)) != []
