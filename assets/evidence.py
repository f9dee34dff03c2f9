"""The assets that judge and explain a window. Every scored window gets this far, passed or not."""

import dagster as dg

from tiltmeter_dagster.analyses.measures.findings import Measures
from tiltmeter_dagster.assets import summaries
from tiltmeter_dagster.assets.results import PER_WINDOW, SAVED_PER_WINDOW, described, made_from, saved
from tiltmeter_dagster.core import documents
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.references import read_references
from tiltmeter_dagster.formats.presentation import Presentation
from tiltmeter_dagster.lean.coverage import Coverage
from tiltmeter_dagster.lean.language import Language
from tiltmeter_dagster.lean.member_phrases import MemberPhrases
from tiltmeter_dagster.lean.orientation import Orientation
from tiltmeter_dagster.lean.scale import PartyPhrases
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evidence import Evidence, gather_evidence, quoter
from tiltmeter_dagster.pipeline.manifest import Manifest
from tiltmeter_dagster.pipeline.ratings import Ratings
from tiltmeter_dagster.pipeline.readings import Readings
from tiltmeter_dagster.pipeline.reference_corpus import ReferenceCorpus
from tiltmeter_dagster.pipeline.speech_examples import SpeechExamples
from tiltmeter_dagster.release.drafts import write_draft
from tiltmeter_dagster.resources.clock import Clock
from tiltmeter_dagster.site.edition import Edition
from tiltmeter_dagster.text.stories.clusters import Clusters
from tiltmeter_dagster.validation.gate import Verdict, judge


@dg.asset(**SAVED_PER_WINDOW, group_name="evidence")
def validation_gate(home: dg.ResourceParam[Home], ratings: Ratings) -> dg.MaterializeResult[Verdict]:
    """The verdict: do the scores reach Spearman's ρ of 0.7 against verified values from both raters?

    A window that does not pass is an ordinary result, not a failed run. Its draft is written and withheld.
    """
    verdict = judge(documents.readable(ratings), read_references(home))
    return saved(verdict, summaries.of_verdict(verdict))


@dg.asset(**SAVED_PER_WINDOW, group_name="evidence")
def outlet_evidence(
    home: dg.ResourceParam[Home],
    snapshot_manifest: Manifest,
    blind_read: Readings,
    story_clusters: Clusters,
    coverage_matrix: Coverage,
    member_phrases: MemberPhrases,
    party_phrases: PartyPhrases,
    language_scores: Language,
    orientation: Orientation,
) -> dg.MaterializeResult[Evidence]:
    """The stories and phrases that moved each outlet most, each way, as headlines and short quotations."""
    evidence = gather_evidence(
        snapshot_manifest,
        story_clusters,
        coverage_matrix,
        member_phrases.vocabulary,
        party_phrases,
        language_scores,
        orientation,
        quoter(blind_read.articles, home.method),
    )
    return saved(evidence, summaries.of_evidence(evidence))


@dg.asset(**SAVED_PER_WINDOW, group_name="evidence")
def speech_examples(
    home: dg.ResourceParam[Home],
    reference_corpus: ReferenceCorpus,
    member_phrases: MemberPhrases,
    outlet_evidence: Evidence,
) -> dg.MaterializeResult[SpeechExamples]:
    """For each phrase that the pages show, a floor speech that uses it."""
    found = steps.speech_examples_of(home, reference_corpus, member_phrases, outlet_evidence)
    return saved(found, summaries.of_speech_examples(found))


@dg.asset(**PER_WINDOW, group_name="evidence")
def evidence_pages(
    home: dg.ResourceParam[Home],
    clock: Clock,
    ratings: Ratings,
    validation_gate: Verdict,
    outlet_evidence: Evidence,
    snapshot_manifest: Manifest,
    speech_examples: SpeechExamples,
    coverage_measures: Measures,
) -> dg.MaterializeResult[None]:
    """The draft, in the home's drafts/ folder: the pages that a release would have, each marked as a draft."""
    edition = Edition(
        ratings=ratings,
        verdict=validation_gate,
        evidence=outlet_evidence,
        manifest=snapshot_manifest,
        speech_examples=speech_examples,
        measures=coverage_measures,
        panel=home.panel,
        presentation=Presentation.of(home.settings),
    )
    file_hashes = write_draft(home, edition, clock.now())
    metadata = summaries.of_draft(ratings.window, validation_gate, file_hashes, clock.now())
    inputs = made_from(
        ratings=ratings,
        validation_gate=validation_gate,
        outlet_evidence=outlet_evidence,
        snapshot_manifest=snapshot_manifest,
        speech_examples=speech_examples,
        coverage_measures=coverage_measures,
    )
    return described(content_hash(file_hashes), inputs | metadata)
