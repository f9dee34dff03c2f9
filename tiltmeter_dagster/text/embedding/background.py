"""Filling the vector cache from a second process, so that this one can use the time.

It is only a head start. Whatever goes wrong there is left for the caller's own `VectorCache` to meet and report.
"""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from tiltmeter_dagster.core import documents, progress
from tiltmeter_dagster.core.configuration.method import EmbeddingModel
from tiltmeter_dagster.core.garbage import collect_garbage_seldom
from tiltmeter_dagster.text.embedding.cache import VectorCache


@dataclass(frozen=True)
class _Order:
    cache: Path
    device: str
    model: EmbeddingModel
    passages: list[str]


class Embedder:
    def __init__(self, process: "subprocess.Popen[bytes]", sender: ThreadPoolExecutor) -> None:
        self._process, self._sender, self._count = process, sender, 0

    def begin(self, cache: VectorCache, model: EmbeddingModel, passages: Sequence[str]) -> None:
        if missing := cache.missing(model, passages):
            self._count = len(missing)
            self._sender.submit(self._send, documents.compact(_Order(cache.path, cache.device, model, missing)))
        else:
            self._process.kill()

    def wait(self) -> None:
        assert self._process.stdout
        with progress.bar("Embedding articles", self._count) as advance:
            while self._count and (line := self._process.stdout.readline()):
                self._count -= (done := int(line) if line.strip().isdigit() else 0)
                advance(done)

    def _send(self, order: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            pipe.write(order)


_running: ContextVar[Embedder | None] = ContextVar("embedder", default=None)


@contextmanager
def background_embedder() -> Iterator[Embedder]:
    """The process imports torch at once. If this one is killed, it ends too: at its next read or write."""
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as sender,
    ):
        token = _running.set(embedder := Embedder(process, sender))
        try:
            yield embedder
        finally:
            process.kill()
            _running.reset(token)


def wait_for_embedder() -> None:
    if embedder := _running.get():
        embedder.wait()


def _serve() -> None:
    collect_garbage_seldom()
    import tiltmeter_dagster.text.embedding.plain_bert  # noqa: F401

    order = documents.parse(_Order, sys.stdin.buffer.read())
    for count in VectorCache(order.cache, order.device).fill(order.model, order.passages):
        print(count, flush=True)


if __name__ == "__main__":
    _serve()
