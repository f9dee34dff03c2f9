"""The docs keep their shape, and cover the command line and the settings."""

import re
from pathlib import Path

import pytest
import typer

from tiltmeter_dagster import __version__
from tiltmeter_dagster.cli.main import app
from tiltmeter_dagster.core.configuration.settings import Settings

ROOT = Path(__file__).parent.parent
METHODOLOGY = (ROOT / "METHODOLOGY.md").read_text()
REFERENCE = (ROOT / "docs" / "reference.md").read_text()
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def test_the_methodology_is_eleven_decisions_of_four_fields():
    *blocks, sources = re.split(r"^## ", METHODOLOGY, flags=re.M)[1:]
    assert sources.startswith("Sources")
    assert [block.split(".")[0] for block in blocks] == [f"D{number}" for number in range(1, 12)]
    for block in blocks:
        fields = re.findall(r"^\*\*([\w ]+)\.\*\* \S", block, flags=re.M)
        assert fields == ["Decision", "Rationale", "Alternatives considered", "Failure modes"]


def test_what_is_labelled_tunable_is_swept(empty):
    labelled = set(re.findall(r"\*\*Tunable\*\*:\s+`(\w+)`", METHODOLOGY))
    assert labelled | {"embedding_model"} == set(empty.method.sweep)


def test_this_version_and_every_decision_are_in_the_changelog():
    changelog = (ROOT / "CHANGELOG.md").read_text()
    assert f"## {__version__}" in changelog
    assert {path.name for path in (ROOT / "docs" / "decisions").iterdir()} == set(
        re.findall(r"\d{4}-[\w-]+\.md", changelog)
    )


def words_of(command, name=""):
    yield name
    for parameter in command.params:
        yield from (flag for flag in parameter.opts + parameter.secondary_opts if flag.startswith("--"))
    for subname, subcommand in getattr(command, "commands", {}).items():
        yield from words_of(subcommand, f"{name} {subname}" if name else f"`{subname}")


def test_every_command_flag_and_setting_is_in_the_reference():
    assert [
        word for word in [*words_of(typer.main.get_command(app)), *Settings.model_fields] if word not in REFERENCE
    ] == []


def test_the_readme_leads_to_every_page_and_first_to_the_four_ways_in():
    linked = re.findall(r"\]\(docs/([\w-]+)\.md\)", (ROOT / "README.md").read_text().split("## Documentation")[1])
    assert linked[:4] == ["reading", "researching", "operating", "auditing"]
    assert set(linked) == {page.stem for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
