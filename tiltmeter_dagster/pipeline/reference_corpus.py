"""The reference corpus: the floor speeches that say which phrases are left and which are right (D5)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import Literal

import numpy as np

from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.window import Window, congresses_in
from tiltmeter_dagster.lean.member_phrases import MemberPhrases, Speaker, count_member_phrases
from tiltmeter_dagster.pipeline.spoken import Spoken
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus

_PARTIES: dict[str, Literal["D", "R"]] = {"D": "D", "R": "R"}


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


def select_speeches(corpus: Corpus, last_day: date, days: int) -> ReferenceCorpus:
    period = Window.ending(last_day, days)
    speeches = [speech for speech in queries.speeches(corpus, period) if speech.party in _PARTIES]
    if len({speech.party for speech in speeches}) < len(_PARTIES):
        stored = queries.speech_span(corpus)
        found = f"only speeches of party {speeches[0].party}" if speeches else "no speeches of party D or R"
        held = f" The stored speeches run from {stored['first']} to {stored['last']}." if stored["count"] else ""
        raise NotMeasurable(
            f"There are {found} from {period.start} to {period.end}, and scoring needs both parties' floor "
            f"speeches of that period.{held} Add them with "
            f"`tiltmeter collect congress --start {period.start} --end {period.end}` "
            "or `tiltmeter import speeches FILE`."
        )
    # A member who changes party is two speakers.
    keys = [(speech.bioguide or f"{speech.speaker} ({speech.state})", speech.party) for speech in speeches]
    position = {key: index for index, key in enumerate(sorted(set(keys)))}
    members = zip(position, _nominate(corpus, period, position), strict=True)
    return ReferenceCorpus(
        first_day=speeches[0].date,
        last_day=speeches[-1].date,
        speakers=[Speaker(member, _PARTIES[party], nominate) for (member, party), nominate in members],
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


def member_phrases_in(spoken: Spoken, reference: ReferenceCorpus, min_members: int) -> MemberPhrases:
    speakers = np.array(reference.speaker_of_speech)
    return count_member_phrases(reference.speakers, speakers, spoken.lexicon, spoken.found, min_members)
