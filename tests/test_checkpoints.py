"""The key, signed checkpoints, their proofs, and their copies in git."""

import hashlib
import json
import shutil
import subprocess
from base64 import b64decode
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from fiction import NOW
from graph import definitions
from pymerkle import InmemoryTree
from test_automation import tick

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.orchestration.runs import open_instance
from tiltmeter_dagster.store.corpus.records import Article, Payload
from tiltmeter_dagster.store.corpus.store import append, copy_up_to, open_corpus
from tiltmeter_dagster.store.transparency.signing import sign_corpus


def collect(home, numbers, title="Tide", when=NOW):
    with open_corpus(home.corpus_file) as corpus:
        for number in numbers:
            text = Payload(f"{title} {number}", body="Words that stay at home")
            append(
                corpus, [Article("gull", f"https://gull.example/{number}", "2024-03-04T10:00:00Z", text, "test")], when
            )


def sign(home, day=0):
    return sign_corpus(home, NOW + timedelta(days=day)).path


@pytest.fixture
def first(empty):
    """A checkpoint of three articles."""
    collect(empty, range(3))
    return sign(empty)


@pytest.fixture
def stranger(tmp_path):
    home = Home.at(tmp_path / "stranger")
    collect(home, range(3))
    return home


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True, text=True).stdout


def test_a_checkpoint_can_be_checked_from_the_documented_format_alone(empty, first):
    name, key_id, key = first.with_name("key.pub").read_text().strip().split("+", 2)
    origin, size, root, blank, signature_line = first.read_text().splitlines()
    dash, signer, signature = signature_line.split(" ")
    assert (origin, blank, dash, signer) == (name, "", "—", name)
    assert (
        b64decode(signature)[:4].hex()
        == key_id
        == hashlib.sha256(f"{name}\n".encode() + b64decode(key)).hexdigest()[:8]
    )
    Ed25519PublicKey.from_public_bytes(b64decode(key)[1:]).verify(
        b64decode(signature)[4:], f"{origin}\n{size}\n{root}\n".encode()
    )
    tree = InmemoryTree(algorithm="sha256")
    with open_corpus(empty.corpus_file) as corpus:
        query = (
            "SELECT seq, entry_hash, fingerprint FROM custody_records JOIN custody_log USING (seq) ORDER BY position"
        )
        for row in corpus.execute(query):
            tree.append_entry(" ".join(map(str, row)).encode())
    assert (tree.get_size(), tree.get_root()) == (int(size), b64decode(root))


def test_the_key_is_made_once_and_for_its_owner_alone(cli, empty, first):
    assert empty.signing_key_file.stat().st_mode & 0o777 == 0o600
    assert sign(empty, day=1).read_text() == first.read_text()
    empty.signing_key_file.chmod(0o640)
    assert "open to other users" in cli(empty, "checkpoint", code=1).err
    empty.signing_key_file.chmod(0o600)
    empty.signing_key_file.write_text("nonsense")
    assert "signing.pem is not" in cli(empty, "checkpoint", code=1).err


def test_a_grown_corpus_passes_with_nothing_but_its_file(cli, empty, first, tmp_path):
    collect(empty, range(3, 5))
    (tmp_path / "auditor").mkdir()
    shutil.copy(empty.corpus_file, tmp_path / "auditor")
    auditor = Home(tmp_path / "auditor")
    assert "NOT pinned" in cli(auditor, "audit", "--checkpoint", first).out
    for key in (first.with_name("key.pub"), first.with_name("key.pub").read_text(), first.read_text().split()[0]):
        assert "the pinned key" in cli(auditor, "audit", "--checkpoint", first, "--key", key).out


@pytest.mark.parametrize("change", [{"title": "Ebb"}, {"when": NOW - timedelta(days=1)}])
def test_a_rebuilt_chain_passes_alone_fails_against_a_checkpoint_and_is_never_signed(cli, empty, first, change):
    empty.corpus_file.unlink()
    collect(empty, range(2))
    collect(empty, range(2, 5), **change)
    cli(empty, "audit")
    assert "the chain was rebuilt" in cli(empty, "audit", "--checkpoint", first, code=1).err
    assert "the chain was rebuilt" in cli(empty, "checkpoint", code=1).err
    assert "There is no proof" in cli(empty, "prove", "inclusion", "https://gull.example/0", code=1).err
    assert list(empty.checkpoints.rglob("*.checkpoint")) == [first]

    empty.signing_key_file.unlink()
    forged = sign(empty)
    pinned = ("--key", first.with_name("key.pub"))
    assert "not by tiltmeter/" in cli(empty, "audit", "--checkpoint", forged, *pinned, code=1).err


def test_a_chain_cut_short_passes_alone_and_fails_against_a_checkpoint(cli, empty, first, tmp_path):
    shorter = Home.at(tmp_path / "shorter")
    with open_corpus(empty.corpus_file) as corpus:
        copy_up_to(corpus, 2, shorter.corpus_file)
    cli(shorter, "audit")
    (finding,) = json.loads(cli(shorter, "audit", "--checkpoint", first, "--json", code=1).out)["findings"]
    assert "cut short: it has 5 records, and the checkpoint covers 7" in finding


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda note: note.replace("\n7\n", "\n5\n"), "does not match"),
        (lambda note: note.partition("\n\n")[0], "is not a signed note"),
        (lambda note: "", "is not a signed note"),
    ],
)
def test_an_edited_checkpoint_is_refused_by_name(cli, empty, first, edit, message):
    first.write_text(edit(first.read_text()))
    printed = cli(empty, "audit", "--checkpoint", first, code=1).err
    assert (first.name in printed, message in printed) == (True, True)


def test_a_checkpoint_survives_windows_and_a_witnesss_signature(cli, empty, first, tmp_path):
    saved = tmp_path / "saved.txt"
    saved.write_text(first.read_text() + "— witness.example AAAA\n", encoding="utf-16", newline="\r\n")
    cli(empty, "audit", "--checkpoint", saved)
    assert "neither a public key" in cli(empty, "audit", "--checkpoint", saved, "--key", "x" * 300, code=2).err


def test_an_inclusion_proof_needs_no_corpus_and_fails_after_any_edit(cli, empty, first, stranger, tmp_path):
    printed = cli(empty, "prove", "inclusion", "https://gull.example/1?utm_source=mail").out
    assert "stay at home" not in printed
    (file := tmp_path / "proof.json").write_text(printed)
    nobody, proof = Home(tmp_path / "nobody"), json.loads(printed)
    assert "url: https://gull.example/1\n" in cli(nobody, "check-proof", file, "--key", first.with_name("key.pub")).out
    cli(nobody, "check-proof", file, "--key", sign(stranger).with_name("key.pub"), code=1)
    edits = [{"article": proof["article"] | {name: "other"}} for name in proof["article"]]
    edits += [{"index": 0}, {"entry": 1}, {"entry_hash": "0" * 64}, {"path": proof["path"][1:]}, {"path": ["xyz"]}]
    for edit in edits:
        file.write_text(json.dumps(proof | edit))
        assert "proof.json" in cli(nobody, "check-proof", file, code=1).err

    collect(empty, [3])
    assert "after that checkpoint" in cli(empty, "prove", "inclusion", "https://gull.example/3", code=1).err
    assert "no article" in cli(empty, "prove", "inclusion", "https://gull.example/1", "--outlet", "tern", code=1).err


def test_a_consistency_proof_joins_two_checkpoints_of_one_history(cli, empty, first, stranger, tmp_path):
    collect(empty, range(3, 6))
    later = sign(empty, day=1)
    (file := tmp_path / "proof.json").write_text(printed := cli(empty, "prove", "consistency", first, later).out)
    assert "13 records begins with that of 7" in cli(stranger, "check-proof", file).out
    assert "two keys" in cli(empty, "prove", "consistency", first, sign(stranger), code=1).err

    fork = Home.at(tmp_path / "fork")
    shutil.copytree(empty.signing_key_file.parent, fork.signing_key_file.parent)
    collect(fork, range(3), title="Ebb")
    for other, message in ((fork, "does not show"), (stranger, "not by tiltmeter/")):
        file.write_text(json.dumps(json.loads(printed) | {"earlier": sign(other).read_text()}))
        assert message in cli(stranger, "check-proof", file, code=1).err


@pytest.mark.parametrize("bare", [["--bare"], []])
def test_the_schedule_commits_each_checkpoint_once(cli, empty, first, tmp_path, bare):
    git(tmp_path, "init", *bare, repository := tmp_path / "the witness")
    empty.settings_file.write_text(f"checkpoint_repository: {repository}")
    tomorrow = NOW + timedelta(days=1)
    assert tick(empty, "sign_daily_checkpoint", tomorrow) == [None]
    job = definitions(empty, tomorrow).resolve_job_def("sign_checkpoint")
    with open_instance(empty) as instance:
        for _ in range(2):
            assert job.execute_in_process(instance=instance, tags={"tiltmeter/day": "2024-04-03"}).success
    assert git(repository, "log", "--format=%s") == "Add the checkpoint of 2024-04-03\n"
    folder = f"checkpoints/{first.parent.name}"
    names = [f"{folder}/{name}" for name in ("2024-04-02_7.checkpoint", "2024-04-03_7.checkpoint", "key.pub")]
    assert git(repository, "ls-tree", "-r", "--name-only", "HEAD").split() == names
    assert git(repository, "show", f"HEAD:{names[0]}") == first.read_text()
    assert tick(empty, "sign_daily_checkpoint", tomorrow) == []
    assert tick(empty, "sign_daily_checkpoint", tomorrow + timedelta(days=1)) == [None]


def test_a_restored_backup_learns_from_the_repository_what_it_signed_since(cli, empty, first, tmp_path):
    git(tmp_path, "init", "--bare", "witness")
    empty.settings_file.write_text(f"checkpoint_repository: {(tmp_path / 'witness').as_uri()}")
    backup = Home(shutil.copytree(empty.root, tmp_path / "backup"))
    collect(empty, [3])
    cli(empty, "checkpoint")
    collect(backup, [4])
    assert "the chain was rebuilt" in cli(backup, "checkpoint", code=1).err


@pytest.mark.parametrize("repository", ["no-such-folder", "--help"])
def test_an_unreachable_repository_fails_the_run_but_the_day_is_signed(cli, empty, repository):
    empty.settings_file.write_text(f"checkpoint_repository: '{repository}'")
    printed = cli(empty, "checkpoint", code=1).err
    assert f"checkpoint_repository: `git clone` failed: fatal: repository '{repository}'" in printed
    assert len(list(empty.checkpoints.rglob("*.checkpoint"))) == 1
