"""The API's schema against real answers of every version, and the pages for docs and errors."""

import shutil
from dataclasses import replace
from importlib.resources import files
from urllib.parse import urljoin

import pytest
import yaml
from api_schema import checked_against_the_schema
from fastapi.testclient import TestClient
from fiction import PASSING
from reading_pages import HOSTILE, add_release, edition_in, text, tree

from tiltmeter_dagster.formats.about import Correction
from tiltmeter_dagster.site.host_pages import host_files
from tiltmeter_dagster.site.server.app import build_app

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
DOSSIERS = {"/claims/{id}", "/claims/{id}/{event}"}  # test_dossier_outputs.py has a release with them
OF_LATER_VERSIONS = {"/events/{id}", "/absences/{id}", *DOSSIERS}


def client_of(home):
    return TestClient(build_app(home.root), follow_redirects=False)


def test_the_answers_of_todays_release_and_its_correction_have_their_types(published):
    correction = Correction(PASSING.snapshot_id, "0" * 64, "A source was wrong.")
    add_release(
        published, PASSING, lambda each: replace(each, release=replace(each.release, revision=2, corrects=correction))
    )
    assert checked_against_the_schema(client_of(published)) == DOSSIERS


def test_so_have_those_of_earlier_versions(old_home, home_of_0_3):
    assert checked_against_the_schema(client_of(home_of_0_3)) == OF_LATER_VERSIONS
    measures = {"/measures/{id}", "/measures/{id}/{measure}"}
    assert checked_against_the_schema(client_of(old_home)) == OF_LATER_VERSIONS | measures


def test_every_field_says_what_it_means_and_no_meaning_is_left_over(empty):
    shapes = client_of(empty).get("/openapi.json").json()["components"]["schemas"]
    fields = {(kind, name): field for kind, shape in shapes.items() for name, field in shape["properties"].items()}
    assert fields["OutletRating", "score"]["anyOf"] == [{"type": "number"}, {"type": "null"}]
    assert [place for place, field in fields.items() if not field.get("description")] == [], "See fields.yaml."
    meanings = yaml.safe_load((files("tiltmeter_dagster.site.server") / "fields.yaml").read_bytes())
    assert meanings.pop("common").keys() <= {name for _, name in fields}
    assert {(kind, name) for kind, own in meanings.items() for name in own} <= fields.keys()


@pytest.mark.parametrize("has_site", [True, False])
def test_the_links_of_the_docs_and_of_an_error_hold_at_any_depth_and_behind_a_prefix(published, has_site):
    if not has_site:
        shutil.rmtree(published.site)
    client, prefix = client_of(published), "http://testserver/a/prefix"
    statuses = dict.fromkeys(("/docs", "/docs/", "/docs/index.html"), 200)
    statuses |= dict.fromkeys(("/trneds.html", "/a/b/c/", "/a%2Fb", "/outlets/gull.html", "/docs/swagger/no"), 404)
    links = set()
    for path, status in (statuses | {"/stories/latest?limit=0": 422}).items():
        reply = client.get(path, headers=BROWSER)
        assert (reply.status_code, reply.headers["Content-Type"]) == (status, "text/html; charset=utf-8"), path
        page = tree(reply.content)
        assert bool(page.xpath("//*[@id='explorer']")) == (status == 200)
        links |= {urljoin(prefix + path, link) for link in page.xpath("//@href | //@src") if link[0] != "#"}
    assert (f"{prefix}/releases.html" in links) == has_site
    for link in links - {"data:,", f"{prefix}/claims/latest"}:
        assert link.startswith(f"{prefix}/")
        assert client.get(link.removeprefix(prefix), follow_redirects=True).status_code == 200, link


def test_programs_keep_their_json(empty):
    client = client_of(empty)
    for accept in (
        "",
        "*/*",
        "application/json",
        "text/html;q=0",
        "application/json, text/html",
        "text/html; q=0.5, application/json",
    ):
        reply = client.get("/nothing", headers={"Accept": accept})
        assert (reply.status_code, reply.content) == (404, b'{"detail":"There is nothing at this address."}'), accept
        assert "Accept" in reply.headers["Vary"].split(", ")
    assert "Accept" in client.get("/nothing", headers=BROWSER).headers["Vary"].split(", ")
    assert client.get("/health", headers=BROWSER).json()["status"] == "ok"


def test_other_errors_are_pages_too_and_name_no_folder(published):
    (published.release(PASSING) / "sweep.json").write_text("{}")
    client = client_of(published)
    damaged, posted = client.get("/sweeps/latest", headers=BROWSER), client.post("/health", headers=BROWSER)
    assert (damaged.status_code, posted.status_code, posted.headers["Allow"]) == (500, 405, "GET, HEAD")
    assert "Something went wrong here A stored file could not be read" in text(damaged.content)
    assert str(published.root) not in damaged.text
    assert "Method Not Allowed" in text(posted.content)


def test_a_static_hosts_404_page_needs_no_other_file_and_links_from_the_sites_address(published_once):
    settings = edition_in(published_once).presentation
    for address in (None, f"https://gull.example/{HOSTILE[1]}"):
        page = tree(host_files(replace(settings, site_url=address))["404.html"])
        expected = {f"{address or ''}/{name}" for name in ("index.html", "releases.html", "docs/index.html")}
        assert set(page.xpath("//@href | //@src")) == expected | {"#content", "data:,"}
