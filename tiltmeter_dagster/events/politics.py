"""Whether news is political: a logistic regression on its embedding. benchmarks/politics.py fits and measures it."""

import json
from importlib.resources import files

import numpy as np

from tiltmeter_dagster.core.arrays import Floats, Vectors
from tiltmeter_dagster.core.configuration.method import EmbeddingModel

WEIGHTS_FILE = files(__package__) / "politics_weights.json"


def political_log_odds(meanings: Vectors, model: EmbeddingModel) -> Floats | None:
    """For each article. None for the vectors of any other model than the one that the weights were fitted on."""
    fitted = json.loads(WEIGHTS_FILE.read_bytes())
    if model.weights_sha256 != fitted["embedding_sha256"]:
        return None
    log_odds: Floats = np.einsum("ij,j->i", meanings, fitted["weights"], dtype=np.float64) + fitted["intercept"]
    return log_odds
