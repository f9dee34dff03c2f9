"""The paste box on a public server: what it reads, stores and refuses. The people and events are fictional."""

import json
import logging
import re
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi.testclient import TestClient
from fiction import PASSING
from loopback import wait_until
from reading_pages import text, tree
from releasing import serving

from tiltmeter_dagster.analyses.annotation import models
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.site.server.app import build_app
from tiltmeter_dagster.site.server.paste import forms, public_box, rates, released_scale, shared_reports
from tiltmeter_dagster.text.embedding.model_files import ModelUnavailable

ON = "public_paste_box: true\n"
PASTED = "Working islanders deserve cheap crossings. Green mandates inflate electric bills, says the zebrafish."
FORM = {"content-type": "application/x-www-form-urlencoded"}


@pytest.fixture(autouse=True)
def tries_at_loading(monkeypatch):
    """The models are missing here. The tests in a browser have them."""
    tries = []

    def refuse(*_):
        tries.append(1)
        raise ModelUnavailable("/srv/private/model.safetensors is missing.")

    monkeypatch.setattr(models, "_load", refuse)
    return tries


@pytest.fixture
def home(published):
    published.settings_file.write_text(ON)
    return published


@pytest.fixture
def client(home):
    with TestClient(build_app(home.root), follow_redirects=False) as client:
        yield client


def paste(client, pasted=PASTED, **more):
    return client.post("/explain", data={"text": pasted, **more})


def link(client, pasted=PASTED):
    return "/" + paste(client, pasted, link="yes").headers["location"]


def contents(home):
    return {path: path.is_file() and path.read_bytes() for path in home.root.rglob("*")}


def stored(home):
    return list(shared_reports.SharedReports(home).folder.glob("*"))


def test_a_paste_leaves_the_home_as_it_was_and_nothing_in_the_log(client, home, caplog):
    before = contents(home)
    with caplog.at_level(logging.DEBUG):
        page = paste(client)
    assert "cheap crossings" in {text(each) for each in tree(page.content).xpath("//li//bdi")}
    assert contents(home) == before and "zebrafish" not in caplog.text
    assert page.headers["cache-control"] == "no-store"


def test_it_says_the_same_with_nothing_but_the_releases_and_quotes_only_those(client, home, tmp_path):
    home.cards_file.write_text("cards:\n- {claim: Ferries are cheap., evidence: supports, grade: high}\n")
    examples = json.loads((home.release(PASSING) / "speech_examples.json").read_bytes())["examples"]
    pasted = f"{PASTED} There is talk of the " + ", and of the ".join(each["quote"] for each in examples.values())
    shutil.copytree(home.releases, (bare := Home(tmp_path / "bare")).releases)
    bare.settings_file.parent.mkdir()
    bare.settings_file.write_text(ON)
    before = contents(bare)
    with TestClient(build_app(bare.root)) as other:
        pages = [tree(paste(each, pasted, end="2001-01-01").content) for each in (client, other)]
        addresses = pages[1].xpath("//header//a/@href | //link[@rel='stylesheet']/@href")
        assert len(addresses) > 3 and {other.get(each).status_code for each in addresses} == {200}
    assert text(pages[0].find(".//main")) == text(pages[1].find(".//main")) and contents(bare) == before
    released = {" ".join(f"“{each['before']}{each['quote']}{each['after']}”".split()) for each in examples.values()}
    quoted = {text(each).partition(" Said by")[0] for each in pages[0].find_class("said")}
    assert quoted and quoted <= released


def test_a_damaged_release_gives_way_to_the_ready_scale(client, home, caplog):
    (home.release(PASSING) / "inputs/phrases.txt").write_text("forged\n")
    page = paste(client, "A fictional report on gun violence.")
    assert "gun violence Democrats say this more" in text(page.content) and str(home.root) not in page.text
    assert "phrases.txt does not have the hash" in caplog.text


def test_missing_models_are_tried_once_and_their_folder_is_not_named(client, tries_at_loading):
    page = paste(client)
    assert "cannot read for topic" in page.text and "/srv/private" not in page.text
    assert paste(client).text == page.text and len(tries_at_loading) == 1


def test_a_failure_shows_and_logs_neither_the_text_nor_its_message(client, monkeypatch, caplog):
    def fail(_, pasted):
        raise OSError(f"/srv/{'private'}: {pasted.content}")

    monkeypatch.setattr(released_scale.PublicExplainer, "explain", fail)
    page = paste(client)
    assert page.status_code == 500 and "/srv/private" not in page.text
    assert "OSError" in caplog.text and "zebrafish" not in caplog.text


def test_no_address_is_fetched(client, server):
    url = server.answer("/story", f"<html><body><article><p>{PASTED * 5}</p></article></body></html>")
    assert "nothing is fetched" in paste(client, url).text
    head = f'<head><link rel="canonical" href="{url}"><meta http-equiv="refresh" content="0;url={url}"></head>'
    source = f'<html>{head}<body><article><img src="{url}"><p>{PASTED * 5}</p></article></body></html>'
    assert paste(client, source).status_code == 200 and server.requested == []


def test_a_text_or_a_body_over_the_limit_is_refused(client):
    page = paste(client, "word " * 6001)
    assert page.status_code == 413 and "the limit is 30,000" in page.text
    unannounced = iter([b"text=a&more=", b"a" * forms.MOST_MEGABYTES * 10**6])
    assert client.post("/explain", content=unannounced, headers=FORM).status_code == 413


def test_a_real_server_refuses_a_length_unread_and_believes_only_its_proxy(empty, monkeypatch):
    empty.settings_file.write_text(f"{ON}pastes_per_hour: 1\n")
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "127.0.0.2")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(empty.root / "no-models"))  # which it would take long to load
    with serving(empty) as url:
        with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30) as connection:
            headers = f"Host: a\r\nContent-Type: {FORM['content-type']}\r\nContent-Length: 5000001"
            connection.sendall(f"POST /explain HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            assert connection.recv(12) == b"HTTP/1.1 413"

        def statuses(sender):
            with httpx.Client(transport=httpx.HTTPTransport(local_address=sender), timeout=60) as client:
                claims = ({**FORM, "X-Forwarded-For": f"127.0.1.{number}"} for number in (1, 2, 1))
                return [client.post(f"{url}/explain", content=b"text=", headers=each).status_code for each in claims]

        assert statuses("127.0.0.1") == [422, 429, 429]
        assert statuses("127.0.0.2") == [422, 422, 429]


def test_the_rate_is_limited_for_each_client_and_in_all(home, monkeypatch):
    home.settings_file.write_text(f"{ON}pastes_per_hour: 2\n")
    monkeypatch.setattr(rates, "IN_ALL_A_MINUTE", 4)
    app = build_app(home.root)
    senders = ["::1", "::2", "::3", "::1", "127.0.0.1", "::ffff:127.0.0.1", "127.0.0.1", "127.0.0.2"]
    pages = [paste(TestClient(app, client=(sender, 1)), " ") for sender in senders]
    assert [page.status_code for page in pages] == [422, 422, 429, 429, 422, 422, 429, 429]
    assert "2 texts an hour. Try again in" in pages[2].text and 60 < int(pages[2].headers["retry-after"]) <= 3600
    assert rates.BUSY in pages[-1].text and 0 < int(pages[-1].headers["retry-after"]) <= 60


def test_few_are_taken_at_a_time_and_the_site_answers_meanwhile(client, monkeypatch):
    go_on = Event()
    monkeypatch.setattr(public_box.PublicBox, "_report", lambda *_: go_on.wait(30))
    with ThreadPoolExecutor(public_box.MOST_IN_HAND + 1) as readers:
        sent = [readers.submit(paste, client) for _ in range(public_box.MOST_IN_HAND + 1)]
        (refused,) = wait_until(lambda: [each.result() for each in sent if each.done()], 60, 0.01)
        assert refused.status_code == 429 and refused.headers["retry-after"] and client.get("/").status_code == 200
        go_on.set()
    assert sum(each.result().status_code == 200 for each in sent) == public_box.MOST_IN_HAND
    assert paste(client).status_code == 200


def test_a_link_shows_the_text_as_a_visitors_until_the_box_is_off(client, home):
    path = link(client, f"{PASTED} <script>alert(1)</script> <a href=//gull.example>")
    assert re.fullmatch(r"/explain/\d+-[0-9a-f]{32}", path) and path != link(client)
    page = client.get(path)
    assert "Pasted by a visitor" in page.text and "noindex" in page.headers["x-robots-tag"]
    assert "<script>alert(1)" in text(page.content) and not re.search("<script|<a href=//", page.text)
    later = re.sub(r"\d+", lambda expiry: str(int(expiry[0]) + 1), path, count=1)
    assert [client.get(each).status_code for each in (later, path[:-1], "/explain/%00")] == [404] * 3
    for settings in ("public_paste_box: false\n", f"{ON}no_such_setting: 1\n"):
        home.settings_file.write_text(settings)
        assert [each.status_code for each in (client.get(path), client.get("/explain"), paste(client))] == [404] * 3


def test_a_link_expires_and_its_file_is_deleted_also_when_the_box_is_off(home, monkeypatch):
    client, now = TestClient(build_app(home.root), follow_redirects=False), time.time()
    first = link(client)
    home.settings_file.write_text(f"{ON}paste_link_days: 8\n")
    second = link(client)
    monkeypatch.setattr(time, "time", lambda: now + 7.5 * 86_400)
    assert "has expired" in client.get(first).text and client.get(second).status_code == 200
    home.settings_file.write_text("")
    monkeypatch.setattr(public_box, "SWEEP_SECONDS", 0.01)
    with client:
        assert wait_until(lambda: [each.stem for each in stored(home)] == [second.rpartition("/")[2]], 20, 0.01)
        now += 86_400
        assert wait_until(lambda: not stored(home), 20, 0.01)


def test_a_stored_report_of_another_version_is_not_shown(client, home):
    path = link(client)
    (file,) = stored(home)
    report = json.loads(file.read_bytes())
    assert report["format_version"] == 1
    file.write_text(json.dumps(report | {"format_version": 2}))
    assert client.get(path).status_code == 404


def test_links_are_capped_in_all_and_for_each_client_and_can_be_switched_off(client, home, monkeypatch):
    path = link(client)
    monkeypatch.setattr(shared_reports, "MOST_BYTES", stored(home)[0].stat().st_size + 1)
    monkeypatch.setattr(rates, "LINKS_A_DAY", 1)
    assert [paste(client, link="yes").status_code for _ in range(2)] == [507, 429]
    home.settings_file.write_text(f"{ON}paste_link_days: 0\n")
    assert "Make a link" not in paste(client).text and paste(client, link="yes").status_code == 403
    assert len(stored(home)) == 1 and client.get(path).status_code == 200
