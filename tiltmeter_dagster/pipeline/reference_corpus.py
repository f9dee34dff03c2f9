"""The reference corpus: the speeches and statements that say which phrases are left and which are right (D5)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Annotated

from tiltmeter_dagster.core.configuration.method import Anchor, Method
from tiltmeter_dagster.core.documents import IF_ANY
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.notices import CONGRESS, NOTICE, STATEMENTS
from tiltmeter_dagster.core.window import Window, congresses_in
from tiltmeter_dagster.lean.member_phrases import Speaker
from tiltmeter_dagster.pipeline.scale_file import ready_scale
from tiltmeter_dagster.store.corpus import queries
from tiltmeter_dagster.store.corpus.store import Corpus

_NEAR, _FEW = timedelta(days=183), 0.05  # before a scale's dates, and twice that after them


@dataclass(frozen=True)
class Statements:
    first_day: str
    last_day: str
    texts: list[str]  # payload hashes
    speaker_of_text: list[int]


@dataclass(frozen=True)
class ReadyScale:
    sha256: str
    speeches: int


@dataclass(frozen=True, kw_only=True)
class ReferenceCorpus:
    format_version: int = 1
    notice: str = NOTICE
    first_day: str
    last_day: str
    speakers: list[Speaker]
    speeches: list[str]  # payload hashes
    speaker_of_speech: list[int]
    statements: Annotated[Statements | None, IF_ANY] = None
    ready_scale: Annotated[ReadyScale | None, IF_ANY] = None  # whose counts then stand in for all texts

    @property
    def speech_count(self) -> int:
        return self.ready_scale.speeches if self.ready_scale else len(self.speeches)

    @property
    def texts(self) -> list[str]:
        """The speeches, and then the statements."""
        return self.speeches + (self.statements.texts if self.statements else [])

    @property
    def speaker_of_text(self) -> list[int]:
        return self.speaker_of_speech + (self.statements.speaker_of_text if self.statements else [])

    @property
    def content_hash(self) -> str:
        if self.ready_scale:
            return self.ready_scale.sha256
        speakers = [vars(speaker) for speaker in self.speakers]
        floor = [self.first_day, self.last_day, speakers, self.speeches, self.speaker_of_speech]
        return content_hash([*floor, vars(self.statements)] if self.statements else floor)


def ready_reference(corpus: Corpus, method: Method) -> ReferenceCorpus | None:
    """Only for a home with no speech at all. One that lacks a period's is told so."""
    query = "SELECT 1 FROM standing_speeches WHERE corpus_name = ? LIMIT 1"
    if corpus.execute(query, (method.anchor.corpus,)).fetchone() or not (scale := ready_scale()).suits(method):
        return None
    return ReferenceCorpus(
        first_day=scale.about.first_day,
        last_day=scale.about.last_day,
        speakers=scale.about.speakers,
        speeches=[],
        speaker_of_speech=[],
        ready_scale=ReadyScale(scale.sha256, scale.about.speeches),
    )


def reference_for(corpus: Corpus, last_day: date, method: Method) -> ReferenceCorpus:
    period = Window.ending(last_day, method.speech_days)
    return ready_reference(corpus, method) or select_speeches(corpus, period, method.anchor, method.statement_days)


def select_speeches(corpus: Corpus, period: Window, anchor: Anchor, statement_days: int) -> ReferenceCorpus:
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
    said = _statements(corpus, period, anchor, statement_days)
    # A member who changes party is two speakers.
    keys = [(text.bioguide or f"{text.speaker} ({text.state})", text.party) for text in speeches + said]
    position = {key: index for index, key in enumerate(sorted(set(keys)))}
    speakers = [position[key] for key in keys]
    members = zip(position, _nominate(corpus, period, position), strict=True)
    return ReferenceCorpus(
        first_day=speeches[0].date,
        last_day=speeches[-1].date,
        speakers=[Speaker(member, party, nominate) for (member, party), nominate in members],
        speeches=[speech.payload for speech in speeches],
        speaker_of_speech=speakers[: len(speeches)],
        statements=Statements(said[0].date, said[-1].date, [each.payload for each in said], speakers[len(speeches) :])
        if said
        else None,
    )


def ready_scale_notes(days: Sequence[str], first_day: str, last_day: str) -> list[str]:
    used = f"This home has no speeches, so the ready scale was used: the Record of {first_day} to {last_day}."
    return [used, *filter(None, [far_from_scale(days, first_day, last_day)])]


def far_from_scale(days: Sequence[str], first_day: str, last_day: str) -> str | None:
    """A warning, if many articles are. The parties' phrases change, and change sides with the presidency."""
    if not days or not first_day:
        return None
    earliest, latest = date.fromisoformat(first_day) - _NEAR, date.fromisoformat(last_day) + _NEAR * 2
    if sum(not str(earliest) <= day <= str(latest) for day in days) < _FEW * len(days):
        return None
    return (
        f"Warning: the articles, of {min(days)} to {max(days)}, reach far from the scale's dates, {first_day} to "
        f"{last_day}. "
        "The parties' phrases change, so the order is less sure, and zero may be far off: do not read a side into "
        "a sign. Use speeches of the articles' own time."
    )


def _statements(corpus: Corpus, period: Window, anchor: Anchor, days: int) -> list[queries.StoredSpeech]:
    """None at all, unless both parties have some."""
    if not days or anchor.corpus != CONGRESS:
        return []
    parties = {anchor.left.party, anchor.right.party}
    found = [
        each for each in queries.speeches(corpus, Window.ending(period.end, days), STATEMENTS) if each.party in parties
    ]
    return found if {each.party for each in found} == parties else []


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
