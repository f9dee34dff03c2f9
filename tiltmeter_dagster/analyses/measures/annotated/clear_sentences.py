"""Sentences that show how someone comes off. Of those merely read so, only about half show it to a reader."""

import re
from collections.abc import Iterator, Sequence

from tiltmeter_dagster.analyses.annotation.findings import Actor
from tiltmeter_dagster.analyses.measures.annotated.data import AnnotatedData
from tiltmeter_dagster.analyses.measures.annotated.shares import FEWEST_ARTICLES
from tiltmeter_dagster.analyses.measures.annotated.tone import Tones
from tiltmeter_dagster.analyses.measures.findings import Finding, Table
from tiltmeter_dagster.analyses.text.word_classes import FUNCTION_WORDS

_MOST_WORDS_BEFORE = 3  # of a title
_FEWEST_AGREEING = 2  # mentions in a body, beyond those that were read the other way
_UNCLEAR = re.compile(r"\?|\d:\d\d")  # a question, or a video's caption that ran into the text
_NOTE = (
    "Each is a sentence that opens with the person and names nobody else, which both models read alike, from an "
    "article whose other mentions bear it out. It is the clearest, not a typical one."
)


def clear_sentences(data: AnnotatedData, subjects: Sequence[Tones]) -> list[Table]:
    """Of bodies only: nothing bears a headline out, and its irony is read as praise."""
    findings: list[Finding] = []
    for tones in subjects:
        findings += _of_each_sign(data, tones, list(tones.mentions), None)
        for outlet, own in data.by_outlet(list(tones.mentions)).items():
            if len(own) >= FEWEST_ARTICLES:
                findings += _of_each_sign(data, tones, own, outlet)
    unit = "tone of the sentence: −1 (comes off badly) or +1 (comes off well)"
    return [Table(by="person and sentence", unit=unit, findings=findings, note=_NOTE)] if findings else []


def _of_each_sign(data: AnnotatedData, tones: Tones, articles: list[int], outlet: str | None) -> Iterator[Finding]:
    subject = f"{tones.name}: {data.names[outlet]}" if outlet else tones.name
    for sign in (-1, 1):
        agreeing = {article: sign * sum(actor.tone for actor in tones.mentions[article]) for article in articles}
        if quotes := data.example(
            (article, actor)
            for article in sorted(articles, key=lambda article: -agreeing[article])
            for actor in tones.mentions[article]
            if agreeing[article] >= max(_FEWEST_AGREEING, len(tones.mentions[article]) / 2)
            if actor.tone == sign and actor.second_tone is None and _is_the_subject(actor)
            if all(
                each.name == actor.name for each in data.annotations[article].actors if each.sentence == actor.sentence
            )
        ):
            details = {"person": tones.name}
            yield Finding(
                subject=subject,
                outcome="measured",
                n=1,
                value=sign,
                outlet=outlet,
                details=dict(details),
                quotes=quotes,
            )


def _is_the_subject(actor: Actor) -> bool:
    if actor.form != "name" or not (sentence := actor.sentence) or _UNCLEAR.search(sentence.quote):
        return False
    before, after = sentence.quote[: actor.start - sentence.start].split(), sentence.quote[actor.end - sentence.start :]
    is_a_title = all(word[0].isupper() and word.lower() not in FUNCTION_WORDS for word in before)
    return (
        len(before) <= _MOST_WORDS_BEFORE and is_a_title and after.startswith((" ", ",")) and actor.quote not in after
    )
