"""An outlet's language in what it marks as opinion, and in the rest."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

import numpy as np

from tiltmeter_dagster.analyses.measures.findings import Declaration, Finding, Table
from tiltmeter_dagster.analyses.measures.window_data import Lean, WindowData
from tiltmeter_dagster.core.urls import is_web_address

MIN_ARTICLES = 25
_Z_95 = 1.96

# What publishers call their opinion sections, in letters alone. None says anything of a side.
_SECTIONS = re.compile("opinions?|opeds?|editorials?|commentary|commentisfree|columns?|columnists?")
_BETWEEN_LEVELS = re.compile("[/|>:,]")

MEASURE = Declaration(
    name="news_and_opinion",
    title="News and opinion",
    question="Does an outlet's opinion section lean further than the rest of it?",
    definition=(
        "An outlet's language score, worked out apart for its opinion and its news. An article is opinion only if "
        "a whole folder of its URL's path, or a whole feed category, is opinion, op-ed, editorial, commentary, "
        "commentisfree, column or columnist, or a plural of these. Every other article counts as news. Articles "
        "keep the weights that they have in the outlet's own score."
    ),
    unit="language score, from −1 (left) to +1 (right)",
    floor=f"{MIN_ARTICLES} articles with a language score, of each kind",
    status="experimental",
    cannot_tell=(
        "Whether an unmarked article is opinion, so an outlet that marks none is not measured. The interval "
        "covers the choice of articles, and not the doubt in the phrases' weights."
    ),
    broken_if="An unmarked article is guessed to be opinion.",
    uses_lean=True,
)


def is_opinion(url: str, categories: Sequence[str] = ()) -> bool:
    """The path's last part is the article's own name, which may well be about opinion."""
    folders = urlsplit(url).path.split("/")[:-1] if is_web_address(url) else []
    levels = [level for category in categories for level in _BETWEEN_LEVELS.split(category)]
    return any(_SECTIONS.fullmatch(re.sub(r"[\W_]", "", name.lower())) for name in (*folders, *levels))


def of_window(data: WindowData) -> list[Table]:
    assert data.lean
    entries, findings = data.manifest.articles, []
    scored = data.by_outlet(np.flatnonzero(~np.isnan(data.lean.article_scores)).tolist())
    for outlet in data.manifest.outlets:
        kinds: dict[str, list[int]] = {"news": [], "opinion": []}
        for article in scored.get(outlet, ()):
            marked = is_opinion(entries[article].url, data.categories.get(article, ()))
            kinds["opinion" if marked else "news"].append(article)
        name, news, opinion = data.names[outlet], len(kinds["news"]), len(kinds["opinion"])
        if min(news, opinion) >= MIN_ARTICLES:
            findings += [_score(data.lean, outlet, name, kind, articles) for kind, articles in kinds.items()]
            continue
        findings.append(
            Finding(
                subject=name,
                outlet=outlet,
                outcome="not measured",
                n=min(news, opinion),
                reason=f"too few scored articles: {news} news and {opinion} opinion, and each needs {MIN_ARTICLES}",
            )
        )
    findings.sort(key=lambda finding: finding.outcome != "measured")
    return [Table(by="outlet", unit=MEASURE.unit, findings=findings)]


def _score(lean: Lean, outlet: str, name: str, kind: str, articles: list[int]) -> Finding:
    """An outlet's language score is tanh of its articles' parts, whose shares add up to one."""
    parts, shares = lean.article_parts[articles], lean.article_shares[articles]
    mean = parts.sum() / shares.sum()
    error = np.linalg.norm(parts - mean * shares) / shares.sum()
    value, low, high = (round(float(np.tanh(mean + times * error)), 4) for times in (0, -_Z_95, _Z_95))
    return Finding(
        subject=f"{name}: {kind}",
        outlet=outlet,
        outcome="measured",
        n=len(articles),
        value=value,
        low=low,
        high=high,
        details={"kind": kind},
    )
