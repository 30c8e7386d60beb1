"""A mark that was typed survives any sequence of runs, until its cell is emptied."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.grading.classes import in_excel
from vsm_lessons.grading.entries import Entry
from vsm_lessons.grading.marking import NOT_HANDED_IN, Result
from vsm_lessons.grading.marks import Marks
from vsm_lessons.grading.owners import Owner
from vsm_lessons.grading.recording import record
from vsm_lessons.grading.report import Report
from vsm_lessons.grading.written import ABSENT, BLANK, Answer

EXERCISE, QUESTION = TASKS = ("01", "idf"), ("01", "explain")
WORK = {  # the share of the points that the checks give, and the written answer
    "right": (1, Answer("answered", "Rare.")),
    "partial": (0.5, Answer("answered", "Common.")),
    "untried": (0, BLANK),
    "missing": (0, ABSENT),
}
POINTS = st.sampled_from(["0", "0.5", "1", ""])
STEPS = st.lists(
    st.tuples(st.just("run"), st.sampled_from([*WORK, "another student"]), st.integers(1, 2))
    | st.tuples(st.just("type"), st.sampled_from(TASKS), POINTS)
    | st.tuples(st.just("page"), st.just(QUESTION), POINTS),
    max_size=12,
)


def run(path, status, worth, entries):
    """The marks of student 007, whom a spreadsheet saves as 7."""
    student = "007" if status in WORK else "Bo"
    share, answer = WORK.get(status, WORK["right"])
    result = NOT_HANDED_IN if status == "missing" else Result(status, "", points=share * worth)
    report = Report(student, Owner(student), results={EXERCISE: result}, answers={QUESTION: answer})
    marks = Marks(path, ["01"], [student])
    list(record(marks, dict.fromkeys(TASKS, worth), [report], entries))
    marks.sheet.write(path)
    return report.marks


@settings(max_examples=200)
@given(STEPS)
@example([("type", EXERCISE, "0"), ("run", "untried", 1), ("run", "right", 1)])
@example([("type", QUESTION, "0"), ("run", "untried", 1), ("run", "partial", 1)])
def test_a_typed_mark_counts_until_it_is_taken_back(steps):
    with TemporaryDirectory() as folder:
        path, entries = Path(folder) / "g.csv", []
        last, automatic, typed = run(path, "right", 1, []), {EXERCISE: 1, QUESTION: None}, {}
        for time, (action, what, value) in enumerate([*steps, ("run", "right", 1)], 1):
            if action == "type":
                # Typing what the run wrote there leaves no trace in the file.
                is_edit = last[what].typed or not value or float(value) != automatic[what]
                student = "007" if "007" in path.read_text(encoding="utf-8") else "7"
                in_excel(path.parent, student, what[1], points=value)
                typed[what] = value if is_edit else ""
            elif action == "page":  # of which each later run reads the saved file again
                entries.append(Entry("007", *what, value, "", "", time))
                last, typed[what] = run(path, "missing", 1, entries), value
            elif what not in WORK:
                run(path, what, value, entries)
            else:
                last = run(path, what, value, entries)
                if what != "missing":
                    automatic[EXERCISE] = WORK[what][0] * value
                    automatic[QUESTION] = 0 if what == "untried" else None
                for task, mark in last.items():
                    assert bool(mark.typed) == bool(typed.get(task))
                    assert mark.points == float(typed.get(task) or automatic[task] or 0)
