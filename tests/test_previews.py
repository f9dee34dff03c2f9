"""`serve --drafts`."""

import httpx
import pytest
from fastapi.testclient import TestClient
from fiction import WITHHELD
from reading_pages import text, tree
from releasing import serving

from tiltmeter_dagster.site.server.app import build_app

DRAFT = f"/drafts/{WITHHELD.snapshot_id}/"


@pytest.fixture(scope="module")
def client(published_once):
    with serving(published_once, "--drafts") as url, httpx.Client(base_url=url, trust_env=False) as client:
        yield client


def test_drafts_are_listed_and_shown_under_their_banner_beside_the_site(client):
    assert f"{WITHHELD.snapshot_id}/" in tree(client.get("/drafts", follow_redirects=True).content).xpath("//a/@href")
    page = client.get(DRAFT.rstrip("/"), follow_redirects=True)
    assert page.url.path == DRAFT
    assert text(page.content).startswith("Skip to the content DRAFT, not a release. These scores did not pass")
    assert client.get(f"{DRAFT}style.css").headers["Content-Type"].startswith("text/css")
    assert "DRAFT" not in client.get("/").text


def test_the_paste_box_is_there_only_with_drafts(client, published_once):
    # The first answer loads the models, and may download them.
    reply = client.post("/explain", data={"text": "They back the herring recovery plan."}, timeout=300)
    assert any("herring recovery" in text(mark) for mark in tree(reply.content).iter("mark"))
    assert client.get("/explain", headers={"Host": "gull.example"}).status_code == 403
    with TestClient(build_app(published_once.root)) as public:
        assert [public.get(path).status_code for path in ("/explain", "/drafts/")] == [404, 404]


def test_no_other_site_or_machine_can_read_them(client):
    for headers in ({"Host": "gull.example"}, {"Host": "[bad"}, {"X-Forwarded-For": "127.0.0.2"}):
        assert client.get(f"{DRAFT}ratings.json", headers=headers).status_code == 403
    reply = client.get(f"{DRAFT}ratings.json", headers={"Origin": "https://gull.example"})
    assert (reply.status_code, reply.headers.get("Access-Control-Allow-Origin")) == (200, None)


def test_nothing_beside_the_drafts_can_be_reached(client):
    for path in ("%2e%2e/keys/signing.pem", "..%2fcorpus.sqlite", "%2fetc%2fhostname"):
        assert client.get(f"/drafts/{path}").status_code == 404


def test_it_refuses_to_listen_beyond_loopback(cli, empty, monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("It listened."))
    assert "only on loopback" in cli(empty, "serve", "--drafts", "--host", "0.0.0.0", code=2).err
