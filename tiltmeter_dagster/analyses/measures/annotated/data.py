"""What a measure of annotations may read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from tiltmeter_dagster.analyses.annotation.document import Document
from tiltmeter_dagster.analyses.annotation.findings import Annotation, Quoted
from tiltmeter_dagster.analyses.annotation.spans import Field, Span
from tiltmeter_dagster.analyses.measures.annotated.articles import AnnotatedArticle
from tiltmeter_dagster.analyses.measures.findings import Quote
from tiltmeter_dagster.analyses.measures.quoting import excerpt
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.analyses.studies.against_congress import CongressOnTopic
from tiltmeter_dagster.core.window import Window

_FEWEST_WORDS = 6  # of an example


@dataclass(frozen=True)
class Texts:
    """Headlines are written otherwise than bodies, and some outlets give nothing else. So the two are never mixed."""

    field: Field
    articles: Sequence[int]

    def cut(self, by: str) -> str:
        return by if self.field == "body" else f"{by}, in headlines"

    @property
    def counted(self) -> str:
        return "full bodies" if self.field == "body" else "headlines"


@dataclass(frozen=True, kw_only=True)
class AnnotatedData(WindowData):
    articles: Sequence[AnnotatedArticle]  # a measure may count only on the readings in its `READINGS`
    congress_on_topics: Callable[[], list[CongressOnTopic]] = list  # asked for only when needed: it reads speeches

    @cached_property
    def annotations(self) -> list[Annotation]:
        return [each.annotation for each in self.articles]

    @cached_property
    def bodies_and_headlines(self) -> tuple[Texts, Texts]:
        return Texts("body", self.full_bodies), Texts("title", range(len(self.articles)))

    def by_period(self, articles: Iterable[int], days: int) -> dict[Window, list[int]]:
        """Oldest first. They are counted back from the last day, so the odd days at the start belong to none."""
        window, grouped = self.manifest.window, defaultdict(list)
        every = window.days
        for article in articles:
            back = (window.end - date.fromisoformat(self.manifest.articles[article].observed_at[:10])).days // days
            if (back + 1) * days <= len(every):
                grouped[Window.ending(every[-1 - back * days], days)].append(article)
        return dict(sorted(grouped.items()))

    def example(self, candidates: Iterable[tuple[int, Quoted]]) -> list[Quote]:
        """The first finding's sentence that can be quoted whole. Cut, it could lose a denial or whose words it is."""
        for article, found in candidates:
            own = self.articles[article]
            sentence = next((each for each in own.sentences if each.holds(found.span)), None)
            if sentence and stands_alone(own.document, sentence) and is_short(own.document.text(sentence)):
                return [Quote(own.entry.outlet, own.entry.url, own.document.text(sentence))]
        return []


def stands_alone(document: Document, sentence: Span) -> bool:
    """It has its end, and is no part of a longer quotation."""
    text = document.text(sentence)
    is_ended = sentence.field == "title" or text.rstrip("\"'”’)").endswith((".", "!", "?"))
    is_inside = not all(sentence.holds(each) for each in document.quotations if each.overlaps(sentence))
    return is_ended and len(text.split()) >= _FEWEST_WORDS and not is_inside


def is_short(text: str) -> bool:
    return excerpt(text, 0, len(text)) == text
