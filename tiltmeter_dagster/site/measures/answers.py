"""Which words answer which measure. They are made when a page is drawn, so measures.json holds none."""

from collections.abc import Callable
from contextlib import suppress

from tiltmeter_dagster.analyses.measures.findings import MeasureResult
from tiltmeter_dagster.core.manifest import Watch
from tiltmeter_dagster.site.measures import of_bursts, of_events, of_readings, of_scores, of_texts
from tiltmeter_dagster.site.measures.answer import Answer, general_answer, no_answer

# Each is named as its measure is, and they are in the order of the list. Any other measure gets the general answer.
_OWN: list[Callable[[MeasureResult], Answer]] = [
    of_readings.topic_mix,
    of_texts.who_is_named,
    of_readings.voices,
    of_readings.tone_toward_parties,
    of_readings.tone_toward_people,
    of_events.blindspot_rate,
    of_events.first_report,
    of_events.lifespan,
    of_events.concentration,
    of_bursts.bursts,
    of_texts.shared_copy,
    of_texts.sourcing,
    of_readings.loaded_language,
    of_readings.frame_mix,
    of_scores.news_and_opinion,
    of_scores.lean_by_topic,
    of_scores.drift,
    of_readings.atlas,
    of_readings.profile,
]
OWN_ANSWERS = {own.__name__: own for own in _OWN}


def answer_of(measured: MeasureResult, watch: Watch) -> Answer:
    name = measured.measure.name
    if name == "first_report" and not _was_watched(measured, watch):
        # An archive may have dates alone, and hides a slow clock. Either makes an outlet seem first.
        return no_answer("articles here come from an archive, so we could not check when each one came out")
    if measured.tables and name in OWN_ANSWERS:
        with suppress(LookupError):  # another version stored other tables or details
            return OWN_ANSWERS[name](measured)
    return general_answer(measured)


def _was_watched(measured: MeasureResult, watch: Watch) -> bool:
    timed = {each.outlet for table in measured.tables for each in table.findings if each.n}
    return watch.watched_share is not None and timed <= watch.outlets.keys()
