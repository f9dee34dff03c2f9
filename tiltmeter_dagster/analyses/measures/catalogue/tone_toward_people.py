"""How the people who are most in the news come off, and in which outlets that differs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tiltmeter_dagster.analyses.measures.annotated.clear_sentences import clear_sentences
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.annotated.fame import fame_tables
from tiltmeter_dagster.analyses.measures.annotated.identities import Identified, identified_actors
from tiltmeter_dagster.analyses.measures.annotated.shares import FEWEST_ARTICLES
from tiltmeter_dagster.analyses.measures.annotated.tone import FEWEST_A_PERIOD, FEWEST_PERIODS, UNIT, Tones, tone_tables
from tiltmeter_dagster.analyses.measures.findings import Declaration, Table

MUCH_NAMED = 2 * FEWEST_ARTICLES
FEWEST_OUTLETS = 3
MOST_PEOPLE = 30

READINGS = ("actors",)
MEASURE = Declaration(
    name="tone_toward_people",
    title="Tone toward people",
    question="How do the people who are most in the news come off, and in which outlets does that differ?",
    definition=(
        "A model reads whether a person comes off badly (−1), well (+1) or neither in each sentence that mentions "
        "them, with the name hidden. Only the outlet's own voice counts, not what it quotes or attributes. An article "
        f"counts once, with the mean of its mentions. For the {MOST_PEOPLE} people in most articles, each outlet is "
        "set beside the other outlets on the same person. A dated change is a step in the daily means, or the weekly "
        f"ones in a window of {FEWEST_PERIODS} weeks. Full bodies and headlines are counted apart."
    ),
    unit=UNIT,
    floor=(
        f"{MUCH_NAMED} articles in {FEWEST_OUTLETS} outlets for a person; {FEWEST_ARTICLES} for an outlet; "
        f"{FEWEST_PERIODS} days or weeks with {FEWEST_A_PERIOD} each for a change"
    ),
    status="experimental",
    cannot_tell=(
        "What an outlet thinks of anyone, whether it is fair, or anything about the person. Bad news counts like "
        "blame: someone who is charged, attacked or bereaved comes off badly in the plainest report. Outlets also "
        "differ in which events they report. Namesakes count as one, and two forms of a name may count as two."
    ),
    broken_if="One article that names someone forty times counts as forty, or an opponent's quoted insult counts.",
)


def of_annotations(data: AnnotatedData) -> list[Table]:
    of_person, tables, sentences, listed = defaultdict(list), [], [], set[str]()
    for each in identified_actors(data):
        if each.person:
            of_person[each.person].append(each)
    for texts in data.bodies_and_headlines:
        every = (Tones(name, own, texts) for name, own in of_person.items() if len(own) >= MUCH_NAMED)
        much_named = [
            tones
            for tones in sorted(every, key=lambda tones: (-len(tones.mentions), tones.name))
            if len(tones.mentions) >= MUCH_NAMED and len(data.by_outlet(list(tones.mentions))) >= FEWEST_OUTLETS
        ]
        lack = f"nobody is named in {MUCH_NAMED} {texts.counted} of {FEWEST_OUTLETS} outlets, in their own voice"
        tables += tone_tables(data, much_named[:MOST_PEOPLE], "person", texts, lack)
        if texts.field == "body":
            sentences = clear_sentences(data, much_named[:MOST_PEOPLE])
        listed |= {tones.name for tones in much_named[:MOST_PEOPLE]}
    return tables + sentences + fame_tables(data, of_person, listed | _most_named(data, of_person))


def _most_named(data: AnnotatedData, of_person: Mapping[str, Sequence[Identified]]) -> set[str]:
    """In any kind of text, quoted or not, which may be too little to read a tone from."""
    articles = {name: list({each.article for each in own}) for name, own in of_person.items()}
    enough = (
        name for name, own in articles.items() if len(own) >= MUCH_NAMED and len(data.by_outlet(own)) >= FEWEST_OUTLETS
    )
    return set(sorted(enough, key=lambda name: (-len(articles[name]), name))[:MOST_PEOPLE])
