"""Checking an answer as grading would under many seeds: on drawn cases, and by way of JSON.

VSM_TEST_SEEDS asks for more seeds than the few that are quick.
"""

import json
import os
from dataclasses import replace

from vsm_lessons.exercises.checks import attempt
from vsm_lessons.exercises.recorded import record
from vsm_lessons.exercises.values import as_data, from_data, result_as_data

SEEDS = range(int(os.environ.get("VSM_TEST_SEEDS", 5)))
_RECORDED = {}


def sent(data):
    return from_data(json.loads(json.dumps(data)))


def graded(exercise, answer):
    """The verdict in the notebook if that is not "right", and else the one on the drawn cases."""
    verdict = exercise.check(answer)
    if verdict.status != "right" or not getattr(exercise, "draw", None):
        return verdict
    if exercise.name not in _RECORDED:
        hidden = [case for seed in SEEDS for case in exercise.drawn(seed, 8)]
        _RECORDED[exercise.name] = record(replace(exercise, mistakes=()), exercise.cases, hidden)
    full = _RECORDED[exercise.name]
    results, borrowed = attempt(answer, sent(as_data(full.cases)), full.forbidden)
    return full.judge(sent([result_as_data(result) for result in results]), borrowed)
