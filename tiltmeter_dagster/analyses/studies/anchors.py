"""Learning a scale from anyone's documents that have two sides, or positions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import fmean, median

import numpy as np

from tiltmeter_dagster.analyses.studies.cuts import as_typed
from tiltmeter_dagster.analyses.studies.scales import openings_of
from tiltmeter_dagster.core import cleaning, progress, spellings
from tiltmeter_dagster.core.configuration.method import Anchor, Method, Pole
from tiltmeter_dagster.core.errors import NotMeasurable, TiltmeterError, UsageError
from tiltmeter_dagster.core.hashing import rows_hash
from tiltmeter_dagster.ingest.importing.cells import Row
from tiltmeter_dagster.ingest.importing.report import ColumnReport, listed
from tiltmeter_dagster.ingest.importing.tables import BadFile, Columns, Reading, read_table
from tiltmeter_dagster.lean.member_phrases import Speaker, count_member_phrases
from tiltmeter_dagster.pipeline.scale_file import About, Scale, counting_settings, pack_scale
from tiltmeter_dagster.text.expressions import lexicon_for
from tiltmeter_dagster.text.phrases import Found

_COLUMNS = Columns(
    ["text"],
    {
        "text": ["speech", "body", "content"],
        "speaker": ["bioguide", "member", "name", "author"],
        "side": ["party"],
        "position": [],
        "date": [],
    },
    gaps=("NA",),
)
_LEFT, _RIGHT = "left", "right"
_AT_ONCE = 500


@dataclass(frozen=True, order=True)
class Document:
    speaker: str
    side: str
    day: str
    text: str
    position: float = np.nan


@dataclass(frozen=True)
class Poles:
    """As the user gave them."""

    title: str
    left: Sequence[str]  # the sides that make each
    right: Sequence[str]
    left_name: str | None
    right_name: str | None


def read_documents(files: Sequence[Path], reading: Reading, report: ColumnReport) -> list[Document]:
    numbers = count(1)

    def document(row: Row) -> Document | None:
        if not (text := cleaning.clean_text(row.text("text"))):
            report.passed_over["with no text"] += 1
            return None
        position, moment = row.optional(spellings.number, "position"), row.optional(row.time, "date")
        speaker = row.text("speaker") or f"document {next(numbers)}"
        day = str(moment.date()) if moment else ""
        return Document(speaker, as_typed(row.text("side")), day, text, np.nan if position is None else position)

    try:
        return sorted(each for path in files for each in read_table(path, _COLUMNS, document, reading, report) if each)
    except BadFile as error:
        raise BadFile(error.path, error.problems, outcome="") from None


def learn_scale(documents: Sequence[Document], poles: Poles, method: Method) -> Scale:
    """Documents of any other side are left out."""
    if not documents:
        raise NotMeasurable("No row has a text to learn from.")
    speakers = _speakers(documents, poles)
    number = {key: at for at, key in enumerate(speakers)}
    used = [each for each in documents if (each.speaker, each.side) in number]
    speaker = np.array([number[each.speaker, each.side] for each in used])
    method = method.model_copy(update={"anchor": _anchor(poles)})
    lexicon, parts = lexicon_for(method), []
    with progress.bar("Reading speeches", len(used)) as advance:
        for first in range(0, len(used), _AT_ONCE):
            parts.append((first, lexicon.find(each.text for each in used[first : first + _AT_ONCE])))
            advance(_AT_ONCE)
    found, members = Found.joined(parts), list(speakers.values())
    try:
        counts = count_member_phrases(members, speaker, np.zeros(len(used), bool), lexicon, found, method)
    except NotMeasurable:
        raise NotMeasurable(f"No phrase is used by {method.min_members_per_phrase} speakers. Add more.") from None
    days = [each.day for each in used if each.day]
    about = About(
        first_day=min(days, default=""),
        last_day=max(days, default=""),
        speeches=len(used),
        statements=0,
        reference_hash=rows_hash([each.speaker, each.side, each.day, each.text] for each in used),
        settings=counting_settings(method),
        speakers=members,
    )
    return pack_scale(about, counts, openings_of((each.text for each in used), speaker, counts, method))


def _speakers(documents: Sequence[Document], poles: Poles) -> dict[tuple[str, str], Speaker]:
    """By name and side, since one who changes sides is two speakers."""
    given: dict[tuple[str, str], list[float]] = defaultdict(list)
    for each in documents:
        given[each.speaker, each.side] += [] if np.isnan(each.position) else [each.position]
    position = {key: fmean(own) for key, own in given.items() if own}
    if poles.left or poles.right:
        pole_of = _pole_of_side(Counter(each.side for each in documents), poles)
        pole = {key: pole_of[key[1]] for key in given if key[1] in pole_of}
    elif len(set(position.values())) > 1:
        middle = median(set(position.values()))
        middle = 0 if min(position.values()) < 0 < max(position.values()) else middle
        pole = {key: _RIGHT if own > middle else _LEFT for key, own in position.items()}
    else:
        sides = listed(side for side, _ in Counter(each.side for each in documents).most_common())
        raise UsageError(
            f"Say which sides make the two poles, with --left and --right. The sides are: {sides}."
            if sides
            else "The documents need a column `side` or `position`. Name yours with --map side=YOURS."
        )
    left, right = ([position[key] for key in position if pole.get(key) == each] for each in (_LEFT, _RIGHT))
    if left and right and fmean(left) >= fmean(right):
        raise UsageError("The positions of --left are the higher ones. They must rise toward --right: swap the two.")
    return {key: Speaker(key[0], own, position.get(key)) for key, own in pole.items()}


def _pole_of_side(sides: Counter[str], poles: Poles) -> dict[str, str]:
    left, right = ({as_typed(side) for side in each} for each in (poles.left, poles.right))
    if not left or not right or left & right:
        raise UsageError("--left and --right each need at least one side, and none in common.")
    if absent := sorted((left | right) - set(sides)):
        raise TiltmeterError(f"No document is of the side {absent[0]!r}. The sides are: {listed(sides) or 'none'}.")
    return dict.fromkeys(left, _LEFT) | dict.fromkeys(right, _RIGHT)


def _anchor(poles: Poles) -> Anchor:
    """Party names are often plain words, so they get no special reading."""

    def pole(party: str, sides: Sequence[str], name: str | None, unnamed: str) -> Pole:
        member = name or (f"{' or '.join(sides)} speaker" if sides else unnamed)
        return Pole(party=party, member=member, names=[f"{party}pole"])

    return Anchor(
        corpus="own",
        title=poles.title,
        positions="nominate",
        left=pole(_LEFT, poles.left, poles.left_name, "speaker with a low position"),
        right=pole(_RIGHT, poles.right, poles.right_name, "speaker with a high position"),
        words_before_name=0,
        words_after_name=0,
    )
