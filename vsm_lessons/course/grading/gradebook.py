"""From a folder of submissions to the grades, the feedback and the page about the class."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from vsm_lessons.course.grading import pages
from vsm_lessons.course.grading.copies import copied
from vsm_lessons.course.grading.kernel import Limits
from vsm_lessons.course.grading.marking import (
    NOT_HANDED_IN,
    NOT_IN_EDITION,
    Job,
    Marking,
    Result,
    better,
    mark_all,
)
from vsm_lessons.course.grading.marks import Marks, is_marks, read_marks
from vsm_lessons.course.grading.paper import lesson_paper
from vsm_lessons.course.grading.plan import plan
from vsm_lessons.course.grading.report import Report
from vsm_lessons.course.grading.submissions import Notebook, Submission, read_class
from vsm_lessons.course.sources import source
from vsm_lessons.errors import InputError
from vsm_lessons.exercises import exercises_of
from vsm_lessons.exercises.checks import BORROWED
from vsm_lessons.support.files import (
    EARLIER,
    identical,
    make_folder,
    replacing,
    set_aside,
    superseding,
)


def beside(output: Path) -> tuple[Path, Path]:
    """The page about the class, and the folder of feedback, that go with a CSV file."""
    stem = output.stem
    return output.with_name(f"{stem}-class.html"), output.with_name(f"{stem}-feedback")


def grade(
    folder: Path,
    output: Path,
    lessons: Sequence[str] = (),
    limits: Limits | None = None,
    jobs: int | None = None,
    say: Callable[[str], object] = lambda message: None,
) -> list[Report]:
    """Grade these lessons, or all that were handed in. Nothing is written until all is marked.

    The marks are added to those in `output`. `say` hears of any earlier file that was set aside.
    """
    if output.suffix.lower() != ".csv":
        raise InputError(f"The grades are a CSV file: end {output} with .csv.")
    chosen = {source(number.zfill(2)).number for number in lessons}
    class_page, feedback = beside(output)
    if class_page.is_dir():
        raise InputError(f"{class_page} is a folder, and a page needs that name. Move it.")
    if feedback.is_file():
        raise InputError(f"{feedback} is a file, and the feedback needs that name. Move it.")
    if feedback.is_dir():
        make_folder(feedback)  # which refuses it now, if it cannot be written to
    submissions = read_class(folder, ignore=[feedback.resolve()])
    notebooks = [notebook for submission in submissions for notebook in submission.notebooks]
    found = {notebook.lesson for notebook in notebooks if notebook.lesson}
    if not found & (chosen or found):
        which = f"lesson {' or '.join(sorted(chosen))}" if chosen else "this course"
        faults = "".join([f" {n.name}: {n.damage}" for n in notebooks if n.damage][:1])
        raise InputError(
            f"{folder} holds no notebook of {which}. Name the folder of submissions.{faults}"
        )
    graded = sorted(chosen or found)
    marks = Marks()
    with superseding(
        output, say, "a file of marks", is_marks, lambda *_: not marks.changed
    ) as draft:
        read_marks(output)  # refused now, if it cannot be added to
        marked = _mark([n for n in notebooks if n.lesson in graded], limits or Limits(), jobs)
        reports = [_report(submission, graded, marked) for submission in submissions]
        marks = read_marks(output)  # with whatever was typed into it meanwhile
        marks.enter(reports)
        marks.write(draft)
    _write_pages(reports, class_page, feedback, say)
    return reports


def _write_pages(
    reports: list[Report], class_page: Path, feedback: Path, say: Callable[[str], object]
) -> None:
    files = pages.file_names([report.student for report in reports])
    links = {student: f"{feedback.name}/{name}" for student, name in files.items()}
    with superseding(class_page, say) as draft:
        draft.write_bytes(pages.class_page(reports, links))
    make_folder(feedback)
    earlier = feedback.with_name(EARLIER) / feedback.name  # outside what is handed back
    kept = [
        set_aside(page, earlier)
        for page in sorted(feedback.glob("*.html"))
        if page.name not in files.values() and page.is_file() and pages.is_student_page(page)
    ]
    for report in reports:
        page = feedback / files[report.student]
        with replacing(page) as draft:
            draft.write_bytes(pages.student_page(report))
            if page.exists() and not identical(page, draft):
                shutil.copymode(page, draft)
                kept.append(set_aside(page, earlier))
    if kept:
        say(f"The earlier feedback of {len(kept)} student(s) is kept in {earlier}.")


def _mark(notebooks: list[Notebook], limits: Limits, jobs: int | None) -> dict[str, Marking]:
    """By the notebook's name. Notebooks with the same code, such as untouched ones, run once."""
    work = {
        n.name: Job(lesson_paper(n.lesson), plan(lesson_paper(n.lesson), n.cells), n.modules)
        for n in notebooks
        if n.lesson
    }
    distinct = list(dict.fromkeys(work.values()))
    done = mark_all(distinct, limits, jobs)
    by_job = dict(zip(distinct, done, strict=True))
    return {name: by_job[job] for name, job in work.items()}


def _notes(notebook: Notebook, marking: Marking) -> list[str]:
    notes = [*notebook.notes, *marking.notes]
    notes += [result.message for result in marking.results.values() if result.mistake == BORROWED]
    if notebook.is_solutions:
        notes.insert(0, "It is the solutions edition.")
    elif names := copied(marking.job.paper, notebook.cells):
        notes.append(f"The same as the printed solution, word for word: {', '.join(names)}.")
    if names := [name for name in notebook.lacks if name not in marking.results]:
        notes.append(f"It is of edition 0.1.0, which did not have: {', '.join(names)}.")
    return notes


def _report(submission: Submission, lessons: list[str], marked: Mapping[str, Marking]) -> Report:
    report = Report(submission.student)
    for notebook in submission.notebooks:
        notes = [notebook.damage] if notebook.damage else []
        if notebook.name in marked:
            notes += _notes(notebook, marked[notebook.name])
        elif notebook.lesson:
            continue
        elif not notes:
            notes = ["It is no lesson of this course, and was not run."]
        report.notes += [f"{notebook.name}: {note}" for note in notes]
    if not submission.notebooks:
        report.notes.append("No notebook was handed in.")

    for lesson in lessons:
        own = [notebook for notebook in submission.notebooks if notebook.lesson == lesson]
        suspects = own or [notebook for notebook in submission.notebooks if not notebook.lesson]
        damage = [f"{notebook.name}: {notebook.damage}" for notebook in suspects if notebook.damage]
        if len(own) > 1:
            names = ", ".join(notebook.name for notebook in own)
            report.notes.append(f"Lesson {lesson} came {len(own)} times; the best counts: {names}.")
        for name in exercises_of(lesson):
            missing = (
                Result("missing", f"No code of yours defines {name}.") if own else NOT_HANDED_IN
            )
            if own and all(name in notebook.lacks for notebook in own):
                missing = NOT_IN_EDITION
            best = None
            for notebook in own:
                if result := marked[notebook.name].results.get(name):
                    best = better(best, result)
            absent = Result("unreadable", damage[0]) if damage else missing
            report.results[lesson, name] = best or absent
    return report
