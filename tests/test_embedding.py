import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from fiction import PASSING, article_rows

from tiltmeter_dagster.analyses.measures.series import series_measures
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.pipeline.artifacts import Artifacts
from tiltmeter_dagster.text.embedding import cache, encoder
from tiltmeter_dagster.text.embedding.cache import VectorCache
from tiltmeter_dagster.text.embedding.encoder import DeviceUnavailable, encode, usable_cores
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable, model_folder


def test_a_vector_does_not_depend_on_its_batch_mates(empty, tmp_path):
    model = empty.method.embedding_model
    passages = [row["summary"] for row in article_rows()[:60]] + [
        "a",
        "b",
        "one two",
        "two one",
        "long " * 900,
    ]
    together = VectorCache(tmp_path / "together.sqlite").vectors(model, passages)
    one_at_a_time = VectorCache(tmp_path / "alone.sqlite")
    assert b"".join(one_at_a_time.vectors(model, [each]).tobytes() for each in passages) == together.tobytes()


def test_vectors_are_the_librarys_own_and_are_computed_once(empty, monkeypatch):
    from sentence_transformers import SentenceTransformer

    model, passages = empty.method.embedding_model, ["The ferry sank.", "Bakers claim pie record"]
    expected = SentenceTransformer(str(model_folder(model)), device="cpu").encode(passages)
    assert VectorCache(empty.vectors_file).vectors(model, passages) == pytest.approx(expected, abs=1e-5)
    monkeypatch.delattr(cache, "encode")
    assert VectorCache(empty.vectors_file).vectors(model, passages[::-1]) == pytest.approx(expected[::-1], abs=1e-5)


def test_other_weights_than_the_pinned_ones_are_refused_even_with_a_warm_cache(empty):
    model, vectors = empty.method.embedding_model, VectorCache(empty.vectors_file)
    vectors.vectors(model, ["The ferry sank."])
    with pytest.raises(ModelUnavailable, match="pins 0000"):
        vectors.vectors(model.model_copy(update={"weights_sha256": "0" * 64}), ["The ferry sank."])


def test_the_shortcut_gives_the_librarys_vectors_to_the_bit(method, tmp_path, monkeypatch):
    from tiltmeter_dagster.text.embedding.library_model import LibraryModel

    pin = method.embedding_model
    odd = ["", " a ", "Ünïcode ÉTÉ 渡轮 🙂\x00\u200b", "[SEP] [mask] [MASK]x", "x" * 150, "long " * 900]
    passages = [row["summary"] for row in article_rows()[:20]] + odd
    monkeypatch.setattr(encoder, "_TOKENIZED_AT_ONCE", 7)
    ours = VectorCache(tmp_path / "ours.sqlite").vectors(pin, passages)
    monkeypatch.undo()
    monkeypatch.setattr(encoder, "_load", lambda pin, device: LibraryModel(model_folder(pin), device))
    assert VectorCache(tmp_path / "theirs.sqlite").vectors(pin, passages).tobytes() == ours.tobytes()


def test_the_shipped_model_starts_without_the_slow_imports():
    script = """
import sys
from tiltmeter_dagster.core.configuration.yaml_files import read_shipped
from tiltmeter_dagster.text.embedding.encoder import encode
from tiltmeter_dagster.core.configuration.method import Method
list(encode(read_shipped("method.yaml", Method).embedding_model, ["The ferry sank."]))
print("torch" in sys.modules, "transformers" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120) == "True False\n"


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("config.json", {"hidden_act": "relu"}),
        ("config.json", {"model_type": "roberta"}),
        ("1_Pooling/config.json", {"pooling_mode_cls_token": True}),
        ("sentence_bert_config.json", {"do_lower_case": True}),
        ("tokenizer_config.json", {"do_lower_case": False}),
        ("tokenizer.json", {"post_processor": None}),
    ],
)
def test_a_model_that_differs_in_any_way_is_left_to_the_library(method, tmp_path, name, change):
    from tiltmeter_dagster.text.embedding.plain_bert import load_if_plain

    folder = shutil.copytree(model_folder(method.embedding_model), tmp_path / "model", copy_function=os.symlink)
    changed = json.loads((folder / name).read_bytes()) | change
    (folder / name).unlink()
    (folder / name).write_text(json.dumps(changed))
    assert load_if_plain(folder) is None


def test_each_device_has_its_own_vectors_and_the_cpus_keys_are_unchanged(method, tmp_path, monkeypatch):
    pin, path = method.embedding_model, tmp_path / "vectors.sqlite"
    monkeypatch.setattr(cache, "encode", lambda pin, passages, device: [([0], np.array([[len(device)]]))])
    found = [VectorCache(path, device).vectors(pin, ["Ferry", "Ferry"]).tolist() for device in ("cpu", "cuda")]
    assert found == [[[3], [3]], [[4], [4]]]
    with closing(sqlite3.connect(path)) as connection:
        assert (content_hash([pin.revision, pin.weights_sha256, "Ferry"]),) in connection.execute(
            "SELECT key FROM vectors"
        ).fetchall()


@pytest.mark.parametrize("device", ["cuda:99", "xpu:99"])
def test_a_device_that_is_not_there_is_a_clear_error(method, device):
    with pytest.raises(DeviceUnavailable, match=f"embedding_device: {device}, .* set embedding_device: cpu"):
        list(encode(method.embedding_model, ["The ferry sank."], device))


def test_the_device_is_the_cpu_unless_settings_name_another_that_exists(empty):
    assert empty.settings.embedding_device == "cpu"
    empty.settings_file.write_text("embedding_device: gpu\n")
    with pytest.raises(TiltmeterError, match=r"embedding_device: .*found 'gpu'"):
        _ = Home(empty.root).settings


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs processor affinity")
def test_only_the_cores_that_the_process_may_use_are_counted():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize("devices", [("cpu", "cuda"), ("cuda", "cpu")])
def test_a_result_made_on_another_device_is_out_of_date(empty, devices):
    empty.settings_file.write_text(f"embedding_device: {devices[0]}\n")
    Artifacts(Home(empty.root), PASSING).materialise(series_measures)
    empty.settings_file.write_text(f"embedding_device: {devices[1]}\n")
    with pytest.raises(TiltmeterError, match="embedding device has changed"):
        Artifacts(Home(empty.root), PASSING)[series_measures]
