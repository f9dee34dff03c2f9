"""Running a pinned sentence-transformers model so that a vector depends on its passage alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tiltmeter_dagster.core.configuration.method import EmbeddingModel
from tiltmeter_dagster.core.configuration.settings import CPU
from tiltmeter_dagster.core.errors import TiltmeterError
from tiltmeter_dagster.text.embedding.model_files import model_folder

# Measured to be quicker than half or twice as many.
_TOKENS_IN_A_BATCH = 1024
# The tokenizer's own record of a passage is many times the size of its ids.
_TOKENIZED_AT_ONCE = 1024
# Matrices with fewer rows take another multiplication routine, whose last bit differs.
_FEWEST_TOKENS_TO_BATCH = 16


class DeviceUnavailable(TiltmeterError):
    """torch cannot compute on the device that settings.yaml names."""


class Model(Protocol):
    def tokens(self, passages: Sequence[str]) -> list[list[int]]: ...

    def embed(self, ids: Any) -> Any: ...


def encode(
    pin: EmbeddingModel, passages: Sequence[str], device: str = CPU
) -> Iterator[tuple[list[int], NDArray[np.float32]]]:
    """Yields positions in `passages` with their unit vectors, a batch at a time.

    Padding would make a vector depend on its batch mates, and so on what was cached before.
    Batches therefore hold passages of one token length, each run on a single thread.
    """
    model = _load(pin, device)
    import torch

    tokens = [
        np.array(ids, np.int32)
        for first in range(0, len(passages), _TOKENIZED_AT_ONCE)
        for ids in model.tokens(passages[first : first + _TOKENIZED_AT_ONCE])
    ]

    def run(batch: list[int]) -> tuple[list[int], NDArray[np.float32]]:
        ids = torch.from_numpy(np.array([tokens[position] for position in batch], np.int64)).to(device)
        with torch.inference_mode():
            return batch, torch.nn.functional.normalize(model.embed(ids)).cpu().numpy()

    # The largest go first, so that the threads finish together.
    batches = sorted(_equal_length_batches(tokens), key=lambda batch: -len(batch) * len(tokens[batch[0]]))
    threads = usable_cores() if device == CPU else 1
    workers = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
    try:
        yield from workers.map(run, batches)
    finally:
        workers.shutdown(cancel_futures=True)


def usable_cores() -> int:
    """Unlike os.cpu_count, this heeds the process's affinity and a container's quota."""
    from joblib import cpu_count

    return int(cpu_count())


def _equal_length_batches(tokens: list[NDArray[np.int32]]) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for position, ids in enumerate(tokens):
        by_length[len(ids)].append(position)
    for length, positions in by_length.items():
        size = max(1, _TOKENS_IN_A_BATCH // length) if length >= _FEWEST_TOKENS_TO_BATCH else 1
        for first in range(0, len(positions), size):
            yield positions[first : first + size]


@cache
def _load(pin: EmbeddingModel, device: str) -> Model:
    # The models are imported here because that takes seconds, and a warm cache never needs them.
    if device != CPU:
        _check_available(device)
    folder = model_folder(pin)
    from tiltmeter_dagster.text.embedding.plain_bert import load_if_plain

    if device == CPU and (plain := load_if_plain(folder)):
        return plain
    from tiltmeter_dagster.text.embedding.library_model import LibraryModel

    return LibraryModel(folder, device)


def _check_available(device: str) -> None:
    import torch

    try:
        torch.ones(1, device=device).cpu()
    except (AssertionError, ImportError, RuntimeError) as error:  # each backend fails in its own way
        cause = str(error).partition("\n")[0].partition(". ")[0]
        raise DeviceUnavailable(
            f"settings.yaml has embedding_device: {device}, which torch {torch.__version__} cannot use here: {cause}. "
            f"Install a build of torch for it, or set embedding_device: {CPU}."
        ) from error
