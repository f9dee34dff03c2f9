"""Embedding beside the machine's matrix-multiply limit and the plain recipe; its start-up; reading the cache."""

import argparse
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from common import archive_rows

from tiltmeter_dagster.core.configuration.method import Method
from tiltmeter_dagster.core.configuration.yaml_files import read_shipped
from tiltmeter_dagster.text.embedding.cache import VectorCache
from tiltmeter_dagster.text.embedding.encoder import usable_cores
from tiltmeter_dagster.text.embedding.model_files import model_folder
from tiltmeter_dagster.text.reading import Reading

METHOD = read_shipped("method.yaml", Method)
_TURNS = 8
_OUR_START = """
from tiltmeter_dagster.core.configuration.yaml_files import read_shipped
from tiltmeter_dagster.text.embedding.encoder import encode
from tiltmeter_dagster.core.configuration.method import Method
list(encode(read_shipped("method.yaml", Method).embedding_model, ["The ferry sank."]))
"""
_PLAIN_START = """
import sys
from sentence_transformers import SentenceTransformer
SentenceTransformer(sys.argv[1], device="cpu").encode(["The ferry sank."])
"""


def archive_readings(count: int) -> list[Reading]:
    return [Reading(row["title"], row.get("body") or row["summary"]) for row in islice(archive_rows(), count)]


def _now() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def _multiply(width: int, inner: int) -> tuple[float, np.ndarray]:
    """Operations done, and wall and CPU seconds, with every core on matrices of the model's widths."""
    import torch

    rows, repeats, cores = 1024, 40, usable_cores()
    states, weights = torch.rand(rows, width), torch.rand(inner, width)

    def work(_: int) -> None:
        product = torch.empty(rows, inner)
        for _ in range(repeats):
            torch.mm(states, weights.T, out=product)

    with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as workers:
        start = _now()
        list(workers.map(work, range(cores)))
        return 2.0 * rows * width * inner * repeats * cores, _now() - start


def throughput(count: int) -> bool:
    import torch
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    folder = model_folder(METHOD.embedding_model)
    config, library = json.loads((folder / "config.json").read_bytes()), SentenceTransformer(str(folder), device="cpu")
    width, inner = config["hidden_size"], config["intermediate_size"]
    passages = list(dict.fromkeys(each.passage(METHOD.lede_words) for each in archive_readings(count)))
    ids = library.tokenizer(passages, truncation=True, max_length=library.max_seq_length)["input_ids"]
    lengths = np.array(list(map(len, ids)), float)
    # A token's four projections and two feed-forward products, and its attention to the others, in each layer.
    needed = 2 * config["num_hidden_layers"] * (lengths * width * (4 * width + 2 * inner + 2 * lengths)).sum()

    with TemporaryDirectory() as scratch:
        cache, ours, rates = VectorCache(Path(scratch, "vectors.sqlite")), np.zeros(2), []
        cache.vectors(METHOD.embedding_model, ["The ferry sank."])
        # In turns, so that both meet the same load on the machine. By length, so that the batches are one run's.
        for turn in np.array_split(np.argsort(lengths), _TURNS):
            operations, seconds = _multiply(width, inner)
            rates.append(operations / seconds)
            start = _now()
            cache.vectors(METHOD.embedding_model, [passages[at] for at in turn])
            ours += _now() - start
        start = _now()
        cache.vectors(METHOD.embedding_model, passages)
        cached = (_now() - start)[0]

    torch.set_num_threads(1)
    sample, start = passages[::8], _now()
    library.encode(sample, normalize_embeddings=True)
    plain = len(sample) / (_now() - start)
    rate, limit = len(passages) / ours, np.median(rates, axis=0) / needed * len(passages)
    print(f"Embedding {len(passages):,} passages of {lengths.mean():.0f} tokens on {usable_cores()} cores")
    for at, unit in enumerate(("second", "CPU second")):
        print(
            f"  {rate[at]:.0f} a {unit}: {rate[at] / limit[at]:.0%} of the matrix-multiply limit of {limit[at]:.0f} "
            f"(target 85%). Plain recipe: {plain[at]:.0f}"
        )
    print(f"  Read again from the cache in {cached:.2f} s, against {ours[0]:.1f} s to embed")
    return bool(rate[0] >= 0.85 * limit[0])


def start_up() -> None:
    seconds = []
    for script in (_OUR_START, _PLAIN_START):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", script, model_folder(METHOD.embedding_model)], check=True, capture_output=True
        )
        seconds.append(time.perf_counter() - start)
    print(f"A new process's first vector: {seconds[0]:.1f} s. With sentence-transformers: {seconds[1]:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=4000)
    met = throughput(parser.parse_args().passages)
    start_up()
    sys.exit(0 if met else "Embedding: MISSED")
