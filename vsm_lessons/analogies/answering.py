"""The best answer to each of many questions, without a table of questions × words.

Google's 19,544 questions use only 905 different words. So each candidate's cosine with those 905
is worked out once, and its score for a question is three of them put together. The candidates come
in batches, and each question remembers only its best so far.
"""

from typing import Any

import numpy as np

from vsm_lessons.analogies.methods import Method, cos_add, cos_mul
from vsm_lessons.support.arrays import dense
from vsm_lessons.support.loops import compiled, step
from vsm_lessons.support.work import progress
from vsm_lessons.vectors import UNKNOWN, WordVectors
from vsm_lessons.weighting import unit_rows

_BATCH = 512


def best_answers(
    vectors: WordVectors, inputs: np.ndarray, method: Method, leave_out: bool
) -> np.ndarray:
    """The row of each question's best answer, given the rows of its a, a* and b (questions × 3)."""
    asked, questions = np.unique(inputs, return_inverse=True)  # asked[questions] equals inputs
    directions = unit_rows(vectors.values[asked].astype(np.float32))
    left_out = inputs if leave_out else np.full_like(inputs, UNKNOWN)
    best_rows = np.full(len(inputs), UNKNOWN)
    best_scores = np.full(len(inputs), -np.inf, np.float32)
    for start in progress(range(0, len(vectors), _BATCH), "Answering"):
        batch = slice(start, start + _BATCH)
        candidates = unit_rows(vectors.values[batch].astype(np.float32))
        cos = np.ascontiguousarray(dense(directions @ candidates.T))
        words = vectors.first_spelling[batch]
        _keep_best(method, cos, words, start, questions, left_out, best_rows, best_scores)
    return best_rows


@compiled(error_model="numpy")
def _keep_best(
    method: Method,
    cos: np.ndarray,
    words: np.ndarray,
    start: int,
    questions: np.ndarray,
    left_out: np.ndarray,
    best_rows: np.ndarray,
    best_scores: np.ndarray,
) -> None:
    """Where a candidate of this batch beats a question's best so far, it takes its place.

    `cos[a, x]` is the cosine of asked word a with candidate x, which is row `start + x` of the
    vectors and a spelling of the word `words[x]`.
    """
    for q in range(len(questions)):
        a, a_star, b = questions[q, 0], questions[q, 1], questions[q, 2]
        # Most batches hold nothing better, so ask that first. This loop has no `if`, which lets the
        # processor score several candidates at once. Only the second loop looks for the winner.
        to_beat, any_better = best_scores[q], False
        for x in range(len(words)):
            any_better |= _score(method, cos[a, x], cos[a_star, x], cos[b, x]) > to_beat
        if any_better:
            inputs = left_out[q, 0], left_out[q, 1], left_out[q, 2]
            for x in range(len(words)):
                score = _score(method, cos[a, x], cos[a_star, x], cos[b, x])
                if score > to_beat and words[x] not in inputs:
                    best_rows[q], to_beat = start + x, score
            best_scores[q] = to_beat


@step
def _score(method: Method, cos_a: Any, cos_a_star: Any, cos_b: Any) -> Any:
    if method.multiply:
        return cos_mul(cos_a, cos_a_star, cos_b)
    return cos_add(method, cos_a, cos_a_star, cos_b)
