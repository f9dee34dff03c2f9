"""A file's bytes as text, a block at a time, and as lines of a bounded length."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from tiltmeter_dagster.core.files import WINDOWS_ENCODING, encoding_of
from tiltmeter_dagster.ingest.importing.raw import MAX_ROW_CHARACTERS, Unreadable, too_long

BLOCK = 2**16
_BLOCKS_SAMPLED = 1024
# UTF-8 as it reads in Windows' encoding. One damaged byte would otherwise garble every accent of a file, for good.
_GARBLED = re.compile("[ÂÃ][\xa0-\xbf]|â€")


class Text:
    """Each call of `blocks` or `lines` starts again from the top."""

    def __init__(self, content: IO[bytes]) -> None:
        self._content = content
        self.encoding = encoding_of(_sample(content))
        content.seek(0)
        self.opening = content.read(BLOCK).decode(self.encoding, "replace").lstrip("\ufeff").lstrip()
        self.is_empty = not self.opening and not content.read(1)

    def blocks(self) -> Iterator[str]:
        self._content.seek(0)
        decoder, line = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)(), translate=False), 1
        while True:
            content = self._content.read(BLOCK)
            try:
                block = decoder.decode(content, final=not content)
            except UnicodeDecodeError as error:
                line += _line_ends(error.object[: error.start].decode(self.encoding, "replace"))
                raise Unreadable(f"line {line} is not {self.encoding} text; save the file as UTF-8") from None
            if self.encoding == WINDOWS_ENCODING and (garbled := _GARBLED.search(block)):
                line += _line_ends(block[: garbled.start()])
                raise Unreadable(f"line {line} is UTF-8, and other bytes of the file are not; save it as UTF-8")
            yield block
            if not content:
                return
            line += _line_ends(block)

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self.batches_of_lines())

    def batches_of_lines(self) -> Iterator[list[str]]:
        """Whole lines, with their ends. A block's worth at a time, so that no Python runs for each."""
        begun: list[str] = []
        length = count = 0
        for block in chain(self.blocks(), [None]):
            lines = [""] if block is None else io.StringIO(block, newline="").readlines()
            rest = lines.pop() if block and block[-1] not in "\r\n" else ""
            if length + len(lines[0] if lines else rest) > MAX_ROW_CHARACTERS:
                raise too_long(f"line {count + 1}")
            if lines:
                lines[0], begun, length = "".join([*begun, lines[0]]), [], 0
                if lines[0].startswith("\ufeff") or "\ufeff" in (block or ""):  # also where files were joined
                    lines = [line.removeprefix("\ufeff") for line in lines]
                count += len(lines)
                yield lines if lines[0] else lines[1:]
            begun.append(rest)
            length += len(rest)


def _line_ends(text: str) -> int:
    return text.count("\n") or text.count("\r")


def _sample(content: IO[bytes]) -> bytes:
    """ASCII reads alike in every encoding, so the first block with anything else decides."""
    content.seek(0)
    for _ in range(_BLOCKS_SAMPLED):
        if not (block := content.read(BLOCK)):
            break
        if not block.isascii():
            if len(sample := block + content.read(BLOCK)) < 2 * BLOCK:
                return sample
            # Up to a whole character: in UTF-16, the bytes D8 to DB open a pair.
            ends = (end for end in range(len(sample), 0, -4) if max(sample[end - 2 : end]) < 0x80)
            return sample[: next(ends, 0)]
    return b"ascii"
