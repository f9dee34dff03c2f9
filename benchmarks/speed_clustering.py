"""Clustering real articles beside scikit-learn's average linkage on the same vectors."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from speed_embedding import METHOD, archive_readings

from tiltmeter_dagster.text.embedding.cache import VectorCache
from tiltmeter_dagster.text.stories.clusters import QuietAllowance, cluster
from tiltmeter_dagster.text.stories.likeness import story_vectors, word_vectors


def archive_vectors(count: int, cache: Path) -> np.ndarray:
    """Without copies, which we count once and scikit-learn would count each time."""
    readings = archive_readings(count)
    meanings = VectorCache(cache).vectors(
        METHOD.embedding_model, [each.passage(METHOD.lede_words) for each in readings]
    )
    return np.unique(story_vectors(meanings, word_vectors(readings, METHOD), METHOD.word_share), axis=0)


def _measured(name: str, work: Callable[[], np.ndarray]) -> tuple[np.ndarray, float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    labels = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"  {name}: {wall:.2f} s ({cpu:.2f} s of CPU), {len(set(labels)):,} clusters")
    return labels, wall, cpu


def beside_scikit_learn(vectors: np.ndarray) -> bool:
    distance = METHOD.story_distance
    print(f"Clustering {len(vectors):,} articles of {vectors.shape[1]} dimensions")
    textbook = AgglomerativeClustering(None, distance_threshold=distance, metric="cosine", linkage="average")
    theirs, their_wall, their_cpu = _measured("scikit-learn", lambda: textbook.fit_predict(vectors))
    ours, wall, cpu = _measured("ours", lambda: cluster(vectors, distance).of_article)
    quiet = QuietAllowance(METHOD.quiet_allowance, METHOD.quiet_neighbours, METHOD.quiet_cosine, METHOD.crowded_cosine)
    _measured("ours, with the quiet allowance", lambda: cluster(vectors, distance, quiet).of_article)
    same = "the same" if adjusted_rand_score(theirs, ours) == 1 else "DIFFERENT"
    print(f"  {their_wall / wall:.0f} times as fast ({their_cpu / cpu:.0f} by CPU; target 15), with {same} clusters")
    return same == "the same" and their_wall >= 15 * wall


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=10_000)
    parser.add_argument("--vectors", type=Path, help="A vector cache to use and add to. Default: embed afresh.")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        vectors = archive_vectors(options.articles, options.vectors or Path(scratch, "vectors.sqlite"))
    sys.exit(0 if beside_scikit_learn(vectors) else "Clustering: MISSED")
