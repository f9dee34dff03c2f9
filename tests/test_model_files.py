"""A model's files heal from a hub on loopback, through Hugging Face's own client."""

import hashlib
import json

import pytest
from huggingface_hub import constants

from tiltmeter_dagster.core.configuration.method import EmbeddingModel
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable, model_folder

WEIGHTS = "model.safetensors"
SETTINGS = ["config", "sentence_bert_config", "tokenizer", "tokenizer_config", "1_Pooling/config"]
FILES = {f"{name}.json": json.dumps({"of": name}).encode() for name in SETTINGS} | {
    "modules.json": b'[{"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"}]',
    WEIGHTS: b"fictional weights",
}
PIN = EmbeddingModel(name="fictional/model", revision="a" * 40, weights_sha256=sha256(FILES[WEIGHTS]))


def address(name):
    return f"/{PIN.name}/resolve/{PIN.revision}/{name}"


@pytest.fixture
def folder(server, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "ENDPOINT", server.url(""))
    monkeypatch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", server.url("/{repo_id}/resolve/{revision}/{filename}")
    )
    tree = []
    for name, content in FILES.items():
        in_git = hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()
        tag = sha256(content) if name == WEIGHTS else in_git
        headers = {"ETag": f'"{tag}"', "X-Repo-Commit": PIN.revision, "Content-Length": len(content)}
        server.answer(address(name), content, headers=headers)
        tree.append({"type": "file", "path": name, "size": len(content), "oid": in_git})
    server.answer(f"/api/models/{PIN.name}/tree/{PIN.revision}?recursive=true&expand=false", json.dumps(tree))
    server.answer(f"/api/models/{PIN.name}/revision/{PIN.revision}", json.dumps({"id": PIN.name, "sha": PIN.revision}))
    found = model_folder(PIN)
    server.requested.clear()
    return found


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (WEIGHTS, None),
        (WEIGHTS, b"fictional"),
        ("1_Pooling/config.json", None),
        ("tokenizer_config.json", None),
        ("modules.json", b""),
        ("tokenizer.json", b'{"of": "tokenizes"}'),
    ],
)
def test_a_missing_or_damaged_file_is_fetched_again_and_no_other(folder, server, name, content):
    blob = (folder / name).resolve()
    blob.unlink()
    if content is not None:
        blob.write_bytes(content)
    assert model_folder(PIN) == folder
    assert {each: (folder / each).read_bytes() for each in FILES} == FILES
    assert [path for path in server.requested if "/resolve/" in path] == [address(name)]


def test_neither_a_sound_model_nor_a_wrong_pin_causes_a_download(folder, server):
    model_folder(PIN)
    with pytest.raises(ModelUnavailable, match="pins 0000"):
        model_folder(PIN.model_copy(update={"weights_sha256": "0" * 64}))
    assert server.requested == []


def test_offline_the_damaged_file_is_named(folder, monkeypatch):
    (folder / WEIGHTS).write_bytes(b"fictional")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ModelUnavailable, match=rf"{WEIGHTS} is damaged.* Connect"):
        model_folder(PIN)
