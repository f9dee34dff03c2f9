"""Shared fixtures. Homes hold the fictional newsroom and a panel without feeds, so nothing real is polled."""

import os
import shutil
import sys
from dataclasses import dataclass

import pytest
from fiction import PASSING, WITHHELD, import_fiction
from hypothesis import settings
from loopback import NO_WAITING, serve
from playwright.sync_api import sync_playwright

from tiltmeter_dagster.cli.main import main
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.yaml_files import read_shipped
from tiltmeter_dagster.core.home import HOME_VARIABLE, Home
from tiltmeter_dagster.orchestration.runs import runner
from tiltmeter_dagster.release.verification import subject
from tiltmeter_dagster.text.embedding.cache import VectorCache

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _away_from_the_users_home(tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "default-home"))


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the real entry point in this process, which saves importing the libraries each time."""

    def run(home, *arguments, code=0):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["tiltmeter", "--home", str(home.root), *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        outcome = Outcome(stopped.value.code, *capsys.readouterr())
        assert outcome.code == code, outcome
        return outcome

    return run


@pytest.fixture
def empty(tmp_path):
    home = Home.at(tmp_path / "empty")
    home.panel_file.write_text("version: 1\noutlets: []\n")
    home.settings_file.write_text(NO_WAITING)
    return Home(home.root)


@pytest.fixture(scope="session")
def method():
    return read_shipped("method.yaml", Method)


@pytest.fixture(scope="session")
def scored_once(tmp_path_factory):
    home = import_fiction(tmp_path_factory.mktemp("scored"))
    with runner(home) as runs:
        runs.score(PASSING)
        runs.score(WITHHELD)
    return home


@pytest.fixture
def scored(scored_once, tmp_path):
    """A copy, in another folder, of a home with one draft that passed the gate and one that did not."""
    return Home.at(shutil.copytree(scored_once.root, tmp_path / "scored"))


@pytest.fixture
def unscored(scored_once, tmp_path):
    """The same data and vectors, with no run yet."""
    home = import_fiction(tmp_path / "unscored")
    shutil.copy(scored_once.vectors_file, home.vectors_file)
    return home


@pytest.fixture(scope="session")
def share_vectors(tmp_path_factory):
    """Gives a home the vector cache of this whole run, so that a real window is embedded once by all workers."""
    folder = tmp_path_factory.getbasetemp()
    shared = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "vectors.sqlite"
    VectorCache(shared).add({})  # creating it through a link would replace the link
    return lambda home: home.vectors_file.symlink_to(shared)


@pytest.fixture
def verify_from_shared_vectors(verify, share_vectors, monkeypatch):
    """`verify --corpus` embeds everything anew, which the walk-through and test_verify.py wait for."""
    home_at_release = subject.home_at_release

    def sharing(*arguments):
        share_vectors(home := home_at_release(*arguments))
        return home

    monkeypatch.setattr(subject, "home_at_release", sharing)
    return verify


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def server():
    with serve() as running:
        yield running
