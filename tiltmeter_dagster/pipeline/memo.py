"""Lets the runs of one command share their work: within `remembering`, a step's last result is given again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.store.corpus import custody
from tiltmeter_dagster.store.corpus.store import open_corpus

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


@dataclass(frozen=True)
class _Memory:
    home: Home
    last: dict[object, tuple[object, Any]] = field(default_factory=dict)

    def corpus_version(self) -> custody.Head:
        with open_corpus(self.home.corpus_file) as corpus:
            return custody.head(corpus)


_memory: ContextVar[_Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(home: Home) -> Iterator[None]:
    token = _memory.set(_memory.get() or _Memory(home))
    try:
        yield
    finally:
        _memory.reset(token)


def remembered(step: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """For a step that depends on its arguments and the corpus alone. Nobody may alter what it returns."""

    @wraps(step)
    def recall(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        if not (memory := _memory.get()):
            return step(*arguments, **named)
        key = [memory.corpus_version(), *map(_content, (*arguments, *named.values())), *named]
        if step not in memory.last or not _same(memory.last[step][0], key):
            memory.last.pop(step, None)  # so that two results are never held at once
            memory.last[step] = key, step(*arguments, **named)
        value: Value = memory.last[step][1]
        return value

    return recall


def _content(argument: object) -> object:
    """Each run reads the home's configuration for itself."""
    return (argument, argument.panel, argument.method, argument.settings) if isinstance(argument, Home) else argument


def _same(one: object, other: object) -> bool:
    """Values that hold arrays are the same only as one object."""
    try:
        return one == other
    except ValueError:
        return False
