"""The public record of every attempt to publish, and of the windows that the gate withheld. It holds no score."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from filelock import BaseFileLock, FileLock
from pydantic import ValidationError

from tiltmeter_dagster import __version__
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.methods import method_hash, shipped_method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.configuration.reserve import is_standard
from tiltmeter_dagster.core.errors import GateNotPassed, TiltmeterError, UsageError
from tiltmeter_dagster.core.files import write_atomically
from tiltmeter_dagster.core.hashing import sha256
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.notices import NOTICE
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.core.window import Window, timestamp
from tiltmeter_dagster.pipeline.calendar import is_on_cadence
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.validation.gate import Verdict

OTHER_METHOD = "The method differs from the shipped one"
_WHAT_WAS_JUDGED = ("reasons", "raters", "method_hash", "panel_hash", "references_hash", "corpus_hash")


@dataclass(frozen=True)
class Agreement:
    rater: str
    rho: float | None
    n: int


@dataclass(frozen=True, kw_only=True)
class LoggedAttempt:
    format_version: int = 1
    snapshot_id: str
    attempted_at: str
    run_id: str | None
    outcome: Literal["passed", "withheld", "refused"]
    reasons: list[str]
    raters: list[Agreement]
    custom: list[str]
    pipeline_version: str
    method_hash: str
    panel_hash: str
    references_hash: str
    corpus_hash: str | None
    notice: str = NOTICE


@dataclass(frozen=True)
class LogHead:
    lines: int
    sha256: str


def log_head(lines: list[bytes]) -> LogHead:
    return LogHead(len(lines), sha256(b"".join(lines)))


def read_attempts(home: Home) -> list[LoggedAttempt]:
    attempts, path = [], home.attempts_file
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else [], start=1):
        try:
            attempts.append(documents.parse(LoggedAttempt, line))
        except ValidationError as error:
            raise TiltmeterError(f"{path}, line {number}, is damaged: {error.errors()[0]['msg']}") from error
    return attempts


@dataclass(frozen=True)
class Attempt:
    """One try at publishing a window. Steps that share a run log each outcome once."""

    home: Home
    window: Window
    now: datetime
    run_id: str | None = None

    def log_verdict(self, ratings: Ratings, verdict: Verdict) -> None:
        self._append(self._judged(ratings, verdict))

    def head_once_logged(self, ratings: Ratings, verdict: Verdict) -> LogHead:
        """It holds for as long as the caller holds the log."""
        return log_head(self._log_with(self._judged(ratings, verdict)))

    def holding_the_log(self) -> BaseFileLock:
        return FileLock(self.home.staging / "attempts.lock", is_singleton=True)

    def is_withheld(self, ratings: Ratings, verdict: Verdict) -> bool:
        """Whether this very failure is on record."""
        try:
            logged = documents.read(LoggedAttempt, self._withheld_file)
        except (OSError, TiltmeterError):
            return False
        entry = self._judged(ratings, verdict)
        return all(getattr(logged, name) == getattr(entry, name) for name in _WHAT_WAS_JUDGED)

    def _judged(self, ratings: Ratings, verdict: Verdict) -> LoggedAttempt:
        if verdict.peek:
            raise TiltmeterError("A peek is no attempt to publish, and is never logged.")
        return replace(
            self._refusal(),
            outcome="passed" if verdict.passed else "withheld",
            reasons=verdict.reasons,
            raters=[Agreement(each.rater, each.rho, each.n) for each in verdict.raters],
            method_hash=ratings.method_hash,
            panel_hash=ratings.panel_hash,
            references_hash=verdict.references_hash,
            corpus_hash=ratings.corpus_hash,
        )

    @contextmanager
    def logging_refusal(self) -> Iterator[None]:
        """Logs what stops the attempt, short of the gate. A message may name local folders, so it stays out."""
        try:
            yield
        except TiltmeterError as error:
            if not isinstance(error, GateNotPassed | UsageError):
                self._append(self._refusal())
            raise

    def _refusal(self) -> LoggedAttempt:
        home = self.home
        return LoggedAttempt(
            snapshot_id=self.window.snapshot_id,
            attempted_at=timestamp(self.now),
            run_id=self.run_id,
            outcome="refused",
            reasons=["The window could not be scored, or a check other than the gate stopped its release."],
            raters=[],
            custom=custom_reasons(self.window, home.method, home.panel),
            pipeline_version=__version__,
            method_hash=method_hash(home.method),
            panel_hash=home.panel.content_hash,
            references_hash=read_references(home).content_hash,
            corpus_hash=None,
        )

    @property
    def _withheld_file(self) -> Path:
        return self.home.withheld(self.window) / "withheld.json"

    def _append(self, entry: LoggedAttempt) -> None:
        with self.holding_the_log():
            write_atomically(self.home.attempts_file, b"".join(self._log_with(entry)))
            if entry.outcome == "withheld":
                write_atomically(self._withheld_file, documents.readable(entry))

    def _log_with(self, entry: LoggedAttempt) -> list[bytes]:
        path = self.home.attempts_file
        lines = path.read_bytes().splitlines(keepends=True) if path.exists() else []
        marks = [f'"{value}"'.encode() for value in (entry.run_id, entry.outcome)]
        if entry.run_id and any(all(mark in line for mark in marks) for line in lines):
            return lines
        return [*lines, documents.compact(entry) + b"\n"]


def custom_reasons(window: Window, method: Method, panel: Panel) -> list[str]:
    """What sets a release apart from the standard series, whose dates, method and panel nobody chose for it."""
    standard = shipped_method()
    changed = [name for name, value in method if value != getattr(standard, name)]
    reasons = {
        "The window is not on the declared cadence.": not is_on_cadence(window, method),
        f"{OTHER_METHOD} in {', '.join(changed)}.": changed,
        "The panel differs from the shipped one.": not is_standard(panel),
        "An outlet was swapped after the window had ended.": any(swap.day > str(window.end) for swap in panel.swaps),
    }
    return [reason for reason, applies in reasons.items() if applies]
