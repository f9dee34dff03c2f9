"""The gate (D7): whether a window's scores agree with both raters well enough to be published."""

import math
from dataclasses import dataclass, field

from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.arrays import rounded
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.references import RATER_NAMES, Rater, Reference, References, read_references
from tiltmeter_dagster.core.steps import step
from tiltmeter_dagster.lean.statistics import spearman
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.validation.agreement import SignalAgreement, signal_agreements, spearman_interval

MIN_RHO = 0.7
MIN_OUTLETS = 10
MIN_PANEL_PERCENT = 90
MIN_WATCHED_SHARE = 0.67

_VERIFY = (
    "Check each value against the rater's own page, then record its source and date and set verified: true "
    "in the home's config/reference_ratings.yaml, or use `tiltmeter import ratings FILE`."
)
_COLLECT = "Collect more from the outlets that were not measured: `tiltmeter status` shows their feeds."
_KEEP_RUNNING = "Keep `tiltmeter up` running until a whole window has been collected."
_ENLARGE = f"Use a panel of at least {MIN_OUTLETS} outlets that both raters rate."
_WAIT = (
    "Leave this window unpublished and keep collecting. If windows go on failing, change the method, "
    "never the panel or the dates."
)
_ORIENT = "Add a year or two of both parties' speeches with `tiltmeter collect congress`, and score again."


@dataclass(frozen=True)
class RaterAgreement:
    rater: Rater
    rho: float | None
    rho_low: float | None
    rho_high: float | None
    n: int
    n_required: int
    passed: bool
    values: list[Reference]  # those that were compared
    signals: list[SignalAgreement] = field(default_factory=list)  # empty before version 0.2.0

    def summary(self) -> str:
        # Cut, not rounded, so that a failing 0.6996 never reads as 0.700.
        rho = "not measured" if self.rho is None else f"= {math.floor(round(self.rho * 1000, 6)) / 1000:.3f}"
        interval = "" if self.rho_low is None else f" (95% interval {self.rho_low:.2f} to {self.rho_high:.2f})"
        return f"{RATER_NAMES[self.rater]}: ρ {rho} over {self.n} outlets{interval}"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    format_version: int = 1
    snapshot_id: str
    passed: bool
    peek: bool
    notice: str = NOTICE
    ratings_sha256: str
    references_hash: str
    min_rho: float = MIN_RHO
    panel_size: int
    orientation_reliable: bool
    raters: list[RaterAgreement]
    reasons: list[str]
    advice: list[str]

    def explanation(self) -> str:
        advice = ["What you can do:", *(f"  {advice}" for advice in self.advice)]
        return "\n".join([self.findings(), *([] if self.passed else advice)])

    def findings(self) -> str:
        if self.passed:
            return "\n".join(["The gate passed.", *(f"  {rater.summary()}" for rater in self.raters)])
        lines = [
            f"The gate did not pass for {self.snapshot_id}.",
            *(f"  {reason}" for reason in self.reasons),
        ]
        lines += [f"  {rater.summary()}, which is enough." for rater in self.raters if rater.passed]
        return "\n".join(lines)


def judge(ratings_json: bytes, references: References, *, peek: bool = False) -> Verdict:
    """Judges the very bytes of a ratings.json. A peek also uses unverified values, and never passes."""
    ratings = documents.parse(Ratings, ratings_json)
    raters = [_compare(ratings, rater, references.usable(rater, peek=peek)) for rater in RATER_NAMES]
    failures = [_failure(rater, ratings, references, peek) for rater in raters if not rater.passed]
    if not ratings.orientation.reliable:
        advice = _WAIT if ratings.score_from == "first_axis" else _ORIENT
        failures.append((f"Orientation is not reliable: {ratings.orientation.reason}.", advice))
    if ratings.congress.ready_scale:
        reason = "It was scored with the ready scale, and a release needs its own speeches."
        failures.append((" ".join([reason, *ratings.ready_scale_notes()[1:]]), _ORIENT))
    if ratings.watched_share is not None and ratings.watched_share < MIN_WATCHED_SHARE:
        watched = f"Feeds were watched for {ratings.watched_share:.0%} of the window"
        failures.append((f"{watched}; the gate needs {MIN_WATCHED_SHARE:.0%}.", _KEEP_RUNNING))
    if peek:
        failures.append(("A peek may use unverified values, so it never passes.", _VERIFY))
    return Verdict(
        snapshot_id=ratings.snapshot_id,
        passed=not failures,
        peek=peek,
        ratings_sha256=sha256(ratings_json),
        references_hash=references.content_hash,
        panel_size=len(ratings.outlets),
        orientation_reliable=ratings.orientation.reliable,
        raters=raters,
        reasons=[reason for reason, _ in failures],
        advice=list(dict.fromkeys(advice for _, advice in failures)),
    )


def outlets_required(panel_size: int) -> int:
    return max(MIN_OUTLETS, math.ceil(panel_size * MIN_PANEL_PERCENT / 100))


def _compare(ratings: Ratings, rater: Rater, usable: list[Reference]) -> RaterAgreement:
    scores = ratings.scores()
    values = [entry for entry in usable if entry.outlet in scores]
    theirs = {entry.outlet: entry.value for entry in values}
    rho = spearman(scores, theirs)
    low, high = spearman_interval(rho, len(values))
    required = outlets_required(len(ratings.outlets))
    # Rounding at the twelfth place only undoes the error of floating point in a ρ of exactly 0.7.
    passed = round(rho, 12) >= MIN_RHO and len(values) >= required
    signals = signal_agreements(ratings, theirs)
    return RaterAgreement(
        rater, rounded(rho), rounded(low), rounded(high), len(values), required, passed, values, signals
    )


def _failure(found: RaterAgreement, ratings: Ratings, references: References, peek: bool) -> tuple[str, str]:
    """Why one rater's test failed, and what to do about it."""
    if found.n >= found.n_required:
        return f"{found.summary()}; the gate needs {MIN_RHO}.", _WAIT
    panel = {rating.outlet for rating in ratings.outlets}
    rated = len(panel & {entry.outlet for entry in references.usable(found.rater, peek=peek)})
    reason = (
        f"{found.summary()}; the gate needs {found.n_required} outlets. Of the panel's {len(panel)}, "
        f"{rated} have a {'' if peek else 'verified '}value and {len(ratings.scores())} have a score."
    )
    if len(panel) < MIN_OUTLETS:
        return reason, _ENLARGE
    return reason, _VERIFY if rated < found.n_required else _COLLECT


@step(group="evidence")
def validation_gate(home: Home, ratings: Ratings) -> Verdict:
    """The verdict: do the scores reach Spearman's ρ of 0.7 against verified values from both raters?

    A window that does not pass is an ordinary result, not a failed run. Its draft is written and withheld.
    """
    return judge(documents.readable(ratings), read_references(home))
