"""Plain values as JSON, and back in the same containers. Reading one runs no code."""

import json
from collections import Counter
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from vsm_lessons.transformer import Layer

PLAIN = "numbers, text, lists, tuples, sets, dicts, arrays, sparse matrices, Series or DataFrames"
_MOST_ENTRIES = 10_000_000
_DTYPES = {np.dtype(code).name for code in "?bhiqBHIQefdO"} | {"str"}


class NotPlain(ValueError):
    """The message is the name of the type."""


@dataclass(frozen=True, eq=False, repr=False)
class Other:
    """What is left of a value that is not plain. It is equal to nothing else."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def as_data(value: Any) -> Any:
    """
    >>> as_data({"a": (1, 2)})
    {'dict': [['a', {'tuple': [1, 2]}]]}
    """
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if value is ...:
        return {"blank": None}
    if isinstance(value, np.generic) and value.dtype.kind in "biuf":
        return float(value) if value.dtype.kind == "f" else value.item()
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, list | range | Iterator | KeysView | ValuesView):
        return [as_data(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": as_data(list(value))}
    if isinstance(value, set | frozenset):
        return {"set": sorted(as_data(list(value)), key=json.dumps)}
    if isinstance(value, Mapping):
        pairs = [[as_data(key), as_data(item)] for key, item in value.items()]
        return {"counter" if isinstance(value, Counter) else "dict": pairs}
    if isinstance(value, np.ndarray | pd.Index | pd.api.extensions.ExtensionArray):
        array = np.asarray(value)
        dtype = "str" if array.dtype.kind == "U" else array.dtype.name
        if dtype in _DTYPES:
            return {"array": [as_data(array.ravel().tolist()), dtype, array.shape]}
    if isinstance(value, pd.Series):
        return {"series": as_data([value.to_numpy(), list(value.index), value.name])}
    if isinstance(value, pd.DataFrame):
        columns = [column.to_numpy() for _, column in value.items()]
        return {"table": as_data([columns, list(value.index), list(value.columns)])}
    if sparse.issparse(value):
        table = value.tocoo()
        return {"sparse": as_data([table.data, table.coords, table.shape])}
    if isinstance(value, Layer):
        return {"layer": as_data(vars(value))}
    raise NotPlain(type(value).__name__)


def result_as_data(result: Any) -> Any:
    """What a function gave: any value, or the exception that it stopped with."""
    if isinstance(result, Exception):
        return {"error": [type(result).__name__, str(result)[:700], isinstance(result, ValueError)]}
    try:
        return as_data(result)
    except (NotPlain, RecursionError):
        return {"other": f"{type(result).__name__}, not a plain value"}


def from_data(data: Any) -> Any:
    """Raises some Exception for data that `as_data` or `result_as_data` did not write.

    >>> from_data(as_data([np.eye(1), {3}]))
    [array([[1.]]), {3}]
    """
    if isinstance(data, list):
        return [from_data(item) for item in data]
    if not isinstance(data, dict):
        return data
    ((kind, content),) = data.items()
    match kind, from_data(content):
        case "blank", _:
            return ...
        case "tuple", list(items):
            return tuple(items)
        case "set", list(items):
            return set(items)
        case "dict", list(pairs):
            return dict(pairs)
        case "counter", list(pairs):
            return Counter(dict(pairs))
        case "array", [list(items), "object", shape]:
            return np.fromiter(items, object).reshape(_modest(shape))
        case "array", [list(items), dtype, shape] if dtype in _DTYPES:
            _modest([len(items), max(map(len, items), default=1) if dtype == "str" else 1])
            return np.array(items, dtype).reshape(_modest(shape))
        case "series", [np.ndarray() as items, list(index), name]:
            return pd.Series(items, pd.Index(index), name=name)
        case "table", [list(columns), list(index), list(names)]:
            _modest([len(index), len(columns)])
            return pd.DataFrame(dict(enumerate(columns)), pd.Index(index)).set_axis(names, axis=1)
        case "sparse", [items, places, shape]:
            return sparse.csr_array((items, places), shape=_modest(shape))
        case "layer", dict(weights):
            return Layer(**weights)
        case "error", [str(name), str(words), is_value_error]:
            return type(name, (ValueError if is_value_error else Exception,), {})(words)
        case "other", str(name):
            return Other(name)
    raise ValueError(f"not a plain value: {kind}")


def _modest(shape: Any) -> tuple[int, ...]:
    """A few bytes can describe a matrix that fills the memory."""
    if not all(isinstance(size, int) for size in shape):
        raise ValueError("not a shape")
    if prod(max(size, 1) for size in shape) > _MOST_ENTRIES:
        raise NotPlain(f"matrix of over {_MOST_ENTRIES:,} entries")
    return tuple(shape)
