"""The phrases that one side's outlets use in a story and the other side's never do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from tiltmeter_dagster.analyses.measures.findings import Declaration, Detail, Finding, Quote, Table
from tiltmeter_dagster.analyses.measures.quoting import excerpt, quote, whole_text
from tiltmeter_dagster.analyses.measures.window_data import WindowData
from tiltmeter_dagster.core.configuration.methods import shipped_method
from tiltmeter_dagster.text.phrases import Lexicon, is_near_a_party

FLOOR = 3
_LEAST_SHARE = 1 / 3
_SHOWN = 3

# 21 of 1,330 stories reach the floor: see docs/measures.md.
WHY_OFF_SITE = "Few stories have enough articles from both sides, and most of the phrases that it finds are incidental."
MEASURE = Declaration(
    name="wording_by_side",
    title="Wording by side",
    question="In one story, what does one side say that the other does not?",
    definition=(
        "Phrases (two neighbouring word stems) that at least a third of one side's articles in a story use outside "
        "quotation marks, and that are nowhere in the other side's. It takes two articles, and two outlets where the "
        f"side has two. The {_SHOWN} most used on each side are quoted."
    ),
    unit="phrases that only one side uses",
    floor=f"{FLOOR} articles a side",
    status="experimental",
    cannot_tell=(
        "Whether a difference is a choice. It describes and tests nothing: any two small groups of articles differ in "
        "some phrases, more so where one has longer texts or shares wire copy. Only stored text is read."
    ),
    broken_if="A quote is not in its article.",
    uses_lean=True,
)


def of_window(data: WindowData) -> list[Table]:
    lexicon = Lexicon(shipped_method().anchor)
    findings = [_of_story(data, story, lexicon) for story in range(len(data.stories))]
    findings.sort(key=lambda finding: (finding.outcome != "measured", -finding.n))
    return [Table(by="story", unit=MEASURE.unit, findings=findings)]


def _of_story(data: WindowData, story: int, lexicon: Lexicon) -> Finding:
    sides, entries, headline = (
        data.lean.sides if data.lean else {},
        data.manifest.articles,
        data.headline_of(data.stories[story]),
    )
    left, right = ([at for at in data.stories[story] if sides.get(entries[at].outlet) == s] for s in ("left", "right"))
    if (fewer := min(len(left), len(right))) < FLOOR:
        reason = f"{len(left)} left, {len(right)} right; needs {FLOOR} a side"
        return Finding(subject=headline, outcome="not measured", n=fewer, reason=reason, story=story)
    details: dict[str, Detail] = {}
    quotes, total = [], 0
    for side, own, other in (("left", left, right), ("right", right, left)):
        phrases = list(_only_in(data, own, other, lexicon))
        details[f"{side}_articles"], details[f"{side}_phrases"] = len(own), len(phrases)
        details[side] = "; ".join(f"{wording} ({users})" for wording, users, _ in phrases[:_SHOWN])
        quotes += [example for *_, example in phrases[:_SHOWN]]
        total += len(phrases)
    return Finding(
        subject=headline,
        outcome="measured" if total else "none found",
        n=fewer,
        value=total or None,
        story=story,
        details=details,
        quotes=quotes,
    )


def _only_in(
    data: WindowData, own: Sequence[int], other: Sequence[int], lexicon: Lexicon
) -> Iterator[tuple[str, int, Quote]]:
    """Each phrase as it is worded, how many articles use it, and a quote. The most used come first."""
    unquoted = (data.readings[article].without_quotations() for article in own)
    found = lexicon.find(f"{each.headline}\n{each.text}" for each in unquoted)
    theirs = set(lexicon.find("\n".join(vars(data.texts[article]).values()) for article in other).key.tolist())
    neighbours = ~is_near_a_party(found.key)
    users = defaultdict(list)
    for key, text in zip(found.key[neighbours].tolist(), found.text[neighbours].tolist(), strict=True):
        if key not in theirs:
            users[key].append(own[text])

    fewest, fewest_outlets = max(2, _LEAST_SHARE * len(own)), min(2, len(data.by_outlet(own)))
    kept = {key: by for key, by in users.items() if len(by) >= fewest and len(data.by_outlet(by)) >= fewest_outlets}
    texts = {by[0]: whole_text(data.texts[by[0]]) for by in kept.values()}
    spans = {article: lexicon.spans(text) for article, text in texts.items()}
    phrases = lexicon.phrases(np.array(list(kept), dtype=np.int64))
    taken: set[str] = set()
    for phrase, by in sorted(zip(phrases, kept.values(), strict=True), key=lambda each: (-len(each[1]), each[0])):
        # The pairs of one longer expression would fill the list. A phrase that cannot be located is dropped.
        if taken.isdisjoint(phrase.split()) and (span := spans[by[0]].get(phrase)):
            taken.update(phrase.split())
            text = texts[by[0]]
            yield excerpt(text, *span), len(by), quote(data.manifest.articles[by[0]], text, *span, context=4)
