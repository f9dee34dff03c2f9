"""A window's intermediate results, as the tables that a researcher would ask for."""

import numpy as np
import pandas as pd

from tiltmeter_dagster.core.arrays import group_sums
from tiltmeter_dagster.lean.article_scores import score_articles
from tiltmeter_dagster.lean.language import balanced, pull_of_uses
from tiltmeter_dagster.pipeline import steps
from tiltmeter_dagster.pipeline.evaluation import Evaluation

# With their Table Schema types. The coverage table's other columns, one for each story, are numbers.
TABLE_COLUMNS = {
    "coverage": {"outlet": "string"},
    "article_scores": {
        **dict.fromkeys(("outlet", "url", "title"), "string"),
        "story": "integer",
        **dict.fromkeys(("political", "political_story"), "boolean"),
        "phrases": "integer",
        **dict.fromkeys(("language", "part"), "number"),
    },
    "phrase_weights": {
        "phrase": "string",
        "weight": "number",
        **dict.fromkeys(("democrats", "republicans", "articles"), "integer"),
    },
    "draws": {"round": "integer", "outlet": "string", "score": "number"},
}
_LAST_WITH_THE_WINDOWS_FACTOR = 2  # the method, in an article's score. `verify` still needs it
_DTYPES = {"string": "str", "integer": "Int64", "boolean": "boolean", "number": "float64"}


def column_type(table: str, column: str) -> str:
    return TABLE_COLUMNS[table].get(column, "number")


def typed(table: str, frame: pd.DataFrame) -> pd.DataFrame:
    return frame.astype({column: _DTYPES[column_type(table, column)] for column in frame.columns})


def result_tables(evaluation: Evaluation) -> dict[str, pd.DataFrame]:
    tables = {
        "coverage": _coverage(evaluation),
        "article_scores": _article_scores(evaluation),
        "phrase_weights": _phrase_weights(evaluation),
        "draws": _draws(evaluation),
    }
    # An article's part is small, and an outlet's parts should still add up.
    return {name: typed(name, frame.round(6 if "part" in frame else 4)) for name, frame in tables.items()}


def _coverage(evaluation: Evaluation) -> pd.DataFrame:
    coverage, eligible = (
        evaluation[steps.coverage_matrix],
        evaluation[steps.snapshot_manifest].eligible(evaluation.method),
    )
    outlets = pd.Index(evaluation[steps.snapshot_manifest].outlets, name="outlet")
    return pd.DataFrame(coverage.ran + coverage.unseen, outlets)[eligible].rename(columns=str).reset_index()


def _article_scores(evaluation: Evaluation) -> pd.DataFrame:
    language, congress = evaluation[steps.language_scores], evaluation[steps.party_phrases]
    coverage = evaluation[steps.coverage_matrix]
    uses, count = language.uses, len(language.political)
    frame = pd.DataFrame(map(vars, evaluation[steps.snapshot_manifest].articles))[["outlet", "url", "title"]]
    stories = pd.DataFrame({"story": range(len(coverage.political)), "political": coverage.political})
    stories = (
        stories.set_index(coverage.story_clusters).reindex(evaluation[steps.story_clusters].of_article).reset_index()
    )
    credit = pd.Series(group_sums(uses.article, uses.credit, count)).replace(0, np.nan)
    if evaluation.method_version > _LAST_WITH_THE_WINDOWS_FACTOR:
        counted = (uses.article, uses.phrase, uses.credit, count)
        scores = score_articles(*counted, congress.leans, congress.spread, evaluation.method).score
    else:
        scores = np.tanh(group_sums(uses.article, uses.credit * language.estimate.leans, count) / credit)
    return frame.assign(
        story=stories.story,
        political=language.political,
        political_story=stories.political,
        phrases=np.bincount(uses.article, minlength=count),
        language=scores,
        part=pd.Series(group_sums(uses.article, pull_of_uses(language), count)).where(credit.notna()),
    )


def _phrase_weights(evaluation: Evaluation) -> pd.DataFrame:
    congress, language = evaluation[steps.party_phrases], evaluation[steps.language_scores]
    used, articles = np.unique(language.uses.phrase, return_counts=True)
    columns = {
        "phrase": [evaluation[steps.member_phrases].vocabulary.phrases[phrase] for phrase in used],
        "weight": balanced(congress.leans.own[used], language.estimate.left_factor),
        "democrats": congress.left_users[used],
        "republicans": congress.right_users[used],
        "articles": articles,
    }
    return pd.DataFrame(columns)


def _draws(evaluation: Evaluation) -> pd.DataFrame:
    scored = ~np.isnan(evaluation[steps.orientation].score)
    draws, outlets = (
        evaluation[steps.bootstrap_cis].draws[:, scored],
        np.array(evaluation[steps.snapshot_manifest].outlets)[scored],
    )
    rounds = np.arange(len(draws)).repeat(len(outlets))
    return pd.DataFrame({"round": rounds, "outlet": np.tile(outlets, len(draws)), "score": draws.ravel()})
