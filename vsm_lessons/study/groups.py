"""The two groups of a comparison, and the units that may be shuffled between them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from vsm_lessons.corpus import Corpus
from vsm_lessons.errors import InputError
from vsm_lessons.support.checks import one_of

AUTOMATIC, DOCUMENT = "automatic", "each document"
LEAST_UNITS = 4  # in each group: with three and three, no p can be below 0.1
ENOUGH_UNITS = 10
ORIGINS = ("file", "speech")  # the fields that name the text from which a document was cut


class Units(NamedTuple):
    """Of the documents that are `chosen`, number i belongs to the unit `unit_of[i]`."""

    together: str
    chosen: np.ndarray
    unit_of: np.ndarray
    in_first: np.ndarray  # for each unit

    @property
    def sizes(self) -> tuple[int, int]:
        return int(self.in_first.sum()), int((~self.in_first).sum())


def find_units(fields: pd.DataFrame, groups: Mapping[str, ArrayLike], together: str) -> Units:
    """Documents of one group that have the same value of the field `together` are one unit.

    >>> fields = pd.DataFrame({"file": list("aabcdeffgh")})
    >>> units = find_units(fields, {"x": fields.file < "e", "y": fields.file >= "e"}, AUTOMATIC)
    >>> units.together, units.unit_of.tolist(), units.sizes
    ('file', [0, 0, 1, 2, 3, 4, 5, 5, 6, 7], (4, 4))
    """
    if not isinstance(groups, Mapping) or len(groups) != 2:
        raise InputError('Give two named groups: {"early": year < 1900, "late": year >= 1900}.')
    first, second = (_members(name, group, fields.index) for name, group in groups.items())
    if both := int((first & second).sum()):
        raise InputError(f"{both:,} of the documents are in both groups. Each may be in only one.")
    one_of("together", together, [AUTOMATIC, DOCUMENT, *fields.columns])
    if together == AUTOMATIC:
        together = _largest_units(fields, first, second)
    units = _units(fields, together, first, second)
    if min(units.sizes) < LEAST_UNITS:
        kind, cure = "documents", "Bring more, or split them into passages."
        if together != DOCUMENT:
            kind = f"values of {together!r}"
            cure = (
                f"Bring more. You can also shuffle {DOCUMENT}, but then a habit of one {together} "
                "will look like a difference between the groups."
            )
        raise InputError(
            f"The groups hold {units.sizes[0]:,} and {units.sizes[1]:,} {kind}. A test needs at "
            f"least {LEAST_UNITS} in each. {cure}"
        )
    return units


def _members(name: str, group: ArrayLike, ids: pd.Index) -> np.ndarray:
    if isinstance(group, pd.Series) and not group.index.equals(ids):
        raise InputError(f"The group {name!r} has other ids than the documents, or another order.")
    if np.shape(group) != ids.shape or not pd.api.types.is_bool_dtype(members := pd.Series(group)):
        raise InputError(f"The group {name!r} needs a True or a False for each of the documents.")
    if not members.any():
        raise InputError(f"No document is in the group {name!r}.")
    return members.to_numpy(bool, na_value=False)


def _units(fields: pd.DataFrame, together: str, first: np.ndarray, second: np.ndarray) -> Units:
    chosen = first | second
    values = np.arange(chosen.sum())
    if together != DOCUMENT:
        column = fields[together][chosen]
        missing = (column.isna() | column.isin([""])).to_numpy(bool)  # these share nothing
        values = np.where(missing, -1 - values, pd.factorize(column)[0])
    unit_of, keys = pd.factorize(2 * values + first[chosen])
    return Units(together, chosen, unit_of, keys % 2 == 1)


def _largest_units(fields: pd.DataFrame, first: np.ndarray, second: np.ndarray) -> str:
    """The field that keeps most documents together, such as the author.

    Nearly all its values must lie within one group, and enough must be left to shuffle. Parts of
    one file are kept together however few files there are, but the rows of a table are no parts.
    """
    counts = {DOCUMENT: int((first | second).sum())}
    for name, column in fields.items():
        units = _units(fields, name, first, second)
        in_both = column[first].dropna().drop_duplicates().isin(column[second]).sum()
        nested = in_both <= len(units.in_first) / 10
        # Only its pages could put a text in both groups. So such a file without pages is a table.
        is_table = name == "file" and in_both and "page" not in fields
        is_origin = name in ORIGINS and not (is_table and min(units.sizes) < LEAST_UNITS)
        if is_origin or (nested and min(units.sizes) >= ENOUGH_UNITS):
            counts[name] = len(units.in_first)
    return min(counts, key=counts.__getitem__)


def equally_long(corpus: Corpus, units: Units, seed: int) -> Corpus:
    """The corpus with some units cut, so that both groups have the same mix of long and short.

    A short text lacks most words. Without this, a group of short texts would differ from every
    shuffled group for that reason alone. The longest unit of one group is matched with the longest
    of the other, the median with the median, and so on. What is kept is one stretch, which starts
    at a random place and may go on from the unit's end to its start.
    """
    lengths = np.diff(corpus.starts)
    n = np.bincount(units.unit_of, lengths).astype(np.int64)
    allowed = np.empty_like(n)
    for own in (units.in_first, ~units.in_first):
        ranks = (pd.Series(n[own]).rank().to_numpy() - 0.5) / own.sum()
        allowed[own] = np.quantile(n[~own], ranks, method="hazen").round()
    before = pd.Series(lengths).groupby(units.unit_of).cumsum().to_numpy() - lengths
    start = np.random.default_rng(seed).integers(np.maximum(n, 1))
    place = np.repeat(before - corpus.starts[:-1] - start[units.unit_of], lengths)
    place += np.arange(len(place))
    place %= np.repeat(n[units.unit_of], lengths)
    kept = np.flatnonzero(place < np.repeat(allowed[units.unit_of], lengths))
    return Corpus(corpus.words, corpus.ids[kept], np.searchsorted(kept, corpus.starts))
