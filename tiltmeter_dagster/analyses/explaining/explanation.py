"""What `explain` answers. `--json` prints it as it is."""

from dataclasses import dataclass

from tiltmeter_dagster.analyses.annotation.report import Report
from tiltmeter_dagster.analyses.claims.cards.document import CAUTION, Card, Finding
from tiltmeter_dagster.analyses.text.sources import Kind
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.pipeline.speech_examples import SpeechExample

NO_VERDICT = (
    "This is no verdict on the text, its outlet or its author: one text's phrases do not tell which way it leans. "
    "They go with its subject, and count the same when they are used in order to dispute them."
)


@dataclass(frozen=True)
class Located:
    quote: str  # text[start:end], in code points
    start: int
    end: int


@dataclass(frozen=True)
class PhraseUse(Located):
    weight: float  # positive is Republican
    phrase: str  # its words, in lower case and singular
    counted: bool  # once, toward the overall figure. Not if the text has it only in quotations
    democrats: int  # members who used it
    republicans: int
    example: SpeechExample | None  # the ready scale has none
    is_name: bool = False  # or holds one. Its weight tells who brings it up, and nothing of its bearer's party


@dataclass(frozen=True)
class CitedSource(Located):
    kind: Kind
    attributions: int


@dataclass(frozen=True)
class NamedPerson(Located):
    name: str
    party: str
    state: str
    president: bool


@dataclass(frozen=True, kw_only=True)
class CardSeen(Finding):
    sentence: Located


@dataclass(frozen=True, kw_only=True)
class CardReport:
    caution: str = CAUTION
    challenge: str
    findings: list[CardSeen]
    not_found: list[Card]

    def shown(self) -> list[CardSeen]:
        return [each for each in self.findings if not each.experimental]

    def note(self) -> str:
        """On the cards that a reader is not shown."""
        total, withheld = len(self.findings) + len(self.not_found), len(self.findings) - len(self.shown())
        none = f"Cards with nothing found: {len(self.not_found)} of {total}. Most paraphrase is missed."
        return none + f" Findings too unsure to show, which are in the JSON: {withheld}." * bool(withheld)


@dataclass(frozen=True)
class Overall:
    score: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True, kw_only=True)
class Reference:
    first_day: str
    last_day: str
    speeches: int
    democrats: int
    republicans: int
    statements: int = 0


@dataclass(frozen=True, kw_only=True)
class Explanation:
    format_version: int = 1
    method_version: str
    reference_hash: str
    reference: Reference
    notice: str = NOTICE
    caveat: str = NO_VERDICT
    scale: str
    notes: list[str]  # on the ready scale, if that was used
    overall: Overall | None  # for researchers. No page shows it
    reason: str | None  # why there is no overall figure
    party_phrases_counted: int
    phrases: list[PhraseUse]  # every use, in the text's order
    sources: list[CitedSource]
    members: list[NamedPerson]  # every mention
    readings: Report | None = None  # its offsets are into `text`, whatever their `field`
    not_read: str | None = None  # why there are none, if they were asked for
    cards: CardReport | None = None  # if there are cards, and readings
    read_as: str
    text: str

    def people(self) -> list[tuple[NamedPerson, int]]:
        """Each one's first mention, and how many there are."""
        mentions: dict[tuple[str, str], list[NamedPerson]] = {}
        for member in self.members:
            mentions.setdefault((member.name, member.state), []).append(member)
        return sorted(((own[0], len(own)) for own in mentions.values()), key=lambda each: -each[1])
