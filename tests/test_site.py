"""The site around the releases: what it says, what it leaves out, and how it is rebuilt."""

import csv
import json
import shutil
import zipfile
from dataclasses import replace
from datetime import timedelta

import feedparser
import pytest
from fiction import PASSING, WITHHELD, dates
from reading_pages import HOSTILE, add_release, broken_links, made_hostile, text, tree
from releasing import OLD_RELEASE, editing, files_in

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.formats.about import Correction
from tiltmeter_dagster.release.drafts import read_draft
from tiltmeter_dagster.site.building import build_site, public_record

GULL, ID = "fictional-iron-gull", PASSING.snapshot_id


def weeks_later(weeks):
    return Window.ending(PASSING.end + timedelta(weeks=weeks), 14)


def stamps(folder):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*")}


def test_the_pipeline_builds_a_site_that_stands_alone(published_once):
    site = published_once.site
    assert broken_links(site) == []
    assert all("Lean is not reliability" in text(page) for page in site.rglob("*.html"))
    front = text(site / "index.html")
    for needed in ("4 to 17 March 2024", "Passed the gate", "1 window was withheld", "floor speeches", "too few"):
        assert needed in front
    assert (site / "index.html").stat().st_size + (site / "style.css").stat().st_size < 200_000
    assert "How the score adds up" in text(site / "outlet" / f"{GULL}.html")


def test_it_follows_from_the_releases_alone_and_has_the_same_bytes_each_time(published_once, tmp_path):
    bare = Home.at(tmp_path / "bare")
    shutil.copytree(published_once.releases, bare.releases, dirs_exist_ok=True)
    build_site(bare)
    assert files_in(bare.site) == files_in(published_once.site)


def test_a_releases_zip_file_verifies(cli, empty, published_once, tmp_path):
    with zipfile.ZipFile(published_once.site / "releases" / ID / f"{ID}.zip") as archive:
        archive.extractall(tmp_path / "got")
    assert files_in(tmp_path / "got" / ID) == files_in(published_once.release(PASSING))
    assert "Verified" in cli(empty, "verify", tmp_path / "got" / ID).out


def test_adding_a_release_rebuilds_no_earlier_one(published):
    before = stamps(published.site / "releases" / ID)
    add_release(published, weeks_later(3))
    build_site(published)
    assert stamps(published.site / "releases" / ID) == before
    assert "25 March to 7 April 2024" in text(published.site / "index.html")
    assert "No window has been withheld since" in text(published.site / "index.html")
    assert broken_links(published.site) == []


def test_with_no_release_it_says_why_and_what_would_change_that(cli, scored):
    assert "0 releases" in cli(scored, "site").out
    assert "No whole window" in text(scored.site / "index.html")
    cli(scored, "publish", *dates(WITHHELD), code=3)
    front = text(scored.site / "index.html")
    assert read_draft(scored, WITHHELD)[1].reasons[0] in front
    assert "1 window was withheld" in front
    assert "What would change that" in front
    assert broken_links(scored.site) == []
    assert not any(b"Iron Gull" in content for content in files_in(scored.site).values())


def test_trends_break_at_a_withheld_window_a_gap_and_a_change_of_method(published):
    for weeks in (1, 3, 4, 8):
        add_release(published, weeks_later(weeks))
    add_release(published, weeks_later(9), method_hash="another")
    build_site(published)
    runs = public_record(published).trends.runs(GULL)
    weeks = [[(point.release.window.end - PASSING.end).days // 7 for point in run] for run in runs]
    assert weeks == [[0, 1], [3, 4], [8], [9]]
    page = tree(published.site / "outlet" / f"{GULL}.html")
    (chart,) = page.find_class("trend")
    assert len(chart.xpath(".//polygon")) == 2
    assert [len(chart.find_class(kind)) for kind in ("interval", "withheld", "change")] == [2, 1, 1]
    assert "Before 6 to 19 May 2024, the method's settings changed." in text(page)

    with (published.site / "scores.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == len(json.loads((published.site / "scores.json").read_bytes())["scores"]) == 6 * 13
    assert WITHHELD.snapshot_id not in {row["snapshot_id"] for row in rows}


def test_an_outlet_that_left_the_panel_keeps_its_page_and_its_own_dates(published):
    def without_one(contents):
        kept = [rating for rating in contents.ratings.outlets if rating.score is not None]
        articles = [
            replace(each, outlet=GULL) if "puffin" in each.outlet else each for each in contents.manifest.articles
        ]
        contents = replace(contents, manifest=replace(contents.manifest, articles=articles))
        return replace(contents, ratings=replace(contents.ratings, outlets=kept), evidence=evidence_of(contents, kept))

    def evidence_of(contents, kept):
        ids = {rating.outlet for rating in kept}
        stories = contents.evidence.stories
        stories = [replace(each, headlines=[h for h in each.headlines if h.outlet in ids]) for each in stories]
        return replace(contents.evidence, stories=stories)

    add_release(published, weeks_later(3), without_one)
    build_site(published)
    (page,) = (published.site / "outlet").glob("*puffin*")
    assert "no longer on the panel. From 4 to 17 March 2024" in text(page)


def test_a_corrected_release_points_to_its_correction(published):
    def corrected(contents):
        return replace(contents, release=replace(contents.release, revision=2, corrects=Correction(ID, "", "A <slip>")))

    add_release(published, PASSING, corrected)
    build_site(published)
    for page in ("index.html", f"outlets/{GULL}.html"):
        assert "has been corrected" in text(published.site / "releases" / ID / page)
        assert "has been corrected" not in text(published.site / "releases" / f"{ID}-r2" / page)
    assert "This revision replaces" in text(published.site / "index.html")
    assert len(public_record(published).trends.points[GULL]) == 1
    assert broken_links(published.site) == []


def test_the_feed_and_the_challenge_page_take_the_operators_settings(published):
    add_release(published, weeks_later(3), made_hostile)
    settings = {"operator_name": HOSTILE[2], "operator_funding": "Dues", "contact": "desk@gull.example"}
    published.settings_file.write_text(json.dumps({"version": 1, "site_url": "https://gull.example/a/"} | settings))
    build_site(Home(published.root))
    feed = feedparser.parse((published.site / "feed.xml").read_bytes())
    assert (feed.bozo, feed.version, feed.feed.author) == (False, "atom10", HOSTILE[2])
    names = [weeks_later(3).snapshot_id, ID]
    assert [entry.link for entry in feed.entries] == [f"https://gull.example/a/releases/{n}/index.html" for n in names]
    page = tree(published.site / "challenge.html")
    assert all(value in text(page) for value in settings.values())
    assert page.xpath("//a[@href='mailto:desk@gull.example']")
    assert f'<img src="https://gull.example/a/releases/{names[0]}/chart.svg"' in text(published.site / "data.html")


def test_the_site_links_to_the_paste_box_only_while_it_is_on(published):
    pages = [published.site / "index.html", published.site / "releases" / ID / "events" / "0.html"]
    for is_on, wanted in (("true", [{"explain"}, {"../../../explain"}]), ("false", [set(), set()])):
        published.settings_file.write_text(f"version: 1\npublic_paste_box: {is_on}\n")
        build_site(Home(published.root))
        assert [set(tree(page).xpath("//a[contains(@href, 'explain')]/@href")) for page in pages] == wanted


def test_a_release_of_the_first_version_gets_a_site_on_its_own_scale(old_home):
    build_site(old_home)
    assert broken_links(old_home.site) == []
    assert "All releases" in text(old_home.site / "releases" / OLD_RELEASE / "index.html")
    for name in ("index.html", "chart.svg", f"outlet/{GULL}.html"):
        content = (old_home.site / name).read_text()
        assert ("The Iron Gull" in content, "Democrat" in content.replace("Democrats", "")) == (True, False)


def test_an_altered_release_never_reaches_the_site(cli, published):
    before = files_in(published.site)
    with editing(published.release(PASSING) / "ratings.json") as ratings:
        ratings["outlets"][0]["score"] = 0.99
    assert "ratings.json is missing or does not have the hash" in cli(published, "site", code=1).err
    assert files_in(published.site) == before


def test_the_operators_own_page_for_a_mistyped_address_is_kept(empty):
    empty.site.mkdir()
    (empty.site / "404.html").write_text("My own")
    for _ in range(2):
        build_site(empty)
        assert (empty.site / "404.html").read_text() == "My own"


def test_files_of_the_operator_are_kept_and_outdated_ones_go(published):
    (published.site / "CNAME").write_text("gull.example")
    shutil.rmtree(published.release(PASSING))
    build_site(published)
    assert not any(GULL.encode() in content for content in files_in(published.site).values())
    assert (published.site / "CNAME").exists()

    (published.site / ".built.json").unlink()
    (published.site / "index.html").write_text("My own site")
    build_site(published)
    assert (published.root / "site.previous" / "index.html").read_text() == "My own site"


@pytest.mark.parametrize("setting", ["leaning_up_to: 0.05", "blindspot_share: 0.5", "site_url: javascript:x"])
def test_a_setting_that_makes_no_sense_is_refused_by_name(cli, empty, setting):
    empty.settings_file.write_text(f"version: 1\n{setting}\n")
    error = cli(empty, "site", code=1).err
    assert "settings.yaml" in error
    assert setting.partition(":")[0] in error
