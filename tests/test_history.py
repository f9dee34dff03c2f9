"""What a home keeps of each scored window, and the ids that last from one to the next."""

import gzip
import shutil
from datetime import timedelta

import numpy as np
import pytest
from fiction import PASSING, WITHHELD, article_rows, dates, store

from tiltmeter_dagster import api
from tiltmeter_dagster.analyses.measures.series import series_data
from tiltmeter_dagster.pipeline.history import record_of
from tiltmeter_dagster.pipeline.lasting_ids import story_ids
from tiltmeter_dagster.store.listing import named

GULL = "fictional-iron-gull"


def test_a_withheld_window_keeps_its_parts_and_replicates_after_its_draft_is_pruned(scored):
    draft = named(scored, WITHHELD.snapshot_id)
    draws, evidence = api.load(draft.folder).draws(), draft.document("evidence")
    for pruned in (scored.drafts, scored.root / "cache"):
        shutil.rmtree(pruned)
    record = record_of(scored, draft)
    row = [rating.outlet for rating in record.ratings.outlets].index(GULL)
    assert record.replicates[:, row] == pytest.approx(draws.query("outlet == @GULL").score.to_numpy(), abs=1e-4)
    parts, found = np.sum(list(record.parts.values()), axis=0)[row], evidence["outlets"][GULL]
    assert parts[[story["story"] for story in found["stories"]]] == pytest.approx(
        [story["part"] for story in found["stories"]], abs=1e-4
    )
    assert (len(parts), len(record.stories)) == (len(evidence["stories"]) + 1, len(evidence["stories"]))


def test_articles_and_stories_keep_their_ids_in_a_later_window(cli, scored):
    cli(scored, "score", "--end", PASSING.end + timedelta(days=3))
    first, later = (api.load(folder).story_ids() for folder in sorted(scored.drafts.iterdir())[:2])
    both = first.merge(later, on=["outlet", "url"])
    assert len(both) > 300 and (both.story_x != both.story_y).mean() > 0.5
    assert (both.article_id_x == both.article_id_y).all()
    assert (both.story_id_x == both.story_id_y).mean() > 0.95
    assert later.groupby("story_id").story.nunique().max() == 1
    assert later.story_id[0] in cli(scored, "export", "story-ids", "--snapshot", later.snapshot_id[0]).out


def test_a_story_keeps_its_id_when_it_loses_its_first_article_and_the_larger_part_of_a_split_takes_it():
    known = dict(zip(story_ids([[*"abcdef"], [*"xy"]], []), ([*"abcdef"], [*"xy"]), strict=True))
    one, other = known
    assert story_ids([[*"yz"], [*"cdefg"]], [known]) == [other, one]
    head, rest, brushed = story_ids([[*"ab"], [*"cde"], [*"fpqrs"]], [known])
    assert rest == one and len({head, rest, brushed, other}) == 4


def test_the_series_read_a_release_from_the_history_and_not_a_later_draft(cli, published):
    def scores():
        return [score.value for score in series_data(published, WITHHELD).scores[GULL]]

    released = scores()
    store(published, "articles", [row | {"url": f"{row['url']}/b", "outlet": GULL} for row in article_rows()[:40]])
    cli(published, "score", *dates(PASSING))
    assert api.load(published.draft(PASSING)).ratings().set_index("outlet").score[GULL] != released[0]
    (published.release(PASSING) / "ratings.json").write_text("{}")
    assert scores() == released


@pytest.mark.parametrize(
    ("edit", "message"), [(lambda it: it[:99], "is damaged"), (lambda it: it.replace(b":1,", b":2,", 1), "Upgrade")]
)
def test_a_record_that_cannot_be_read_is_named(scored, edit, message):
    path = scored.history / "scored" / f"{PASSING.snapshot_id}.json.gz"
    path.write_bytes(gzip.compress(edit(gzip.decompress(path.read_bytes()))))
    with pytest.raises(api.TiltmeterError, match=f"{path.name}.*{message}"):
        api.load(scored.draft(PASSING)).story_ids()


def test_a_release_away_from_its_home_says_where_the_ids_are(release):
    with pytest.raises(api.TiltmeterError, match="only the home that released it"):
        api.load(release).story_ids()
