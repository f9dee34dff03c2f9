"""The step of `verify` for events and absences. They rest on the articles' openings, which only the corpus has."""

from functools import partial

from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.formats.contents import EventDocuments
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.release.verification.differences import document_must_agree
from tiltmeter_dagster.release.verification.subject import NO_CORPUS, OTHER_CODE, Done, Omitted, Subject

_EVENTS = "events.json"


def find_events_again(subject: Subject) -> Done:
    if not isinstance(contents := subject.contents, EventDocuments):
        return Done("Events: it was made before there were any. Do not rely on it for what an outlet did not cover.")
    _must_fit_together(contents)
    found = f"{len(contents.events.events):,} events and {len([*contents.events.absences()]):,} absences"
    if not subject.corpus:
        return Done(f"Events: {found} fit the manifest and the stories.", [_EVENTS], [Omitted(_EVENTS, NO_CORPUS)])
    again = subject.evaluation(snapshot_manifest=contents.manifest, **subject.inputs.by_step())[steps.news_events]
    if subject.agrees(partial(document_must_agree, subject.folder, _EVENTS, again)):
        return Done(f"Events: {found} were found again from the corpus's articles.", [_EVENTS])
    return Done("Events: NOT those that are found here.", [_EVENTS], [Omitted(_EVENTS, OTHER_CODE)])


def _must_fit_together(contents: EventDocuments) -> None:
    events, ids = contents.events, contents.event_ids.ids
    story_of = {(line.outlet, line.url): each.story for each in contents.evidence.stories for line in each.headlines}
    listed = [(e.outlet, e.url, e.title, story_of.get((e.outlet, e.url))) for e in contents.manifest.articles]
    if [tuple(vars(article).values()) for article in events.articles] != listed:
        raise TiltmeterError(f"{_EVENTS} does not have the articles of manifest.json and the stories of evidence.json.")
    if sorted(article for event in events.events for article in event.articles) != list(range(len(listed))):
        raise TiltmeterError(f"{_EVENTS} does not put every article in one event.")
    if not len(ids) == len(set(ids)) == len(events.events):
        raise TiltmeterError("event_ids.json does not give every event an id of its own.")
    for event, outlet, nearest in events.absences():
        ran = {article.outlet for article in events.articles_of(events.events[event])}
        if outlet in ran or events.articles[nearest].outlet != outlet:
            raise TiltmeterError(
                f"{_EVENTS} says that {outlet} was absent from event {event}, against its own articles."
            )
