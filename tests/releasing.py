"""Fixtures and helpers for released homes. pyproject.toml loads them as a plugin."""

import json
import shutil
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from fiction import PASSING, WITHHELD

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.formats.contents import read_contents
from tiltmeter_dagster.formats.data_package import PACKAGE, descriptor
from tiltmeter_dagster.formats.seal import listed_hashes, sealed
from tiltmeter_dagster.orchestration.runs import runner
from tiltmeter_dagster.release.drafts import read_draft, write_peek
from tiltmeter_dagster.site.pages import derived_files
from tiltmeter_dagster.store.listing import releases
from tiltmeter_dagster.store.transparency.keys import signing_key

# Made by version 0.1.0 from the fictional newsroom, with one unsigned release. It must stay readable: never remake it.
OLD_HOME = Path(__file__).parent / "data" / "fictional-home-0.1.0.tar.xz"
OLD_RELEASE = "2024-03-04_2024-03-17"


@pytest.fixture(scope="session")
def published_once(scored_once, tmp_path_factory):
    home = Home.at(shutil.copytree(scored_once.root, tmp_path_factory.mktemp("published") / "home"))
    with runner(home) as runs:
        runs.run_sensor()
    write_peek(home, read_draft(home, WITHHELD)[0])
    return home


@pytest.fixture
def published(published_once, tmp_path):
    """A copy of a home whose sensor released one window and withheld another, which also has a peek."""
    return Home.at(shutil.copytree(published_once.root, tmp_path / "published"))


@pytest.fixture
def release(published_once, tmp_path):
    """That release in a copy of the releases folder, away from its home."""
    return shutil.copytree(published_once.releases, tmp_path / "elsewhere") / PASSING.snapshot_id


@pytest.fixture
def old_home(tmp_path):
    with tarfile.open(OLD_HOME) as archive:
        archive.extractall(tmp_path / "old", filter="data")
    return Home.at(tmp_path / "old")


@pytest.fixture
def home_of_0_3(tmp_path):
    """The corpus and the release that version 0.3.0 made of the fictional newsroom. Never remake them."""
    with tarfile.open(OLD_HOME.with_name("fictional-home-0.3.0.tar.xz")) as archive:
        archive.extractall(tmp_path / "0.3.0", filter="data")
    return Home(tmp_path / "0.3.0")


@pytest.fixture
def verify(cli, tmp_path):
    def run(*arguments, code=0):
        outcome = cli(Home(tmp_path / "no home"), "verify", *arguments, code=code)
        assert not (tmp_path / "no home").exists()
        return outcome.err if code else outcome.out

    return run


def released(home):
    return [each.name for each in releases(home)]


def attempts(home):
    return [json.loads(line) for line in home.attempts_file.read_text().splitlines()]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def editing(path):
    document = json.loads(path.read_bytes())
    yield document
    path.write_text(json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def forge_array(path, key, forge):
    arrays = dict(np.load(path))
    np.savez_compressed(path, **arrays | {key: forge(arrays[key])})


def sign_again(release, home):
    """What a dishonest holder of the key would do after an edit."""
    names = listed_hashes(release).keys() | files_in(release).keys() - {"SHA256SUMS", "SHA256SUMS.sig"}
    files = {name: (release / name).read_bytes() for name in names if (release / name).exists()}
    for name, content in sealed(files, signing_key(home)).items():
        (release / name).write_bytes(content)


def forge_documents(release, home, name="release", forge=lambda document: None):
    """A careful forgery: the pages, tables and data package are made to agree with it."""
    with editing(release / f"{name}.json") as document:
        forge(document)
    contents = read_contents(release)
    files = {name: each for name, each in files_in(release).items() if not name.startswith(("SHA256", PACKAGE))}
    files |= derived_files(contents)
    for path, content in sealed(files | {PACKAGE: descriptor(contents, files)}, signing_key(home)).items():
        (release / path).write_bytes(content)


@contextmanager
def serving(home, *options):
    command = [sys.executable, "-m", "tiltmeter_dagster", "--home", str(home.root), "serve", "--port", "0"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:"))
        finally:
            server.terminate()
