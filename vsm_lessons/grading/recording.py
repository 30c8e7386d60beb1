"""Recording a run's results in the file of marks, beside those that the instructor gave by hand.

Points that were typed into the file, or on the page of written answers, are recorded as `by_hand`.
They stay until their cell is emptied, and are flagged while the work is not what was marked.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vsm_lessons.grading.entries import Entry
from vsm_lessons.grading.marking import NOT_HANDED_IN, NOT_IN_EDITION
from vsm_lessons.grading.marks import Marks
from vsm_lessons.grading.report import Mark, Report, Task, rounded, some
from vsm_lessons.grading.scheme import Scheme
from vsm_lessons.grading.sheets import Row, number
from vsm_lessons.grading.written import ABSENT, TO_BE_READ

UNMARKED, CHANGED = "not marked yet", "changed since it was marked"


@dataclass(frozen=True)
class Work:
    """What a run found for one student's task."""

    status: str
    automatic: float | None  # None if only a person can say
    fingerprint: str
    is_written: bool
    is_absent: bool


def task_points(
    marks: Marks,
    schemes: Sequence[Scheme],
    entries: Sequence[Entry],
    written_points: float | None,
    are_stated: bool,
) -> dict[Task, float | None]:
    """What each task is worth. Unless the points `are_stated` to the class, questions are optional.

    A question is then worth `written_points`, or as last time, or the scheme's points from the
    first mark on. One with only comments is worth None, and one with nothing entered is left out.
    """
    worth: dict[Task, float | None] = {}
    for scheme in schemes:
        worth |= {(scheme.id, name): points for name, points in scheme.points.items()}
        for question in scheme.written:
            rows = marks.for_task(task := (scheme.id, question.name))
            typed = {entry.student: entry.points for entry in entries if entry.task == task}
            last = [n for row in rows if (n := number(marks.sheet.get(row, "out_of"))) is not None]
            if written_points is not None:
                worth[task] = written_points
            elif last and not are_stated:
                worth[task] = max(last)
            elif are_stated or any(typed.values()) or any(map(marks.typed, rows)):
                worth[task] = question.points
            elif rows or typed:
                worth[task] = None
    return worth


def record(
    marks: Marks,
    worth: dict[Task, float | None],
    reports: Sequence[Report],
    entries: Sequence[Entry],
) -> Iterator[str]:
    """Fill in the file, and each report's `marks`. Yields what the instructor should hear."""
    sheet = marks.sheet
    for task, now in worth.items():
        rows = filter(marks.typed, marks.for_task(task))
        if {number(sheet.get(row, "out_of")) for row in rows} - {None, rounded(now or 0)}:
            yield f"{task[1]} is now worth {rounded(now or 0)}. Your own marks stay as they are."
    tasks = dict.fromkeys(task for student in marks.rows for task in marks.of(student))
    if others := [" ".join(task) for task in tasks if task not in worth]:
        yield f"Rows for what was not set stay in the file, and in no total: {some(others)}."

    for report in reports:
        for task in worth:
            row = marks.row(report.student, task)
            if report.owner.id:
                sheet.set(row, "platform_id", report.owner.platform_id)
            if not _work(report, task).is_absent:
                sheet.set(row, "group", report.group)
    if waiting := _take(marks, entries):
        yield f"Saved marks wait until this work is graded again: {some(waiting)}."
    fallen = []
    for report in reports:
        own = [marks.row(report.student, task) for task in worth]
        before = [marks.automatic(row) or 0 for row in own]
        for task, out_of in worth.items():
            report.marks[task] = _mark(marks, report.student, task, _work(report, task), out_of)
        if sum(marks.automatic(row) or 0 for row in own) < sum(before):
            fallen.append(report.student)
    if fallen:
        yield (
            f"The checks give less than they did last time to: {some(fallen)}. If that was for "
            "later work, grade the later work again, or both together."
        )


def _take(marks: Marks, entries: Sequence[Entry]) -> list[str]:
    """Put each entry into its student's row, or its group's rows. Names those who have none."""
    sheet, rows = marks.sheet, defaultdict(list)
    for student, own in marks.rows.items():
        for task, row in own.items():
            for name in {student, sheet.get(row, "group")}:
                rows[name, task].append(row)
    waiting = set()
    for entry in {(entry.student, entry.task): entry for entry in entries}.values():
        found = rows[marks.renamed.get(entry.student, entry.student), entry.task]
        if not found and (entry.points or entry.feedback):
            waiting.add(f"{entry.student} ({entry.lesson})")
        for row in (row for row in found if entry.entered > _entered(marks, row)):
            points = number(typed := entry.points.strip())
            marks.overwrite(row, "points", typed if points is None else points)
            marks.overwrite(row, "feedback", entry.feedback.strip())
            sheet.set(row, "by_hand", "yes" if typed else "")
            sheet.set(row, "seen", entry.seen)
            sheet.set(row, "entered", f"t{entry.entered}")  # which no spreadsheet rounds
            sheet.set(row, "to_do", "")
    return sorted(waiting)


def _mark(marks: Marks, student: str, task: Task, work: Work, worth: float | None) -> Mark:
    """Bring one row up to date, and say what it counts for."""
    sheet, row = marks.sheet, marks.row(student, task)
    typed, was, feedback = marks.typed(row), sheet.get(row, "status"), sheet.get(row, "feedback")
    seen = sheet.get(row, "seen") or (work.fingerprint if work.is_written else was)
    if work.is_absent and was:  # an earlier submission's mark stays, and so does its flag
        is_flagged = sheet.get(row, "to_do") == CHANGED and sheet.get(row, "seen")
        now = "" if is_flagged else seen
        work = replace(work, status=was, automatic=marks.automatic(row), fingerprint=now)
    if not (typed or (feedback and work.is_written)):
        seen = work.fingerprint

    out_of = 0 if work.status == NOT_IN_EDITION.status and not typed else rounded(worth or 0)
    points, to_do = number(typed) if typed else work.automatic, ""
    if not out_of:
        points = 0
    elif typed and (points is None or points > out_of):
        points, to_do = work.automatic, f"points must be from 0 to {out_of}"
    elif seen != work.fingerprint:
        to_do = CHANGED
    elif points is None:
        to_do = UNMARKED

    if was != work.status:
        sheet.set(row, "lesson", task[0])
        marks.overwrite(row, "status", work.status)
    if not typed and number(sheet.get(row, "points")) != work.automatic:
        marks.overwrite(row, "points", work.automatic)
    # One point for a right answer goes without saying, unless the row has said it before.
    is_plain = worth == 1 and work.automatic == (work.status == "right") and not work.is_written
    if not is_plain or sheet.get(row, "out_of"):
        sheet.set(row, "out_of", worth)
        sheet.set(row, "automatic", None if work.is_written else work.automatic)
        sheet.add_column("feedback")
    sheet.set(row, "by_hand", "yes" if typed else "")
    sheet.set(row, "to_do", to_do)
    sheet.set(row, "seen", seen if work.is_written or seen != work.fingerprint else "")
    return Mark(points or 0, out_of, typed, feedback, to_do, seen, _entered(marks, row))


def _entered(marks: Marks, row: Row) -> int:
    time = marks.sheet.get(row, "entered").removeprefix("t")
    return int(time) if time.isdecimal() else 0


def _work(report: Report, task: Task) -> Work:
    if answer := report.answers.get(task):
        automatic = None if answer.status in TO_BE_READ else 0
        return Work(answer.status, automatic, answer.fingerprint, True, answer == ABSENT)
    result = report.results[task]
    return Work(result.status, result.points, result.status, False, result == NOT_HANDED_IN)
