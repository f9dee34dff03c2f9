"""An article's other addresses. They are listings whose feed is a kind, and whose provenance names the article."""

from typing import Literal

from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.records import Article, Listing
from tiltmeter_dagster.store.corpus.store import Corpus

# An alias was fetched, and showed the article. A canonical address is only what the article's page gave as its own.
Kind = Literal["alias", "canonical"]

_SAME_AS = "same as "


def other_address(kind: Kind, url: str, article: Article, seen_at: str) -> Listing:
    return Listing(article.outlet, kind, url, seen_at, article.published, _SAME_AS + article.url)


def stored_under(corpus: Corpus, outlet: str, kind: Kind, url: str) -> str | None:
    query = "SELECT provenance FROM listings WHERE outlet = ? AND feed = ? AND url = ?"
    row = corpus.execute(query, (outlet, kind, url)).fetchone()
    return row[0].removeprefix(_SAME_AS) if row else None


def is_known(corpus: Corpus, outlet: str, url: str) -> bool:
    """An alias lapses with the import that held its article."""
    own = stored_under(corpus, outlet, "alias", url)
    return any(queries.has_article(corpus, outlet, each) for each in (url, own) if each)
