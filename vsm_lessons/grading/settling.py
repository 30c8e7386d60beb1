"""Settling each mark between what a run found and what the instructor has entered.

Points are the instructor's if they differ from those that the last run gave. They then stay,
whatever later runs find, and are flagged if the work is no longer what the instructor saw.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vsm_lessons.grading.entries import Entry
from vsm_lessons.grading.marking import NOT_HANDED_IN, NOT_IN_EDITION
from vsm_lessons.grading.marks import Marks
from vsm_lessons.grading.report import Mark, Report, Task, rounded, some
from vsm_lessons.grading.scheme import Scheme, Written
from vsm_lessons.grading.sheets import Row, number
from vsm_lessons.grading.written import ABSENT, TO_BE_READ

UNMARKED, CHANGED = "not marked yet", "changed since it was marked"


@dataclass(frozen=True)
class Work:
    """What a run found for one student's task."""

    status: str
    automatic: float | None  # None if only a person can say
    out_of: float
    fingerprint: str
    is_written: bool
    is_absent: bool


class Settling:
    """`is_lossy` says whether anything that the file held has been overwritten."""

    def __init__(self, marks: Marks, written_points: float | None = None) -> None:
        self.marks, self.sheet, self.written_points = marks, marks.sheet, written_points
        self.is_lossy = False

    def enter(
        self, schemes: Sequence[Scheme], reports: Sequence[Report], entries: Sequence[Entry]
    ) -> Iterator[str]:
        """Fill in the file and each report's `marks`. Yields what the instructor should hear."""
        latest = {(entry.student, (entry.lesson, entry.question)): entry for entry in entries}
        worth: dict[Task, float] = {}
        for scheme in schemes:
            worth |= {(scheme.id, name): rounded(points) for name, points in scheme.points.items()}
            for question in scheme.written:
                task = scheme.id, question.name
                typed = [entry for (_, of), entry in latest.items() if of == task]
                if (points := self._worth(scheme, question, typed)) is not None:
                    worth[task] = rounded(points)
        yield from self._revalued(worth)
        if others := [" ".join(task) for task in self.marks.tasks() if task not in worth]:
            yield f"Rows for what was not set stay in the file, and in no total: {some(others)}."

        for report in reports:
            for task, out_of in worth.items():
                row = self.marks.row(report.student, task) or self.marks.add(report.student, task)
                if report.owner.id:
                    self.sheet.set(row, "platform_id", report.owner.platform_id)
                if entry := latest.pop((report.student, task), None):
                    self._take(entry, row)
                report.marks[task] = self._settle(row, _work(report, task, out_of), task)

        waiting = set()
        for (student, task), entry in latest.items():  # of students who are not in this run
            if found := self.marks.row(student, task):
                self._take(entry, found)
            elif entry.points or entry.feedback:
                waiting.add(f"{student} ({task[0]})")
        if waiting:
            yield f"Saved marks wait until this work is graded again: {some(sorted(waiting))}."

    def _worth(self, scheme: Scheme, question: Written, typed: list[Entry]) -> float | None:
        """A lesson's question has no rows until something is entered, and counts once marked."""
        if scheme.is_assignment:
            return question.points
        if self.written_points is not None:
            return self.written_points
        rows = self.marks.rows_for((scheme.id, question.name))
        if stated := [
            n for row in rows if (n := number(self.sheet.get(row, "out_of"))) is not None
        ]:
            return max(stated)
        if any(entry.points for entry in typed) or any(map(self._typed, rows)):
            return question.points
        return 0 if rows or typed else None

    def _revalued(self, worth: dict[Task, float]) -> Iterator[str]:
        for task, now in worth.items():
            rows = [row for row in self.marks.rows_for(task) if self._typed(row)]
            if {number(self.sheet.get(row, "out_of")) for row in rows} - {None, now}:
                yield f"{task[1]} is now worth {now}. Your own marks stay as they are."

    def _take(self, entry: Entry, row: Row) -> None:
        if entry.entered > self._entered(row):
            self._put(row, "points", entry.points.strip())
            self._put(row, "feedback", entry.feedback.strip())
            self.sheet.set(row, "seen", entry.seen)
            self.sheet.set(row, "entered", f"t{entry.entered}")  # which no spreadsheet rounds
            self.sheet.set(row, "to_do", "")
            if (points := number(entry.points.strip())) is not None:
                self.sheet.set(row, "points", points)

    def _settle(self, row: Row, work: Work, task: Task) -> Mark:
        get, typed = self.sheet.get, self._typed(row)
        was, feedback = get(row, "status"), get(row, "feedback")
        seen = get(row, "seen") or (work.fingerprint if work.is_written else was)
        if work.is_absent and was:  # an earlier submission's mark stays
            is_flagged = get(row, "to_do") == CHANGED and get(row, "seen")
            now = "" if is_flagged else seen
            work = replace(work, status=was, automatic=self._automatic(row), fingerprint=now)
        points = number(typed)
        if points is not None and points == work.automatic:
            typed, points = "", None
        if not (typed or (feedback and work.is_written)):
            seen = work.fingerprint

        out_of = 0 if work.status == NOT_IN_EDITION.status and not typed else work.out_of
        to_do = ""
        if typed and (points is None or points > out_of):
            points, to_do = None, f"points must be from 0 to {rounded(out_of)}"
        elif seen != work.fingerprint:
            to_do = CHANGED
        elif points is None and work.automatic is None:
            to_do = UNMARKED
        if not out_of:
            points, to_do = 0, ""

        if was != work.status or not (typed or number(get(row, "points")) == work.automatic):
            self.sheet.set(row, "lesson", task[0])
            self._put(row, "status", work.status)
            if not typed:
                self._put(row, "points", work.automatic)
        is_plain = task[0].isdigit() and not work.is_written  # the status says it all
        is_stated = work.out_of or self.written_points is not None or get(row, "out_of")
        self.sheet.set(row, "out_of", work.out_of if is_stated and not is_plain else None)
        self.sheet.set(row, "automatic", None if is_plain or work.is_written else work.automatic)
        self.sheet.set(row, "to_do", to_do)
        if not is_plain:
            self.sheet.add_column("feedback")
        self.sheet.set(row, "seen", seen if work.is_written or seen != work.fingerprint else "")
        counted = (work.automatic or 0) if points is None else points
        return Mark(counted, out_of, typed, feedback, to_do, seen, self._entered(row))

    def _automatic(self, row: Row) -> float | None:
        """What the last run gave."""
        status, stated = self.sheet.get(row, "status"), number(self.sheet.get(row, "automatic"))
        if status in ("", *TO_BE_READ):
            return None
        return int(status == "right") if stated is None else stated

    def _typed(self, row: Row) -> str:
        points = self.sheet.get(row, "points")
        return "" if number(points) == self._automatic(row) is not None else points

    def _entered(self, row: Row) -> int:
        time = self.sheet.get(row, "entered").removeprefix("t")
        return int(time) if time.isdecimal() else 0

    def _put(self, row: Row, column: str, value: str | float | None) -> None:
        before = self.sheet.get(row, column)
        self.sheet.set(row, column, value)
        self.is_lossy |= before not in ("", self.sheet.get(row, column))


def _work(report: Report, task: Task, out_of: float) -> Work:
    if answer := report.answers.get(task):
        automatic = None if answer.status in TO_BE_READ else 0
        return Work(answer.status, automatic, out_of, answer.fingerprint, True, answer == ABSENT)
    result = report.results[task]
    return Work(result.status, result.points, out_of, result.status, False, result == NOT_HANDED_IN)
