"""`verify`, on releases that were edited: by a stranger, and by whoever holds the key."""

import copy
import json
import shutil
from dataclasses import asdict

import numpy as np
import pytest
from fiction import NOW, PASSING, WITHHELD, article_rows, store
from releasing import OLD_RELEASE, editing, files_in, forge_array, forge_documents, sign_again
from test_publish import tamper

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.release.verification.differences import LAST_DECIMAL, must_agree
from tiltmeter_dagster.store.corpus import custody
from tiltmeter_dagster.store.corpus.store import open_corpus
from tiltmeter_dagster.store.transparency.signing import sign_corpus


def test_a_copy_verifies_without_a_home(verify, release):
    assert f"Verified in part: {PASSING.snapshot_id}." in verify(release, "--key", release / "key.pub")
    assert "NOT pinned" in verify(release)


def test_one_changed_byte_in_any_file_fails_and_is_named(verify, release):
    for name, content in files_in(release).items():
        middle = len(content) // 2
        (release / name).write_bytes(content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :])
        printed = verify(release, code=1)
        assert name in printed or name == "SHA256SUMS"
        (release / name).unlink()
        assert name in verify(release, code=1)
        (release / name).write_bytes(content)
    (release / "extra.html").write_text("Planted")
    assert "extra.html was added" in verify(release, code=1)


def test_no_other_spelling_of_the_signature_passes(verify, release):
    note = (release / "SHA256SUMS.sig").read_text()
    spare_bit = note[:-3] + chr(ord(note[-3]) + 1) + note[-2:]
    for other in (spare_bit, note + "more\n", note + "more", (release / "custody.checkpoint").read_text()):
        (release / "SHA256SUMS.sig").write_text(other)
        assert "SHA256SUMS" in verify(release, code=1)


def test_new_hashes_need_a_new_signature_and_a_new_key_fails_the_pin(verify, release, empty):
    before, pinned = sha256((release / "sweep.json").read_bytes()), (release / "key.pub").read_text()
    (release / "sweep.json").write_text("{}")
    (release / "SHA256SUMS").write_text((release / "SHA256SUMS").read_text().replace(before, sha256(b"{}")))
    assert "SHA256SUMS was changed" in verify(release, code=1)
    sign_again(release, empty)
    assert "not by tiltmeter/" in verify(release, "--key", pinned, code=1)
    assert "key.pub is not the key" in verify(release, code=1)


def test_a_link_is_never_followed(verify, release, tmp_path):
    (release / "sweep.json").rename(tmp_path / "outside")
    (release / "sweep.json").symlink_to(tmp_path / "outside")
    assert "sweep.json is not a plain file" in verify(release, code=1)


def flip_the_raters(validation):
    for value in validation["raters"][0]["values"]:
        value["value"] *= -1


FORGERIES = {
    "at outlets.0.ci_low: published -0.9999": ("ratings", lambda it: it["outlets"][0].update(ci_low=-0.9999)),
    "does not have the corpus_hash": ("manifest", lambda it: it["articles"][0].update(title="Other")),
    "a headline that manifest.json lacks": (
        "evidence",
        lambda it: it["stories"][0]["headlines"][0].update(title="Other"),
    ),
    "at raters.0.rho: published 0.9999": ("validation", lambda it: it["raters"][0].update(rho=0.9999)),
    "the gate does not pass": ("validation", flip_the_raters),
    "the method is not": ("release", lambda it: it["method"].update(seed=7)),
    "the panel is not": ("release", lambda it: it["panel"]["outlets"].pop()),
    "no such setting": ("release", lambda it: it["method"].update(bonus=7)),
    "all that makes it custom": ("release", lambda it: it.update(custom=[])),
    "at outlets.fictional-archipelago-wire": ("evidence", lambda it: it["outlets"].clear()),
    "at checks.split_half.value": ("ratings", lambda it: it["checks"]["split_half"].update(value=1.0)),
    "at congress_hash": ("speeches", lambda it: it["speeches"].reverse()),
    "do not fit together": ("speeches", lambda it: it["speakers"].pop()),
    "name different windows": ("release", lambda it: it.update(snapshot_id="elsewhen")),
    "stories.json differs": ("stories", lambda it: it["stories"].pop()),
    "sweep.json is damaged at snapshot_id": ("sweep", lambda it: it.pop("snapshot_id")),
}


@pytest.mark.parametrize("message", FORGERIES)
def test_a_signed_forgery_is_caught_by_recomputation(verify, release, published_once, message):
    name, forge = FORGERIES[message]
    with editing(release / f"{name}.json") as document:
        forge(document)
    sign_again(release, published_once)
    assert message in verify(release.rename(release.with_name("download")), code=1)


def test_a_score_may_differ_in_its_last_decimal_and_no_more(release):
    published = json.loads((release / "ratings.json").read_text())
    other = copy.deepcopy(published)
    other["outlets"][0]["score"] += 0.0001
    must_agree("ratings.json", published, other, LAST_DECIMAL)
    other["outlets"][0]["score"] += 0.0001
    with pytest.raises(TiltmeterError, match=r"at outlets\.0\.score"):
        must_agree("ratings.json", published, other, LAST_DECIMAL)


@pytest.mark.parametrize(
    ("name", "key", "forge", "message"),
    [
        ("vectors", "meanings", lambda it: it[::-1], "ratings.json differs"),
        ("article_phrases", "depth", lambda it: it * 0, "ratings.json differs"),
        ("member_phrases", "users", lambda it: it + 100, "do not fit together"),
        ("vectors", "words", lambda it: it[1:], "the manifest has"),
    ],
)
def test_signed_inputs_must_give_the_published_scores(verify, release, published_once, name, key, forge, message):
    forge_array(release / "inputs" / f"{name}.npz", key, forge)
    sign_again(release, published_once)
    assert message in verify(release, code=1)


def test_a_signed_table_must_follow_from_the_inputs(verify, release, published_once):
    table = release / "tables" / "coverage.csv"
    table.write_bytes(table.read_bytes().replace(b",1.0,", b",0.0,", 1))
    sign_again(release, published_once)
    assert "tables/coverage.csv differs" in verify(release, code=1)


def test_forgeries_that_move_no_score_are_caught_from_the_text(verify, release, published_once):
    with_corpus, evidence = (release, "--corpus", published_once.corpus_file), release / "evidence.json"
    before = evidence.read_bytes()
    with editing(evidence) as document:
        document["outlets"]["fictional-iron-gull"]["phrases"][0]["quote"] = "never said"
    sign_again(release, published_once)
    assert "quote: published 'never said'" in verify(*with_corpus, code=1)
    evidence.write_bytes(before)
    forge_array(release / "inputs" / "vectors.npz", "meanings", np.negative)
    forge_documents(release, published_once)
    assert "taken as published" in verify(release)
    assert "inputs/vectors.npz differs from what the corpus gives" in verify(*with_corpus, code=1)


@pytest.mark.parametrize("name", ["index.html", "ratings.csv", "CITATION.cff", "outlets/planted.html"])
def test_a_signed_page_or_table_must_follow_from_the_data(verify, release, published_once, name):
    with (release / name).open("a") as file:
        file.write("More\n")
    sign_again(release, published_once)
    assert f"NOT verified. {name} " in verify(release, code=1)


def test_a_release_is_held_to_its_name_its_key_and_the_log_of_attempts(verify, release, published_once, empty):
    renamed = shutil.copytree(release, release.with_name(WITHHELD.snapshot_id))
    assert f"holds the release {PASSING.snapshot_id}" in verify(renamed, code=1)
    log = release.with_name("attempts.jsonl")
    log.write_text(log.read_text().partition("\n")[2])
    assert "attempts.jsonl was changed" in verify(release, code=1)
    log.unlink()
    assert "Attempts: not checked" in verify(release)
    shutil.copy(sign_corpus(empty, NOW).path, release / "custody.checkpoint")
    sign_again(release, published_once)
    assert "custody.checkpoint is signed by" in verify(release, code=1)


def test_with_the_corpus_an_article_left_out_is_caught_and_a_later_one_does_no_harm(verify, release, published):
    with_corpus = (release, "--corpus", published.corpus_file)
    store(published, "articles", [article_rows()[0] | {"url": "https://late.example/1"}])
    assert "none was added or left out" in verify(*with_corpus)
    shutil.copy(sign_corpus(published, NOW).path, release / "custody.checkpoint")
    with open_corpus(published.corpus_file) as corpus:
        head = asdict(custody.head(corpus))
    forge_documents(release, published, forge=lambda about: about.update(custody=head))
    verify(release)
    assert "manifest.json differs from its recomputation" in verify(*with_corpus, code=1)
    tamper(published)
    assert "articles row 1 " in verify(*with_corpus, code=1)
    published.corpus_file.unlink()
    assert "no corpus at" in verify(*with_corpus, code=1)
    store(published, "articles", article_rows()[:1])
    assert "cut short" in verify(*with_corpus, code=1)


def test_a_release_from_a_rebuilt_corpus_fails_beside_an_earlier_one(verify, release, published_once, empty):
    earlier = release.with_name("2024-02-26_2024-03-10")
    earlier.mkdir()
    store(empty, "articles", article_rows()[:1])
    shutil.copy(sign_corpus(empty, NOW).path, earlier / "custody.checkpoint")
    assert f"{earlier.name} has ANOTHER key" in verify(release)
    shutil.copy(published_once.signing_key_file, empty.signing_key_file)
    shutil.copy(sign_corpus(empty, NOW).path, earlier / "custody.checkpoint")
    assert f"not shown to extend that of {earlier.name}" in verify(release, code=1)


def test_an_unsigned_release_of_format_1_gets_an_honest_answer(verify, old_home, release):
    old = old_home.releases / OLD_RELEASE
    printed = verify(old)
    assert ("NOT signed" in printed, "tiltmeter 0.1.0 recomputes" in printed, "Verified" in printed) == (
        True,
        True,
        False,
    )
    assert "not signed" in verify(old, "--key", release / "key.pub", code=1)
    (old / "index.html").write_text("Other")
    assert "index.html was changed" in verify(old, code=1)


def test_a_draft_or_a_withheld_window_is_no_release(verify, published_once):
    for folder in (published_once.draft(PASSING), published_once.withheld(WITHHELD), published_once.root / "nothing"):
        assert "not the folder of a release" in verify(folder, code=1)
