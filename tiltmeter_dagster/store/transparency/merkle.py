"""The Merkle tree of RFC 6962. Leaves are read as a stream, and no node is stored."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice


def leaf_hash(data: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + data).digest()


def _node_hash(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\x01" + left + right).digest()


def root(leaves: Iterable[bytes]) -> bytes:
    peaks: list[bytes] = []  # the roots of the complete subtrees so far, largest first
    for count, data in enumerate(leaves, start=1):
        peaks.append(leaf_hash(data))
        for _ in range((count & -count).bit_length() - 1):
            peaks[-2:] = [_node_hash(*peaks[-2:])]
    while len(peaks) > 1:
        peaks[-2:] = [_node_hash(*peaks[-2:])]
    return peaks[0] if peaks else hashlib.sha256().digest()


def inclusion_path(leaves: Iterable[bytes], index: int, size: int) -> list[bytes]:
    return _roots(leaves, _inclusion_spans(index, range(size)))


def consistency_path(leaves: Iterable[bytes], old_size: int, size: int) -> list[bytes]:
    return _roots(leaves, _consistency_spans(old_size, range(size)))


def proves_inclusion(path: Sequence[bytes], data: bytes, index: int, size: int, tree_root: bytes) -> bool:
    if not 0 <= index < size or len(spans := _inclusion_spans(index, range(size))) != len(path):
        return False
    known = {range(index, index + 1): leaf_hash(data), **dict(zip(spans, path, strict=True))}
    return _root_from(known, range(size)) == tree_root


def proves_consistency(path: Sequence[bytes], old_size: int, old_root: bytes, size: int, new_root: bytes) -> bool:
    if not 0 <= old_size <= size or len(spans := _consistency_spans(old_size, range(size))) != len(path):
        return False
    if old_size == 0:
        return old_root == root([]) and (size > 0 or new_root == old_root)
    # A path leaves out the old root where that is itself a node of the new tree.
    known = dict(zip(spans, path, strict=True))
    if old_size == size or old_size.bit_count() == 1:
        known[range(old_size)] = old_root
    return (_root_from(known, range(old_size)), _root_from(known, range(size))) == (old_root, new_root)


def _halves(span: range) -> tuple[range, range]:
    split = 1 << (len(span) - 1).bit_length() - 1  # the largest power of two below its length
    return span[:split], span[split:]


def _inclusion_spans(index: int, span: range) -> list[range]:
    """The leaves under each hash of a path, in the order of section 2.1.1."""
    if len(span) == 1:
        return []
    left, right = _halves(span)
    return [*_inclusion_spans(index, left), right] if index in left else [*_inclusion_spans(index, right), left]


def _consistency_spans(old_size: int, span: range) -> list[range]:
    """Likewise for section 2.1.2."""
    if old_size in (0, span.stop):
        return [span] if span.start else []
    left, right = _halves(span)
    if old_size <= left.stop:
        return [*_consistency_spans(old_size, left), right]
    return [*_consistency_spans(old_size, right), left]


def _roots(leaves: Iterable[bytes], spans: list[range]) -> list[bytes]:
    """A path's spans do not overlap, so one pass over the leaves gives them all."""
    stream, position, found = iter(leaves), 0, {}
    for span in sorted(spans, key=lambda span: span.start):
        found[span] = root(islice(stream, span.start - position, span.stop - position))
        position = span.stop
    return [found[span] for span in spans]


def _root_from(known: Mapping[range, bytes], span: range) -> bytes:
    if span in known:
        return known[span]
    return _node_hash(*(_root_from(known, half) for half in _halves(span)))
