"""Whose file is this, where people have named the files and folders themselves?"""

import re
from collections.abc import Collection, Iterable, Mapping

from vsm_lessons.course.packing import MANIFEST
from vsm_lessons.course.sources import sources
from vsm_lessons.errors import InputError
from vsm_lessons.grading.owners import Owner, words

# What people add to a file's name to tell its versions apart, and to tell their tasks apart.
_VERSION = re.compile(r"(copy|v|version|untitled)\d*|final|draft|old|new|backup|restored")
TASK = re.compile(r"(lab|hw|homework|assignment|lesson|week|exercise|ex|part|notebook)\d*")
_SUFFIX = re.compile(r"\.(ipynb(\.json|\.txt)?|zip)$", re.IGNORECASE)


def is_notebook(name: str) -> bool:
    """Some browsers add a suffix of their own to a notebook that they download."""
    return name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def names(
    paths: Collection[str], lessons: Mapping[str, str | None], unnamed: str, assignment: str = ""
) -> dict[str, str]:
    """The student of each path that has one. `lessons` has each notebook's. A zip is a folder.

    Lessons that lie at the top under the course's own names belong to `unnamed`. `assignment` is
    one more such name. A lone folder is looked into if it holds several people's work on a lesson.

    >>> paths = ["Bo/work/01.ipynb", "Cy (late).ipynb", "01_bag_of_words (Di).ipynb", "notes.txt"]
    >>> list(names(paths, dict.fromkeys(paths[:3], "01"), "me").values())
    ['Bo', 'Cy (late)', 'Di']
    """
    course_name, found = _lesson_name(assignment), {}
    for path in paths:
        top, is_folder, _ = path.partition("/")
        if is_folder or _SUFFIX.search(top):
            name = course_name.sub(" ", _SUFFIX.sub("", top)).strip()
            found[path] = re.sub(r"^\(([^()]*)\)$", r"\1", name).strip() or unnamed
    if len({path.split("/")[0] for path in lessons}) != 1:
        return found
    top, name = min(lessons).split("/")[0] + "/", found[min(lessons)]
    inside, within = _below(top, lessons), _below(top, paths)
    if inside and name == top[:-1].removesuffix(".zip") and MANIFEST not in within:
        deeper = names(within, {path: lessons[top + path] for path in inside}, name, assignment)
        done = {(deeper[path], lessons[top + path]) for path in inside}
        if len(done) > len({lesson for _, lesson in done}):
            return {top + path: student for path, student in deeper.items()}
    return found


def _below(folder: str, paths: Iterable[str]) -> list[str]:
    return [path.removeprefix(folder) for path in paths if path.startswith(folder)]


def check_one_person(
    owner: Owner, notebooks: Iterable[tuple[str, str, str]], assignment: str = ""
) -> None:
    """Refuse notebooks whose names may be several people's.

    Each is its path, that path as the student named it, and its lesson. The names for one lesson
    may differ only as versions do, and those for two also as tasks do.
    """
    course_name, own = _lesson_name(assignment), set(words(owner.name))
    topics = set(words(" ".join(source.path.stem for source in sources())))
    by_lesson: dict[str, tuple[object, str]] = {}
    first_named: tuple[set[str], str] | None = None
    for path, given, lesson in notebooks:
        name = "/".join(_SUFFIX.sub("", part) for part in given.split("/"))
        rest = re.sub(r"\(\d+\)", "", course_name.sub(" ", name))
        added = {word for word in words(rest) if not _VERSION.fullmatch(word)} - own - {lesson}
        # Downloads from several people lie side by side as NAME, NAME (1), NAME (2).
        is_nobodys = "/" not in path and not rest.strip() and not owner.id
        label = path if is_nobodys else added
        earlier, other = by_lesson.setdefault(lesson, (label, path))
        people = {w for w in added - topics if not (TASK.fullmatch(w) or re.fullmatch(r"\d\d?", w))}
        if earlier == label and people:
            first_named = first_named or (people, path)
            other = path if first_named[0] == people else first_named[1]
        elif earlier == label:
            other = path
        if other != path:
            raise InputError(
                f"{other} and {path} may be one student's or two students', so nothing was graded. "
                "Give each student a folder, all side by side. Within one, keep one notebook for "
                "each lesson, under the course's name for it."
            )


def _lesson_name(assignment: str) -> re.Pattern[str]:
    """The course's name for a notebook, with what programs add to that of a second copy."""
    stems = "|".join(source.path.stem for source in sources())
    if assignment:  # which may be short, and part of a person's name
        stems += rf"|(?<![^\W_]){re.escape(assignment)}(?![^\W_])"
    return re.compile(rf"[ _-]*({stems})( ?\((\d+|restored[ \d]*)\)|-Copy\d+|-\d$)*[ _-]*")
