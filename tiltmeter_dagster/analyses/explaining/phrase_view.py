"""The party phrases as a reader is shown them: wording apart from names, and shares of members for weights."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tiltmeter_dagster.analyses.explaining.explanation import Explanation, PhraseUse

NOT_THEIR_PARTY = "This tells who talks about them, in praise or in blame. It does not tell anyone's party."


class PhraseShown(NamedTuple):
    use: PhraseUse  # its first
    democrats: float  # the share of them who used it
    republicans: float

    @property
    def side(self) -> str:
        return "right" if self.use.weight > 0 else "left"

    @property
    def finding(self) -> str:
        party = "Republicans" if self.use.weight > 0 else "Democrats"
        return f"{party} bring this name up more" if self.use.is_name else f"{party} say this more"


class Stretch(NamedTuple):
    text: str
    phrase: PhraseShown | None  # the strongest in it


def percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"


def wording_in(explanation: Explanation) -> list[PhraseShown]:
    """The most one-sided first."""
    return _shown(explanation, [use for use in explanation.phrases if not use.is_name])


def names_in(explanation: Explanation) -> list[PhraseShown]:
    """Of overlapping ones, such as a title with a first name, only the one that most members used."""
    taken, kept = set[int](), []
    for use in sorted(explanation.phrases, key=lambda use: -use.democrats - use.republicans):
        if use.is_name and taken.isdisjoint(range(use.start, use.end)):
            taken.update(range(use.start, use.end))
            kept.append(use)
    return _shown(explanation, kept)


def stretches(explanation: Explanation) -> Iterator[Stretch]:
    """Phrases overlap. Those of one party are marked as one, and of two parties' only the stronger is marked.

    No name is marked, because a party's colour on it would read as its bearer's.
    """
    text, shown = explanation.text, {each.use.phrase: each for each in wording_in(explanation)}
    owners: list[PhraseUse | None] = [None] * len(text)
    for use in sorted(explanation.phrases, key=lambda use: -abs(use.weight)):
        stronger = owners[use.start : use.end]
        if use.phrase in shown and not any(other and other.weight * use.weight < 0 for other in stronger):
            owners[use.start : use.end] = [other or use for other in stronger]
    start = 0
    for _, group in groupby(owners, key=lambda use: use and use.weight > 0):
        own = list(group)
        strongest = max(own, key=lambda use: abs(use.weight) if use else 0)
        yield Stretch(text[start : start + len(own)], shown[strongest.phrase] if strongest else None)
        start += len(own)


def _shown(explanation: Explanation, uses: Sequence[PhraseUse]) -> list[PhraseShown]:
    members, each_once = explanation.reference, {use.phrase: use for use in reversed(uses)}
    shown = (
        PhraseShown(use, use.democrats / members.democrats, use.republicans / members.republicans)
        for use in sorted(each_once.values(), key=lambda use: (-abs(use.weight), use.start))
    )
    # A weight also counts how often each member said it, so now and then the shares do not bear it out.
    return [each for each in shown if (each.republicans - each.democrats) * each.use.weight > 0]
