"""What the coordinator asks of a worker, and what it gets back. A field that is a hash names another document."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.panel import Panel
from tiltmeter_dagster.core.software import Software

# The assets that a worker makes: all between the two that read the corpus, and ratings.json.
WORKER_ASSETS = (
    "blind_read",
    "member_phrases",
    "party_phrases",
    "article_phrases",
    "story_clusters",
    "coverage_matrix",
    "ca_axis",
    "language_scores",
    "orientation",
    "bootstrap_cis",
    "method_checks",
    "ratings",
)
# Those that can change a byte. Others may hold secrets, such as a webhook's address, and stay at home.
SENT_SETTINGS = {"embedding_device"}


@dataclass(frozen=True)
class Setup:
    software: Software
    panel: Panel
    method: Method
    settings: dict[str, str]  # only SENT_SETTINGS


@dataclass(frozen=True)
class Order:
    """Names all that the result follows from, so an order that was once carried out never is again."""

    snapshot_id: str
    setup: str
    texts: list[str]
    manifest: str
    reference: str | None  # without one, the articles are only embedded


@dataclass(frozen=True)
class Texts:
    payloads: list[str]  # each as the corpus hashes it


@dataclass(frozen=True)
class Vectors:
    by_key: dict[str, Annotated[str, Field(pattern="^([0-9a-f]{8})+$")]]  # rows of the vector cache, in hex


@dataclass(frozen=True)
class Result:
    lines: str  # a saved result's file: its header, then its value


@dataclass(frozen=True)
class Receipt:
    order: str
    vectors: str  # those that the worker had to compute
    results: dict[str, str]  # by asset
    not_measurable: str | None = None
