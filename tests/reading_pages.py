"""Helpers for tests of the pages: reading them, and making further releases without scoring anything."""

from dataclasses import replace
from urllib.parse import urlsplit

import lxml.html
from fiction import PASSING

from tiltmeter_dagster.formats.contents import document_files, read_contents
from tiltmeter_dagster.formats.seal import listed_hashes, sealed
from tiltmeter_dagster.site.chart_image import as_png
from tiltmeter_dagster.site.edition import edition_of
from tiltmeter_dagster.site.pages import derived_files
from tiltmeter_dagster.store.transparency.keys import signing_key

# Each would run, or upset the page around it, if it were not kept as text.
HOSTILE = (
    "<script>window.ran = 1</script>",
    "\"><img src=x onerror='window.ran = 1'>",
    "{{ 7 * 7 }} &amp; 'quotes' ]]> </title></style>",
    "🗳️ \u202eאמת وحقيقة",
)


def tree(page):
    return lxml.html.fromstring(page if isinstance(page, bytes) else page.read_bytes())


def text(page):
    element = page if isinstance(page, lxml.html.HtmlElement) else tree(page).body
    return " ".join(element.text_content().split())


def broken_links(folder):
    """Those that lead nowhere or out of the folder, and whatever a page would load from elsewhere."""
    broken = []
    for page in folder.rglob("*.html"):
        for element, _, link, _ in (parsed := tree(page)).iterlinks():
            parts = urlsplit(link)
            if parts.scheme == "data" or (element.tag == "a" and parts.scheme in ("http", "https", "mailto")):
                continue
            # A host shows 404.html at any depth, so its links start from the top.
            target = (page.parent / parts.path.removeprefix("/" * (page == folder / "404.html"))).resolve()
            inside = target.is_file() and target.is_relative_to(folder.resolve()) and not parts.netloc
            if not (inside if parts.path else parsed.xpath("//*[@id=$id]", id=parts.fragment)):
                broken.append((page.name, link))
    return broken


def edition_in(home):
    return edition_of(read_contents(home.release(PASSING)))


def add_release(home, window, change=lambda contents: contents, **ratings):
    """The passing window's release again, under other dates."""
    source = home.release(PASSING)
    contents = read_contents(source)
    contents = replace(
        contents,
        release=replace(contents.release, snapshot_id=window.snapshot_id),
        ratings=replace(contents.ratings, snapshot_id=window.snapshot_id, **ratings),
    )
    contents = change(contents)
    files = {name: (source / name).read_bytes() for name in listed_hashes(source) if not name.endswith(".html")}
    files |= document_files(contents) | derived_files(contents)
    folder = home.releases / contents.release.name
    for name, content in sealed(files | {"chart.png": as_png(files["chart.svg"])}, signing_key(home)).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def made_hostile(contents):
    """With markup in every headline, name, speech and setting, and a script for every other link."""
    nasty = " ".join(HOSTILE)

    def line(each):
        url = f"javascript:window.ran=1//{each.url}" if int(each.url[-1]) % 2 else f'{each.url}?"><b>'
        return each and replace(each, title=f"{each.title} {nasty}", url=url)

    def shown(found):
        stories = [replace(story, own=line(story.own)) for story in found.stories]
        phrases, subjects = (
            [replace(each, example=line(each.example)) for each in listed or ()]
            for listed in (found.phrases, found.subjects)
        )
        return replace(found, stories=stories, phrases=phrases, subjects=subjects)

    ratings, evidence, manifest, about = contents.ratings, contents.evidence, contents.manifest, contents.release
    script = "javascript:window.ran=1"
    speeches = contents.speech_examples.examples
    speeches = {key: replace(each, speaker=nasty, before=nasty, url=script) for key, each in speeches.items()}
    owners = [outlet | {"owner": nasty, "owner_source": script} for outlet in about.panel["outlets"]]
    return replace(
        contents,
        release=replace(about, panel={"outlets": owners}),
        ratings=replace(ratings, outlets=[replace(each, name=f"{each.name}\x0b{nasty}") for each in ratings.outlets]),
        manifest=replace(manifest, articles=list(map(line, manifest.articles))),
        evidence=replace(
            evidence,
            stories=[replace(story, headlines=list(map(line, story.headlines))) for story in evidence.stories],
            outlets={outlet: shown(found) for outlet, found in evidence.outlets.items()},
        ),
        speech_examples=replace(contents.speech_examples, examples=speeches),
        presentation=replace(contents.presentation, operator_name=nasty, contact=script),
    )
