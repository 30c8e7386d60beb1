"""Which results count as the same: labelled containers however nested, sets, and numbers."""

import numpy as np
import pandas as pd
import pytest

from vsm_lessons.exercises.checks import Exercise
from vsm_lessons.exercises.compare import like, same

BAGS = [{"red": 1, "sea": 2}, {"red": 3, "sea": 4}]
STYLES = {
    "a list of Series": lambda bags: [pd.Series(bag)[::-1] for bag in bags],
    "a tuple of Series": lambda bags: tuple(map(pd.Series, bags)),
    "a generator of Series": lambda bags: map(pd.Series, bags),
    "a Series of dicts": pd.Series,
    "an array of dicts": lambda bags: pd.Series(bags).to_numpy(),
    "a table": pd.DataFrame,
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_in_place_of_a_list_of_dicts(style):
    assert same(style(BAGS), BAGS)
    assert same((style(BAGS), 0.5), (BAGS, 0.5))
    assert same({"all": style(BAGS)}, {"all": BAGS})
    assert like(BAGS, style(BAGS)) == BAGS
    assert not same(style(BAGS[::-1]), BAGS)
    assert not same(style([{"red": 1, "sky": 2}, {"red": 3, "sky": 4}]), BAGS)


def test_a_table_in_place_of_a_dict_of_dicts():
    expected, table = dict(zip("ab", BAGS, strict=True)), pd.DataFrame(BAGS, index=["a", "b"])
    assert same(table, expected)
    assert not same(table.T, expected)


@pytest.mark.parametrize("got", [None, 3, "ab", BAGS[0], BAGS[:1], [[1, 2], [3, 4]]])
def test_what_has_not_the_labels_is_refused(got):
    assert not same(got, BAGS)


def test_labels_count_where_both_sides_have_them():
    top = pd.Series({"red": 3, "sea": 2})
    assert same(top.copy(), top) and same([3, 2], top) and same(pd.Series([3, 2], [7, 1]), top)
    wrong = pd.Series({"red": 3, "sky": 2})
    assert not same(wrong.to_frame(), top.to_frame())
    assert "labels" in Exercise("top", "", [{}], lambda: top).check(lambda: wrong).message


def test_a_count_is_exact_and_a_float_is_not():
    assert not same(1_000_001, 1_000_000) and not same(np.array([200_001]), [200_000])
    assert same(1_000_000.001, 1_000_000) and same(1e-16, 0) and same(10**400, 10**400)
    assert same([np.nan, -np.inf], [np.nan, -np.inf])
    assert not any(same(got, 1.0) for got in (np.nan, np.inf, 10**400, 1.0001))
    assert not same(1e300, np.inf)


def test_a_set_of_a_corpus_size():
    pairs = {(f"w{n}", n) for n in range(20_000)}
    assert same(set(pairs), pairs) and same([list(pair) for pair in pairs], pairs)
    assert not same([*list(pairs)[1:], ("w", 0)], pairs)
    assert same([0.1 + 0.2, 1], {0.3, 1}) and not same([1, 1], {1, 2}) and not same([{}], {1})
