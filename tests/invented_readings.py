"""The fictional release with made-up annotations, measured by the real measures. No model is needed."""

from collections import Counter
from dataclasses import replace

from tiltmeter_dagster.analyses.annotation.document import Document
from tiltmeter_dagster.analyses.annotation.findings import Actor, Annotation, Place, Quoted, Speaker, Topic
from tiltmeter_dagster.analyses.measures.annotated.articles import AnnotatedArticle
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.findings import Finding, Table
from tiltmeter_dagster.analyses.measures.per_window import measure_window
from tiltmeter_dagster.site.links import WindowLinks
from tiltmeter_dagster.site.pages import page_values, render_pages
from tiltmeter_dagster.site.rendering import render
from tiltmeter_dagster.store.corpus.records import Member, Payload

HEALTH, ENERGY, HOUSING, DEFENSE = 3, 8, 14, 16
PLACES = {"ME": ("Gullport", "Ternby"), "TX": ("Dry Quay",), "OH": ("Low Quay",)}
SENATOR = Member(118, "Senate", "Q000001", "QUILL, Odile Maren", "ME", "D", -0.3, "fictional")
PRAISE, BLAME = "Odile Quill won the day at the pier.", "Odile Quill lost the <img src=x> ferry in the fog."
_BODY = f"{PRAISE} {BLAME} She said so in the Senate. The Harbour Board and Ada Vane spoke. Vane left. {'Calm ' * 150}"


def cast(edition):
    """The outlet that is fond of the senator, the one that writes on energy, and the three widest events."""
    counts = Counter(entry.outlet for entry in edition.manifest.articles)
    fond, energetic = sorted(counts, key=lambda outlet: (-counts[outlet], outlet))[:2]
    shared = edition.shared_events
    return fond, energetic, sorted(shared, key=lambda number: (-len(shared[number].articles), number))[:3]


def annotated(edition, rival="Bram Marrow"):
    fond, energetic, (agreed, split, headlined) = cast(edition)
    event_of, articles = edition.events.event_of_article().tolist(), []
    for number, entry in enumerate(edition.manifest.articles):
        document, event = Document(entry.title, _BODY), event_of[number]
        if event == agreed or (event == split and edition.events.events[split].articles.index(number) % 3):
            topic = HEALTH
        else:
            topic = ENERGY if entry.outlet == energetic or number % 9 == 0 else DEFENSE if number == 1 else HOUSING
        tone = 1 if entry.outlet == fond else -(number % 7 == 0)
        state = "ME" if event == agreed else "TX" if event == split else "OH" if number == 1 else None
        found = _annotation(document, topic, tone, state, rival, event == headlined)
        articles.append(AnnotatedArticle(entry, document, found, document.sentences))
    data = AnnotatedData(
        manifest=edition.manifest,
        panel=edition.panel,
        events=edition.events,
        texts=[Payload(each.entry.title, "", _BODY) for each in articles],
        readings=[],
        stories=[],
        members=[SENATOR],
        articles=articles,
    )
    found = {each.measure.name: each for each in measure_window(data, scope="annotations").measures}
    assert not any(each.failed for each in found.values())
    found["lean_by_topic"] = replace(found["lean_by_topic"], tables=[_leans(edition, fond, energetic)], reason=None)
    measures = [found.get(each.measure.name, each) for each in edition.measures.measures]
    return replace(edition, measures=replace(edition.measures, measures=measures))


def _annotation(document, topic, tone, state, rival, is_headlined):
    def at(words):
        start = document.body.index(words)
        return "body", start, start + len(words), words

    def actor(place, name, tone=0, form="name", sentence=None):
        return Actor(*place, name, tone, None, form, True, True, None, sentence and Quoted(*at(sentence)))

    def says(name, source):
        return Speaker(*at("so"), name, False, True, Quoted(*at(source)), "named")

    title = "title", 0, 3, document.title[:3]
    sentence = PRAISE if tone > 0 else BLAME
    actors = [actor(_name_in(at(sentence)), "Odile Quill", tone, sentence=sentence)] * 2
    actors.append(actor(at("Calm"), "Harbour Board"))
    actors += [replace(actor(at("She"), name, form="pronoun"), own_voice=False) for name in ("Odile Quill", rival)]
    actors += [actor(at("Calm"), rival), *[actor(title, rival)] * is_headlined]
    speakers = [says("Odile Quill", "She"), says("Harbour Board", "The Harbour Board")]
    return Annotation(
        topic=[Topic(*title, topic)],
        actors=actors,
        speakers=[*speakers, says("Ada Vane", "Ada Vane"), says("Ada Vane", "Vane")],
        places=[Place(*title, 1, name, "town", "US", state, "about") for name in PLACES.get(state, ())],
    )


def _name_in(sentence):
    return "body", sentence[1], sentence[1] + len("Odile Quill"), "Odile Quill"


def _leans(edition, *outlets):
    findings = [
        Finding(subject=f"{edition.outlet_of[outlet].label}: Housing", outlet=outlet, outcome="measured", n=25, **lean)
        for outlet, lean in zip(
            outlets, ({"value": -0.6, "low": -0.8, "high": -0.2}, {"value": 0.3, "low": -0.1, "high": 0.7}), strict=True
        )
    ]
    return Table(by="outlet and topic", unit="lean", findings=findings)


def with_tables(edition, change):
    """`change` gives a table again, or None to leave it out."""
    measures = [
        replace(each, tables=list(filter(None, map(change, each.tables)))) for each in edition.measures.measures
    ]
    return replace(edition, measures=replace(edition.measures, measures=measures))


def outlet_sections(edition, outlet, files=()):
    links, rating = WindowLinks("sections.html", files), edition.rating_of[outlet]
    return render("readings/outlet.html", links=links, rating=rating, **page_values(edition))


def written(edition, folder):
    for name, content in render_pages(edition).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
