"""How two collectors' lists of articles differ."""

from dataclasses import dataclass
from typing import Literal

from tiltmeter_dagster.core.errors import UsageError
from tiltmeter_dagster.core.urls import is_web_address, without_tracking
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.release.verification.manifests import Listed, ListedArticle

Status = Literal["same", "different", "only_first", "only_second"]


@dataclass(frozen=True)
class Compared:
    outlet: str
    url: str
    status: Status
    fields: list[str]  # those that differ


@dataclass(frozen=True, kw_only=True)
class Comparison:
    format_version: int = 1
    days: Window  # those that both cover
    outlets_in_one_panel: list[str]  # these are left out
    articles: list[Compared]


def compare(first: Listed, second: Listed) -> Comparison:
    """Two collectors never see an article at the same second, so that time is not compared."""
    start, end = max(first.window.start, second.window.start), min(first.window.end, second.window.end)
    if start > end:
        raise UsageError(f"{first.window.snapshot_id} and {second.window.snapshot_id} have no day in common.")
    left_out = set(first.outlets) ^ set(second.outlets)
    ours, theirs = _by_address(first), _by_address(second)
    articles = []
    for outlet, url in sorted(ours.keys() | theirs.keys()):
        one, other = ours.get((outlet, url)), theirs.get((outlet, url))
        seen = [article.observed_at[:10] for article in (one, other) if article]
        if outlet in left_out or not any(str(start) <= day <= str(end) for day in seen):
            continue
        if one and other:
            fields = _differing(one, other, first, second)
            articles.append(Compared(outlet, url, "different" if fields else "same", fields))
        else:
            articles.append(Compared(outlet, url, "only_first" if one else "only_second", []))
    return Comparison(days=Window(start, end), outlets_in_one_panel=sorted(left_out), articles=articles)


def _by_address(listed: Listed) -> dict[tuple[str, str], ListedArticle]:
    return {
        (article.outlet, without_tracking(article.url) if is_web_address(article.url) else article.url): article
        for article in listed.articles
    }


def _differing(one: ListedArticle, other: ListedArticle, first: Listed, second: Listed) -> list[str]:
    fields = [name for name in ("title", "published") if getattr(one, name) != getattr(other, name)]
    if (ours := first.texts.get(one.sha256)) and (theirs := second.texts.get(other.sha256)):
        return fields + [name for name, digest in vars(ours).items() if digest != getattr(theirs, name)]
    # One hash covers the headline and the text together.
    return fields + ["text"] * (one.sha256 != other.sha256 and "title" not in fields)
