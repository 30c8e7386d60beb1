"""What passes between the grader and a student's process."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy import sparse

from vsm_lessons.course.sources import sources
from vsm_lessons.exercises import Exercise, exercises_of
from vsm_lessons.exercises.recorded import record
from vsm_lessons.exercises.values import from_data, result_as_data

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(
    ATOMS | st.sets(ATOMS),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(ATOMS, inner),
    max_leaves=8,
)


def passed(value):
    return from_data(json.loads(json.dumps(result_as_data(value))))


@given(VALUES)
def test_pythons_values_come_back(value):
    assert (passed(value), type(passed(value))) == (value, type(value))


@given(
    arrays.arrays(
        st.sampled_from(["?", "i1", "u8", "f4", "f8"]), arrays.array_shapes(min_dims=0, min_side=0)
    )
)
def test_arrays_come_back(array):
    np.testing.assert_array_equal(passed(array), array, strict=True)


def test_tables_and_their_kin_come_back():
    table = pd.DataFrame({"n": [1, 2], "term": ["a", "b"], 3: [0.5, np.nan]}, ["x", "y"])
    pd.testing.assert_frame_equal(passed(table), table)
    pd.testing.assert_series_equal(passed(table["term"]), table["term"])
    assert passed(sparse.csr_matrix([[0, 2]])).toarray().tolist() == [[0, 2]]
    assert passed(Counter("aab")).most_common(1) == [("a", 2)]
    assert passed(np.array(["a", "bc"])).tolist() == ["a", "bc"]
    assert repr(passed(KeyError("a"))).startswith("KeyError(")


@pytest.mark.parametrize(
    "data",
    [
        {"array": [[], "float64", [10**12, 0]]},
        {"array": [["a"], "U1000000000", [1]]},
        {"sparse": [[], {"tuple": [[], []]}, [10**6, 10**6]]},
        {"code": "print(1)"},
    ],
)
def test_a_forged_value_is_refused(data):
    with pytest.raises(ValueError, match=r"entries|not a plain value"):
        from_data(data)


@pytest.mark.parametrize("lesson", [source.number for source in sources()])
def test_a_lessons_exercises_judge_alike_once_recorded(lesson):
    for live in exercises_of(lesson).values():
        if isinstance(live, Exercise):
            recorded = record(live, live.cases)
            for function in [live.expected, *(mistake.example for mistake in live.mistakes)]:
                results = live.results_of(function)
                here, there = live.judge(results), recorded.judge(list(map(passed, results)))
                assert (there.status, there.message) == (here.status, here.message), live.name
