"""An article's other addresses. They are listings whose feed is a kind, and whose provenance names the article."""

from typing import Literal

from tiltmeter_dagster.core.cleaning import clean_link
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


def url_to_store(corpus: Corpus, outlet: str, given: str, clean: str) -> str:
    """Imports up to 0.7.0 kept a link's tracking. Such an article keeps that link, or it would count twice."""
    of_outlet = "SELECT url FROM standing_articles WHERE outlet = :outlet AND url"
    # The ranges hold the links that go on with #, & or ?.
    query = (
        f"{of_outlet} IN (:given, :clean) UNION ALL {of_outlet} BETWEEN :clean || '#' AND :clean || '(' "
        f"UNION ALL {of_outlet} BETWEEN :clean || '?' AND :clean || '@'"
    )
    stored = {url for (url,) in corpus.execute(query, {"outlet": outlet, "given": given, "clean": clean})}
    same = [url for url in (given, clean) if url in stored]
    same += sorted(url for url in stored if clean_link(url) == clean)
    return same[0] if same else clean


def is_known(corpus: Corpus, outlet: str, url: str) -> bool:
    """An alias lapses with the import that held its article."""
    own = stored_under(corpus, outlet, "alias", url)
    return any(queries.has_article(corpus, outlet, each) for each in (url, own) if each)
