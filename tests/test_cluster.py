"""A coordinator and two real Celery workers, with Redis, PostgreSQL and an S3 server."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from cluster_services import LOOPBACK, PASSWORD, free_ports, kill_group, redis_server, running, services, wait_until
from fiction import import_fiction

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.orchestration.cluster.addresses import Addresses

pytestmark = pytest.mark.cluster

# The first window has no articles.
RANGE = ("backfill", "--start", "2024-03-03", "--end", "2024-03-31", "--step", "7")

# Every process of a worker runs this first. It shuts the home, as another machine would, and lists each database.
_SHUT_THE_HOME = """
import sys

def watch(event, arguments):
    if event in ("open", "sqlite3.connect", "os.listdir", "os.scandir", "os.mkdir"):
        path = str(arguments[0])
        if event == "sqlite3.connect" or path.startswith({home!r}):
            with open({log!r}, "a") as log:
                print(path, file=log)
        if path.startswith({home!r}):
            raise PermissionError(path)

sys.addaudithook(watch)
"""


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        with services(tmp_path_factory.mktemp("services")) as addresses:
            yield addresses


def command(home, *arguments):
    return [sys.executable, "-m", "tiltmeter_dagster", "--home", str(home), *map(str, arguments)]


@contextmanager
def worker(folder, home, environment):
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(_SHUT_THE_HOME.format(home=str(home.root), log=str(folder / "opened")))
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    arguments = command(folder / "no-home", "cluster", "worker", "--scratch", folder / "scratch", "--workers", 1)
    with running(arguments, folder / "log", cwd=folder, env=os.environ | environment | {"PYTHONPATH": path}) as process:
        yield process


def drafts(home):
    files = (path for path in home.drafts.rglob("*") if path.is_file())
    return {str(path.relative_to(home.drafts)): path.read_bytes() for path in files}


def test_two_workers_of_which_one_is_killed_give_the_drafts_of_one_machine(tmp_path, environment):
    alone, home = import_fiction(tmp_path / "alone"), import_fiction(tmp_path / "home")
    folders, log = [tmp_path / "doomed", tmp_path / "survivor"], tmp_path / "coordinator.log"
    coordinate = command(home.root, "cluster", *RANGE, "--workers", 1)
    with ExitStack() as stack:
        single = stack.enter_context(running(command(alone.root, *RANGE, "--workers", 1), tmp_path / "alone.log"))
        doomed, _ = (stack.enter_context(worker(folder, home, environment)) for folder in folders)
        wait_until(lambda: all(b"taking orders" in (each / "log").read_bytes() for each in folders), "the workers")
        coordinator = stack.enter_context(running(coordinate, log, env=os.environ | environment))

        def is_scoring():
            assert coordinator.poll() is None, log.read_text()
            return (folders[0] / "scratch" / "cache" / "steps").exists()  # it has begun to read the speeches

        wait_until(is_scoring, "a window to be half scored", 600)
        kill_group(doomed)
        assert coordinator.wait(600) == 0, log.read_text()
        assert single.wait(600) == 0

    expected = drafts(alone)
    assert sum(name.endswith("/ratings.json") for name in expected) == 4
    assert drafts(home) == expected
    assert "again. Its worker is gone." in log.read_text()
    assert "4 scored, 0 up to date already, 1 not measurable" in log.read_text()
    assert "scored here" not in log.read_text() and "Warning" not in log.read_text()
    for folder in folders:
        opened = (folder / "opened").read_text()
        assert "texts.sqlite" in opened
        assert "corpus.sqlite" not in opened and str(home.root) not in opened
        assert not (folder / "no-home").exists()
    written = (path for top in (home.root, *folders) for path in top.rglob("*") if path.is_file())
    assert [path for path in (log, *written) if PASSWORD.encode() in path.read_bytes()] == []

    # No worker is left, so this ends only if what they finished is used again.
    shutil.rmtree(home.drafts / "2024-03-11_2024-03-24")
    again = subprocess.run(coordinate, env=os.environ | environment, capture_output=True, text=True, timeout=300)
    assert "1 scored, 3 up to date already" in again.stdout, again.stderr
    assert drafts(home) == expected


def test_a_folder_serves_as_the_store(cli, monkeypatch, tmp_path, environment):
    alone, home = import_fiction(tmp_path / "alone"), import_fiction(tmp_path / "home")
    shared, one_window = environment | {"TILTMETER_STORE": str(tmp_path / "a store")}, "2024-03-20"
    for name, value in shared.items():
        monkeypatch.setenv(name, value)
    with worker(tmp_path / "worker", home, shared):
        done = cli(home, "cluster", "backfill", "--start", one_window, "--end", one_window)
    assert "Done by a worker (1/1): score" in done.err and "scored here" not in done.err
    cli(alone, "score", "--end", one_window)
    assert drafts(home) == drafts(alone) != {}


@pytest.mark.parametrize("variable", ["TILTMETER_BROKER", "TILTMETER_DATABASE"])
@pytest.mark.parametrize("fault", ["password", "port"])
def test_a_service_that_cannot_be_used_is_named_without_its_password(
    cli, empty, monkeypatch, environment, variable, fault
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    url = environment[variable]
    if fault == "password":
        monkeypatch.setenv(variable, url.replace(PASSWORD, f"{PASSWORD}-not"))
    else:
        monkeypatch.setenv(variable, f"{url.partition('@')[0]}@{LOOPBACK}:{free_ports(1)[0]}/0")
    message = cli(empty, "cluster", *RANGE, code=1).err
    assert f"Could not use {variable}" in message
    assert PASSWORD not in message


def test_a_worker_does_not_take_a_home_for_its_scratch_folder(empty, monkeypatch, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    empty.corpus_file.touch()
    arguments = command(empty.root, "cluster", "worker", "--scratch", empty.root)
    refused = subprocess.run(arguments, capture_output=True, text=True, timeout=60)
    assert (refused.returncode, "is a home" in refused.stderr) == (2, True)


def test_an_order_that_keeps_failing_ends_the_command_with_the_workers_reason(cli, monkeypatch, tmp_path, environment):
    home, stores = import_fiction(tmp_path / "home"), [{"TILTMETER_STORE": str(tmp_path / name)} for name in "ab"]
    for name, value in (environment | stores[0]).items():
        monkeypatch.setenv(name, value)
    with worker(tmp_path / "elsewhere", home, environment | stores[1]):
        message = cli(home, "cluster", "backfill", "--start", "2024-03-09", "--end", "2024-03-09", code=1).err
    assert "failed 3 times" in message and "is missing. Check that all use one store" in message
    assert drafts(home) == {}


def test_a_broker_that_goes_away_is_named(monkeypatch, tmp_path, environment):
    from tiltmeter_dagster.orchestration.cluster.instance import celery_of, cluster_instance

    with ExitStack() as broker:
        for name, value in (environment | broker.enter_context(redis_server(tmp_path, *free_ports(1)))).items():
            monkeypatch.setenv(name, value)
        with (
            pytest.raises(TiltmeterError, match="Could not use TILTMETER_BROKER"),
            cluster_instance(tmp_path, Addresses.from_environment()) as instance,
        ):
            broker.close()
            celery_of(instance).control.inspect().active()
