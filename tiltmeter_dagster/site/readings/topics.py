"""What the pages say of each topic."""

from dataclasses import dataclass

from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.site.readings.lookup import Row, events_of, largest_first, named, page_paths, rows
from tiltmeter_dagster.site.stories import News

NO_TOPIC = "No policy topic"
FEWEST_FOR_A_PAGE = 20  # articles. Fewer could all be the model's mistakes
FEWEST_FOR_MOST = 5
_MOST_OUTLETS = 5


@dataclass(frozen=True, kw_only=True)
class Topic:
    share: Row
    path: str | None
    events: list[News]
    outlets: list[Row]  # the largest share first
    leans: list[Row]

    @property
    def name(self) -> str:
        return self.share.name

    @property
    def most(self) -> list[Row]:
        """Only those whose whole range is above the share in all outlets."""
        clear = (row for row in self.outlets if row.low > self.share.high and row.articles >= FEWEST_FOR_MOST)
        return list(clear)[:_MOST_OUTLETS]

    @property
    def least(self) -> list[Row]:
        return [row for row in reversed(self.outlets) if row.high < self.share.low][:_MOST_OUTLETS]


def topics_of(edition: Edition) -> dict[str, Topic]:
    """The largest first."""
    shares = [row for row in largest_first(rows(edition, "topic_mix", "topic")) if row.name != NO_TOPIC]
    paths = page_paths("topics", (row.name for row in shares if row.articles >= FEWEST_FOR_A_PAGE))
    outlets = largest_first(rows(edition, "topic_mix", "outlet and topic"))
    leans = rows(edition, "lean_by_topic", "outlet and topic")
    return {
        row.name: Topic(
            share=row,
            path=paths.get(row.name),
            events=events_of(edition, "topic_mix", "topic", row.name),
            outlets=named(outlets, row.name),
            leans=[each for each in named(leans, row.name) if each.rating and each.rating.score is not None],
        )
        for row in shares
    }
