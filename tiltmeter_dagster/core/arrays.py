"""Array types that can be saved as JSON, and the few operations that the method shares."""

from base64 import b64decode, b64encode
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainSerializer, PlainValidator


def smallest(array: NDArray[Any]) -> NDArray[Any]:
    """Counts in the narrowest type that holds them, and anything else as it is."""
    is_counts = array.dtype.kind == "i" and array.size and array.min() >= 0
    return array.astype(np.min_scalar_type(array.max())) if is_counts else array


def _packed(array: NDArray[Any]) -> dict[str, Any]:
    """Raw bytes, because millions of counts take seconds to write and read as JSON numbers."""
    array = smallest(array)
    return {"type": array.dtype.str, "shape": array.shape, "bytes": b64encode(array.tobytes()).decode()}


def _unpacked(packed: dict[str, Any]) -> NDArray[Any]:
    array = np.frombuffer(b64decode(packed["bytes"]), packed["type"]).reshape(packed["shape"])
    return array.astype(np.int64 if array.dtype.kind in "iu" else array.dtype)


# NaN means "not measured" throughout the method.
Floats = Annotated[NDArray[np.float64], PlainValidator(_unpacked), PlainSerializer(_packed)]
Vectors = Annotated[NDArray[np.float32], PlainValidator(_unpacked), PlainSerializer(_packed)]
Ints = Annotated[NDArray[np.int64], PlainValidator(_unpacked), PlainSerializer(_packed)]
Mask = Annotated[NDArray[np.bool_], PlainValidator(_unpacked), PlainSerializer(_packed)]


def group_sums(groups: Ints, values: Floats | Mask, group_count: int) -> Floats:
    return np.bincount(groups, values, group_count).astype(np.float64)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """top / bottom, and zero where there is nothing to divide by."""
    quotient = np.zeros(np.broadcast_shapes(top.shape, bottom.shape))
    return np.divide(top, bottom, out=quotient, where=bottom > 0)


def positions_in(ordered: Ints, values: Ints) -> Ints:
    """Where each value lies in a sorted array, or -1."""
    if not len(ordered):
        return np.full(len(values), -1)
    at = np.minimum(np.searchsorted(ordered, values), len(ordered) - 1)
    return np.where(ordered[at] == values, at, -1)


def rounded(value: float) -> float | None:
    """A figure as it is published. Four decimals leave out the last bits, in which CPUs differ."""
    return None if np.isnan(value) else round(float(value), 4) + 0.0  # adding 0.0 turns -0.0 into 0.0
