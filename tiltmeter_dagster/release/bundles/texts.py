"""What a bundle says to people: its table, its citation and its methods paragraph."""

import re
from importlib.resources import files

import yaml
from jinja2 import StrictUndefined, Template

from tiltmeter_dagster.analyses.studies.study import Study
from tiltmeter_dagster.core import documents, spreadsheet
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.release.bundles.making import RESULTS, Bundle, WindowResults

DERIVED = ("README.md", "CITATION.cff", "scores.csv")
_COLUMNS = ("outlet", "name", "score", "ci_low", "ci_high", "articles", "political_articles", "reason", "notice")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|#]")


def derived_files(bundle: Bundle, results: Study | WindowResults) -> dict[str, bytes]:
    digest = sha256(documents.readable(results))
    if isinstance(results, Study):
        days = f", {results.first_day} to {results.last_day}" * bool(results.first_day)
        title, table = f"Lean of wording by {' and '.join(results.by)}{days}", results.as_csv()
    else:
        title = f"Lean of news outlets, {results.ratings.window.start} to {results.ratings.window.end}"
        title += ": fictional outlets" * results.ratings.fictional
        rows = (vars(each) | {"notice": results.notice} for each in results.ratings.outlets)
        table = spreadsheet.csv_bytes(_COLUMNS, rows)
    citation = {
        "cff-version": "1.2.0",
        "message": "Cite these scores with their dates and intervals, and as not validated.",
        "type": "dataset",
        "title": f"{title} (study bundle, not validated)",
        "authors": [{"name": "tiltmeter"}],
        "version": digest[:8],
        "date-released": bundle.made_on,
        "abstract": f"{bundle.notice} Made with tiltmeter {bundle.software.pipeline_version}.",
        "identifiers": [{"type": "other", "value": digest, "description": f"SHA-256 of {RESULTS}"}],
    }
    values = {"bundle": bundle, "results": results, "title": title, "digest": digest, "plain": _plain}
    source = (files(__package__) / "readme_template.md").read_text(encoding="utf-8")
    readme = Template(source, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True).render(values)
    cff = yaml.safe_dump(citation, sort_keys=False, width=1000)
    return dict(zip(DERIVED, (readme.encode(), cff.encode(), table), strict=True))


def _plain(text: str) -> str:
    """Outside text stays text in Markdown."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
