"""The reference corpus: the floor speeches that say which phrases are left and which are right (D5)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from tiltmeter_dagster.core.configuration.method import Anchor
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.notices import CONGRESS, NOTICE
from tiltmeter_dagster.core.window import Window, congresses_in
from tiltmeter_dagster.lean.member_phrases import Speaker
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus


@dataclass(frozen=True, kw_only=True)
class ReferenceCorpus:
    format_version: int = 1
    notice: str = NOTICE
    first_day: str
    last_day: str
    speakers: list[Speaker]
    speeches: list[str]  # payload hashes
    speaker_of_speech: list[int]

    @property
    def content_hash(self) -> str:
        speakers = [vars(speaker) for speaker in self.speakers]
        return content_hash([self.first_day, self.last_day, speakers, self.speeches, self.speaker_of_speech])


def select_speeches(corpus: Corpus, period: Window, anchor: Anchor) -> ReferenceCorpus:
    parties = (anchor.left.party, anchor.right.party)
    speeches = [speech for speech in queries.speeches(corpus, period, anchor.corpus) if speech.party in parties]
    if len({speech.party for speech in speeches}) < len(parties):
        stored, either = queries.speech_span(corpus, anchor.corpus), " or ".join(parties)
        found = f"only speeches of party {speeches[0].party}" if speeches else f"no speeches of party {either}"
        held = f" The stored speeches run from {stored['first']} to {stored['last']}." if stored["count"] else ""
        collect = f"`tiltmeter collect congress --start {period.start} --end {period.end}`"
        option = f" --corpus {anchor.corpus}" * (anchor.corpus != CONGRESS)
        raise NotMeasurable(
            f"There are {found} from {period.start} to {period.end}, and scoring needs both parties' floor "
            f"speeches of that period.{held} Add them with {'' if option else collect + ' or '}"
            f"`tiltmeter import speeches FILE{option}`."
        )
    # A member who changes party is two speakers.
    keys = [(speech.bioguide or f"{speech.speaker} ({speech.state})", speech.party) for speech in speeches]
    position = {key: index for index, key in enumerate(sorted(set(keys)))}
    members = zip(position, _nominate(corpus, period, position), strict=True)
    return ReferenceCorpus(
        first_day=speeches[0].date,
        last_day=speeches[-1].date,
        speakers=[Speaker(member, party, nominate) for (member, party), nominate in members],
        speeches=[speech.payload for speech in speeches],
        speaker_of_speech=[position[key] for key in keys],
    )


def _nominate(corpus: Corpus, period: Window, speakers: Iterable[tuple[str, str]]) -> list[float | None]:
    """Values drift between downloads. Their mean does not depend on which was imported last."""
    sitting = congresses_in(period)
    of_member, in_party = defaultdict(set), defaultdict(set)
    for member in queries.members(corpus):
        if member["congress"] in sitting and member["nominate"] is not None:
            of_member[member["bioguide"]].add(member["nominate"])
            in_party[member["bioguide"], member["party"]].add(member["nominate"])
    # One who changed party has a value for each. The Record and Voteview may also disagree about a party.
    values = (in_party[member, party] or of_member[member] for member, party in speakers)
    return [fmean(sorted(found)) if found else None for found in values]
