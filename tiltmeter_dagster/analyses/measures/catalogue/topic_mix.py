"""What the articles are about, by a list of topics that is the same in every window."""

from tiltmeter_dagster.analyses.annotation.codebooks.codes import NO_TOPIC, TOPICS
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.annotated.events import events_table
from tiltmeter_dagster.analyses.measures.annotated.shares import FEWEST_ARTICLES, Share, mix_tables
from tiltmeter_dagster.analyses.measures.findings import Declaration, Table

# The model is wrong on one article in three, so an event has a topic only if nearly all of its articles do.
AGREEING = 0.8

READINGS = ("topic",)
MEASURE = Declaration(
    name="topic_mix",
    title="Topic mix",
    question="Which topics does each outlet write about, and how much?",
    definition=(
        "A model gives each article one of the major topics of the Comparative Agendas Project, from its headline "
        "and opening. Sport, celebrity and the like have none. The shares are over all outlets, by outlet and by week."
    ),
    unit="share of articles",
    floor=f"{FEWEST_ARTICLES} articles",
    status="unvalidated",
    cannot_tell=(
        "What an outlet publishes outside the feeds that were collected: a politics feed has no sport. An article on "
        "two topics counts for one. The intervals allow for the number of articles, not for the model's mistakes, "
        "which make rare topics look more common than they are."
    ),
    broken_if="An outlet's shares do not add up to one.",
)


def of_annotations(data: AnnotatedData) -> list[Table]:
    topics = [(article, topic) for article, found in enumerate(data.annotations) for topic in found.topic]
    topics.sort(key=lambda each: each[1].field != "title")
    shares = {
        name: Share(
            {article: (found.topic_code or NO_TOPIC) == code for article, found in enumerate(data.annotations)},
            [(article, topic) for article, topic in topics if topic.code == code],
        )
        for code, name in (TOPICS | {NO_TOPIC: "No policy topic"}).items()
    }
    on_topic = {name: {at for at, is_on_it in shares[name].values.items() if is_on_it} for name in TOPICS.values()}
    return [
        *mix_tables(data, shares, "topic", MEASURE.unit, "articles"),
        *events_table(data, "topic", on_topic, AGREEING, "that have the topic"),
    ]
