"""What travels between a coordinator and its workers, through a folder. It needs no service, and not the extra."""

import gzip
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from fiction import PASSING, WITHHELD

from tiltmeter_dagster.cli import backfill
from tiltmeter_dagster.core.errors import TiltmeterError, UsageError
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.orchestration.cluster.addresses import BROKER, DATABASE, STORE, Addresses
from tiltmeter_dagster.orchestration.cluster.orders import Order, Receipt, Setup, Texts, Vectors
from tiltmeter_dagster.orchestration.cluster.sending import Sender, take_results, take_vectors
from tiltmeter_dagster.orchestration.cluster.store import Store, Unusable
from tiltmeter_dagster.orchestration.cluster.worker import carry_out
from tiltmeter_dagster.pipeline.evaluation import evaluate
from tiltmeter_dagster.pipeline.texts import texts_of
from tiltmeter_dagster.store.cache import cache_of

ADDRESSES = {BROKER: "redis://:se%63ret@127.0.0.1/0", DATABASE: "postgresql://u:other@127.0.0.1/d", STORE: "/shared"}


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path / "store"))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(gzip.compress(b'{"payloads":["forged"]}', mtime=0), "does not match its hash"), (b"junk", "is damaged")],
    ids=["forged", "junk"],
)
def test_a_changed_document_is_refused_until_it_is_put_again(store, tmp_path, content, complaint):
    key = store.put(Texts(["a text"]))
    (path,) = (tmp_path / "store").rglob("*.gz")
    path.write_bytes(content)
    with pytest.raises(Unusable, match=complaint):
        store.get(Texts, key)
    assert store.get(Texts, store.put(Texts(["a text"]))) == Texts(["a text"])


def test_a_name_must_be_the_hash_of_a_document_of_the_right_kind(store):
    for key, complaint in {"../x": "not named by a hash", "0" * 64: "missing", store.put(Texts([])): "kind"}.items():
        with pytest.raises(Unusable, match=complaint):
            store.get(Order, key)


def test_a_worker_with_other_software_refuses(store, scored_once, tmp_path):
    order = store.get(Order, Sender(scored_once, store).order_to_score(PASSING))
    setup = store.get(Setup, order.setup)
    software = replace(setup.software, code_sha256="0", libraries=setup.software.libraries | {"numpy": "0.1"})
    other = store.put(replace(order, setup=store.put(replace(setup, software=software))))
    with pytest.raises(TiltmeterError, match="differs from the coordinator in code_sha256, numpy,"):
        carry_out(store, tmp_path / "scratch", other, [])


def test_secret_settings_stay_at_home(store, empty, tmp_path):
    empty.settings_file.write_text("version: 1\nwebhook_url: https://hooks.example/secret-token\n")
    Sender(Home(empty.root), store).order_to_embed(PASSING)
    sent = b"".join(gzip.decompress(path.read_bytes()) for path in (tmp_path / "store").rglob("*.gz"))
    assert b"window_days" in sent and b"secret-token" not in sent


def vectors_of(home, store):
    return store.put(Vectors({key: row.hex() for key, row in texts_of(home).vectors.rows().items()}))


def test_a_worker_reports_a_window_that_it_cannot_measure(store, scored, tmp_path):
    scored.method_file.write_text("min_members_per_phrase: 1000")
    order = Sender(Home(scored.root), store).order_to_score(PASSING)
    receipt = take_vectors(
        scored, store, order, carry_out(store, tmp_path / "scratch", order, [vectors_of(scored, store)])
    )
    assert (receipt.not_measurable.startswith("No phrase"), receipt.results) == (True, {})


def test_results_are_taken_only_for_the_order_and_the_inputs_that_were_sent(store, scored, tmp_path):
    sender = Sender(scored, store)
    order, other = sender.order_to_score(PASSING), sender.order_to_score(WITHHELD)
    receipt = store.get(Receipt, carry_out(store, tmp_path / "scratch", order, [vectors_of(scored, store)]))
    shutil.rmtree(scored.step_cache)
    for wrong in (replace(receipt, order=other), replace(receipt, results={})):
        with pytest.raises(Unusable, match="does not answer the order"):
            take_vectors(scored, store, order, store.put(wrong))
    assert take_results(scored, store, PASSING, take_vectors(scored, store, order, store.put(receipt)))
    assert cache_of(scored).has(evaluate(scored, PASSING).key("ratings"))
    assert not take_results(scored, store, WITHHELD, receipt)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (BROKER, ""),
        (BROKER, "redis://:secret/@127.0.0.1"),
        (DATABASE, "mysql://u:secret@127.0.0.1/d"),
        (STORE, "s3://key:secret@bucket/prefix"),
        (STORE, "relative/folder"),
    ],
)
def test_a_wrong_address_is_named_but_not_repeated(monkeypatch, name, value):
    for variable, each in (ADDRESSES | {name: value}).items():
        monkeypatch.setenv(variable, each)
    with pytest.raises(UsageError, match=f"^Set {name} to [^\n]*$") as refusal:
        Addresses.from_environment()
    assert "secret" not in str(refusal.value)


def test_passwords_are_cut_from_messages():
    addresses = Addresses(*ADDRESSES.values())
    assert addresses.without_passwords("secret, se%63ret, other") == "***, ***, ***"
    assert "other" not in repr(addresses)


@pytest.mark.parametrize("arguments", [["worker"], ["backfill", "--start", "2024-03-17", "--end", "2024-03-17"]])
def test_without_the_extra_the_commands_say_what_to_install(cli, empty, monkeypatch, arguments):
    monkeypatch.setattr(backfill, "find_spec", lambda name: None)
    assert "pip install '.[cluster]'" in cli(empty, "cluster", *arguments, code=1).err


def test_the_default_install_imports_none_of_it():
    program = "import sys, tiltmeter_dagster.cli.main, tiltmeter_dagster.orchestration.runs; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "tiltmeter_dagster.definitions" in modules
    assert [
        name for name in modules if name.startswith(("tiltmeter_dagster.orchestration.cluster", "celery", "s3fs"))
    ] == []
