"""From a folder of submissions to the marks, and to all that is written beside them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from vsm_lessons.errors import InputError
from vsm_lessons.grading.assignments.marked import check_versions
from vsm_lessons.grading.entries import read_entries, saved_beside
from vsm_lessons.grading.kernel import Limits
from vsm_lessons.grading.marking import Job, Marking, mark_all
from vsm_lessons.grading.marks import Marks, is_marks
from vsm_lessons.grading.notebooks import Notebook
from vsm_lessons.grading.outputs import Outputs
from vsm_lessons.grading.plan import plan
from vsm_lessons.grading.report import Report, report_on, some
from vsm_lessons.grading.rosters import Roster, read_roster
from vsm_lessons.grading.scheme import Scheme, lesson_scheme
from vsm_lessons.grading.settling import Settling
from vsm_lessons.grading.submissions import Submission, read_class
from vsm_lessons.support.writing import superseding


def grade(
    folder: Path,
    output: Path,
    lessons: Sequence[str] = (),
    limits: Limits | None = None,
    jobs: int | None = None,
    say: Callable[[str], object] = lambda message: None,
    *,
    assignment: Scheme | None = None,
    roster: Path | None = None,
    saved: Sequence[Path] = (),
    written_points: float | None = None,
) -> list[Report]:
    """Grade an assignment, these lessons, or all lessons that were handed in.

    The marks are added to those in `output`, along with those that the page of written answers
    has `saved`, there or beside `output`. Nothing is written until all is marked.
    """
    if assignment and (lessons or written_points is not None):
        raise InputError(
            "--lesson and --written-points are for the course's lessons. An assignment's source "
            "gives its points. Leave them out."
        )
    outputs = Outputs(output, say)
    outputs.check(roster)
    chosen = [assignment] if assignment else [lesson_scheme(n.zfill(2)) for n in lessons]
    listed = read_roster(roster) if roster else None
    entries = read_entries([*saved_beside(output), *saved])
    submissions = read_class(folder, [outputs.feedback.resolve()], assignment)
    notebooks = [notebook for submission in submissions for notebook in submission.notebooks]
    check_versions(assignment, [{**n.about, "lesson": n.lesson} for n in notebooks], say)
    schemes = _schemes(folder, notebooks, chosen)

    def nothing_lost(old: Path, new: Path) -> bool:
        return not settling.is_lossy

    with superseding(output, say, "a file of marks", is_marks, nothing_lost) as draft:
        submissions = _students(submissions, listed, Marks(output, schemes), say)
        marked = _mark(notebooks, schemes, limits or Limits(), jobs)
        graded = list(schemes.values())
        reports = [report_on(submission, graded, marked) for submission in submissions]
        marks = Marks(output, schemes)  # with whatever was typed into it meanwhile
        marks.expect([report.student for report in reports])
        settling = Settling(marks, written_points)
        for message in settling.enter(graded, reports, entries):
            say(message)
        marks.sheet.write(draft)
    for report in reports:
        for note in report.notes:
            say(f"{report.student}: {note}")
    outputs.write(graded, reports, listed, "," if marks.sheet.separator == ";" else ".")
    return reports


def _schemes(folder: Path, notebooks: list[Notebook], chosen: list[Scheme]) -> dict[str, Scheme]:
    found = {notebook.lesson for notebook in notebooks if notebook.lesson}
    schemes = chosen or [lesson_scheme(id) for id in found if id.isdigit()]
    if not found & {scheme.id for scheme in schemes}:
        names = sorted(p.id if p.is_assignment else f"lesson {p.id}" for p in chosen)
        faults = "".join([f" {n.name}: {n.damage}" for n in notebooks if n.damage][:1])
        raise InputError(
            f"{folder} holds no notebook of {' or '.join(names) or 'this course'}. "
            f"Name the folder of submissions.{faults}"
        )
    return {scheme.id: scheme for scheme in sorted(schemes, key=lambda scheme: scheme.id)}


def _students(
    submissions: list[Submission], roster: Roster | None, marks: Marks, say: Callable[[str], object]
) -> list[Submission]:
    """Under their names in the file of marks, with those on the roster who never handed in."""
    absent = []
    if roster:
        submissions = roster.identify(submissions)
        absent = roster.absent(submissions)
    for message in marks.rename(submissions + absent):
        say(message)
    marks.expect([submission.student for submission in submissions + absent])
    if not roster and (known := marks.never_graded()):
        say(f"Nothing came from these students of {marks.path.name}: {some(known)}.")
    absent = [submission for submission in absent if not marks.has_work_of(submission.student)]
    return sorted(submissions + absent, key=lambda submission: submission.student.casefold())


def _mark(
    notebooks: list[Notebook], schemes: dict[str, Scheme], limits: Limits, jobs: int | None
) -> dict[str, Marking]:
    """By the notebook's name. Notebooks with the same code, such as untouched ones, run once."""
    work = {
        n.name: Job(scheme, plan(scheme, n.cells), n.modules)
        for n in notebooks
        if (scheme := schemes.get(n.lesson or ""))
    }
    distinct = list(dict.fromkeys(work.values()))
    done = mark_all(distinct, limits, jobs)
    by_job = dict(zip(distinct, done, strict=True))
    return {name: by_job[job] for name, job in work.items()}
