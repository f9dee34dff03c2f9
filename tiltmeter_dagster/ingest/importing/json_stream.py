"""Walking a JSON document of any length, with Python's own decoder for each part that is no longer than a row.

Streaming libraries refuse the NaN that Python and pandas write, and put no bound on one value.
"""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from tiltmeter_dagster.ingest.importing.decoding import BLOCK
from tiltmeter_dagster.ingest.importing.raw import MAX_ROW_CHARACTERS, Unreadable

DECODER = json.JSONDecoder(parse_constant=lambda _: None)
_SPACE = re.compile(r"[\s\ufeff]*")
_LOOKAHEAD = 32  # a number, word or escape that ends nearer than this to the end of the buffer may be cut


class JsonStream:
    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks, self._buffer, self._ended = blocks, "", False
        self._at = self._counted = 0
        self._line = 1

    @property
    def line(self) -> int:
        self._line += self._buffer.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def peek(self) -> str:
        """The next character that is not a space, or none at the end."""
        skipped = 0
        while True:
            start, self._at = self._at, _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._buffer) or self._ended:
                return self._buffer[self._at : self._at + 1]
            if (skipped := skipped + self._at - start) > MAX_ROW_CHARACTERS:
                raise Unreadable(f"it has more blank space than the limit of {MAX_ROW_CHARACTERS:,} characters")
            self._read(BLOCK)

    def value(self) -> tuple[Any, str] | None:
        """The next value and its text. None, and nothing is passed, if it is longer than a row may be."""
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._at)
                if end - self._at > MAX_ROW_CHARACTERS:
                    return None
                if self._ended or end + _LOOKAHEAD < len(self._buffer):
                    text, self._at = self._buffer[self._at : end], end
                    return value, text
                del value
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos + _LOOKAHEAD >= len(self._buffer)
                if self._ended or not is_cut:
                    self._at = error.pos
                    raise self._invalid(error.msg.removesuffix(" at").removesuffix(" starting")) from None
            except ValueError:
                raise self._invalid("a number has thousands of digits") from None
            if (held := len(self._buffer) - self._at) > MAX_ROW_CHARACTERS + _LOOKAHEAD:
                return None
            self._read(min(3 * held, MAX_ROW_CHARACTERS - held))

    def members(self) -> Iterator[Any]:
        """Enters a list or an object, and gives each position or name. The caller then takes its value."""
        closing = "]" if self._take("[{") == "[" else "}"
        for position in count():
            if self.peek() == closing:  # at once, or after a stray comma
                self._take(closing)
                return
            if closing == "]":
                yield position
            elif self.peek() == '"' and (name := self.value()):
                self._take(":")
                yield name[0]
            else:
                raise self._invalid("Expecting a name in double quotes")
            if self._take("," + closing) == closing:
                return

    def skip_line(self) -> None:
        self._read(BLOCK)
        self._at = self._buffer.find("\n") + 1 or len(self._buffer)

    def _take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise self._invalid(f"Expecting {' or '.join(map(repr, marks))}")
        self._at += 1
        return mark

    def _read(self, characters: int) -> None:
        self._line, parts = self.line, [self._buffer[self._at :]]
        for block in self._blocks:
            parts.append(block)
            if (characters := characters - len(block)) < 0:
                break
        else:
            self._ended = True
        self._buffer, self._at, self._counted = "".join(parts), 0, 0

    def _invalid(self, cause: str) -> Unreadable:
        near = self._buffer[self._at : self._at + 30]
        return Unreadable(f"not valid JSON: line {self.line}: {cause}, at {repr(near) if near else 'the end'}")
