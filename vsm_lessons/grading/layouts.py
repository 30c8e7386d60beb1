"""Whose file is this? Learning platforms say so in the names that they give to files."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from vsm_lessons.course.sources import sources
from vsm_lessons.errors import InputError

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<name>.+?)_attempt_\d{4}(-\d\d){5}_?(?P<file>.*)")
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - .*?\d{4}.*?( - (?P<file>.+))?")
_CANVAS = re.compile(  # only an anonymous student has no number
    r"(LATE_)?(?P<name>(?P<anonymous>anon_[^\W_]{5})|[^\WA-Z]+?(?=(_LATE)?_[1-9]))(_LATE)?"
    r"(?(anonymous)|_(?P<id>[1-9]\d*))_((?P<upload>[1-9]\d*)_(?P<file>.+)|(text|link)\.html)"
)
# What people add to a file's name to tell its versions apart, and to tell their tasks apart.
_VERSION = re.compile(r"(copy|v|version|untitled)\d*|final|draft|old|new|backup|restored")
_TASK = re.compile(r"(lab|hw|homework|assignment|lesson|week|exercise|ex|part|notebook)\d*")
_SUFFIX = re.compile(r"\.(ipynb(\.json|\.txt)?|zip)$", re.IGNORECASE)


@dataclass(frozen=True)
class Owner:
    name: str
    id: str = ""
    is_one: bool = field(default=False, compare=False)  # a platform says that this is one person
    platform: str = field(default="", compare=False)  # whose number `id` is
    is_listed: bool = field(default=False, compare=False)  # the roster has confirmed the id

    @property
    def platform_id(self) -> str:
        """Such as "Canvas 101", which a spreadsheet leaves as it is."""
        return f"{self.platform} {self.id}" if self.id else ""


def is_notebook(name: str) -> bool:
    """Some browsers add a suffix of their own to a notebook that they download."""
    return name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def original_name(name: str) -> str:
    """A file's name before a platform put the student's in front.

    >>> original_name("Lab 1_ab12_attempt_2026-03-01-09-30-00_helpers.py")
    'helpers.py'
    """
    for platform in (_MOODLE, _BLACKBOARD, _BRIGHTSPACE, _CANVAS):
        if found := platform.fullmatch(name):
            return found["file"] or name
    return name


def first_upload(name: str) -> tuple[str, int]:
    """The name that a file had when it was first uploaded, and which upload of it this is.

    >>> first_upload("ngann_101_9002_helpers-1.py")
    ('helpers.py', 1)
    """
    stem, suffix = posixpath.splitext(original_name(name))
    again = re.fullmatch(r"(.+?)(?:-| ?\()(\d{1,9})\)?", stem)
    return (again[1] + suffix, int(again[2])) if again else (stem + suffix, 0)


def owners(paths: Iterable[str], unnamed: str, assignment: str = "") -> dict[str, Owner]:
    """The owner of each path that has one. A zip counts as a folder.

    Lessons that lie at the top under the course's own names belong to `unnamed`.
    `assignment` is one more such name.

    >>> paths = ["ngann_LATE_12_345_mine.ipynb", "Bo/work/01.ipynb", "Cy.ipynb", "notes.txt"]
    >>> [owner.name for owner in owners(paths, "me").values()]
    ['ngann', 'Bo', 'Cy']
    """
    paths = list(paths)
    entries = defaultdict(set)
    for path in paths:
        for folder, entry in _steps(path):
            entries[folder].add(entry)
    named = {folder: _by_platform(names, top=not folder) for folder, names in entries.items()}
    exports = {folder.split("/")[0] for folder in named if folder and named[folder]}
    lesson = _lesson_name(assignment)

    found = {}
    for path in paths:
        top, is_folder, _ = path.partition("/")
        given = [named[folder][entry] for folder, entry in _steps(path) if entry in named[folder]]
        if given:
            found[path] = given[0]
        elif top not in exports and (is_folder or _SUFFIX.search(top)):
            found[path] = Owner(lesson.sub(" ", _SUFFIX.sub("", top)).strip(" ()") or unnamed)
        elif is_notebook(path):  # put into an export by hand
            found[path] = Owner(_SUFFIX.sub("", path))
    return found


def check_one_person(owner: Owner, lessons: Mapping[str, str], assignment: str = "") -> None:
    """Refuse notebooks, given as their paths and lessons, whose names may be several people's.

    The names for one lesson may differ only as versions do, and those for two also as tasks do.
    """
    course_name, own = _lesson_name(assignment), _words(owner.name)
    topics = _words(" ".join(source.path.stem for source in sources()))
    by_lesson: dict[str, tuple[object, str]] = {}
    first_named: tuple[set[str], str] | None = None
    for path, lesson in lessons.items():
        name = "/".join(_SUFFIX.sub("", original_name(part)) for part in path.split("/"))
        rest = re.sub(r"\(\d+\)", "", course_name.sub(" ", name))
        words = {word for word in _words(rest) - own - {lesson} if not _VERSION.fullmatch(word)}
        # Downloads from several people lie side by side as NAME, NAME (1), NAME (2).
        is_nobodys = "/" not in path and not rest.strip() and not owner.id
        label = path if is_nobodys else words
        earlier, other = by_lesson.setdefault(lesson, (label, path))
        names = {w for w in words - topics if not (_TASK.fullmatch(w) or re.fullmatch(r"\d\d?", w))}
        if earlier == label and names:
            first_named = first_named or (names, path)
            other = path if first_named[0] == names else first_named[1]
        elif earlier == label:
            other = path
        if other != path:
            raise InputError(
                f"{other} and {path} may be one student's or two students', so nothing was graded. "
                "Give each student a folder, all side by side. Within one, keep one notebook for "
                "each lesson, under the course's name for it."
            )


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold()))


def _lesson_name(assignment: str) -> re.Pattern[str]:
    """The course's name for a notebook, with what programs add to that of a second copy."""
    stems = "|".join(source.path.stem for source in sources())
    if assignment:  # which may be short, and part of a person's name
        stems += rf"|(?<![^\W_]){re.escape(assignment)}(?![^\W_])"
    return re.compile(rf"[ _-]*({stems})( ?\((\d+|restored[ \d]*)\)|-Copy\d+|-\d$)*[ _-]*")


def labels(everyone: Iterable[Owner]) -> dict[Owner, str]:
    """Names, with the platform's number where two students share one."""
    by_name = defaultdict(set)
    for owner in everyone:
        by_name[owner.name].add(owner)
    return {
        owner: f"{name} ({owner.id})" if len(namesakes) > 1 and owner.id else name
        for name, namesakes in by_name.items()
        for owner in namesakes
    }


def _steps(path: str) -> list[tuple[str, str]]:
    parts = path.split("/")
    return [("/".join(parts[:depth]), part) for depth, part in enumerate(parts)]


def _by_platform(entries: set[str], top: bool) -> dict[str, Owner]:
    """The owners of those entries of one folder that a platform has named."""
    moodle, blackboard, brightspace, canvas = (
        [found for found in map(pattern.fullmatch, entries) if found]
        for pattern in (_MOODLE, _BLACKBOARD, _BRIGHTSPACE, _CANVAS)
    )
    # A name such as hw_1_2_ann.ipynb looks like Canvas's. But Canvas gives each upload and each
    # student a number of their own, and a folder further down with one such owner is a student's.
    uploads = [found["upload"] for found in canvas if found["upload"]]
    people = {(found["name"], found["id"]) for found in canvas}
    ids = [id for _, id in people if id]
    is_canvas = len(set(uploads)) == len(uploads) and len(set(ids)) == len(ids)
    several = len({name for name, _ in people if not _TASK.fullmatch(name)}) > 1
    named = {
        found.string: Owner(found["name"], found["id"] or "", several, "Canvas")
        for found in (canvas if is_canvas and (top or len(people) > 1) else [])
    }
    for platform, matches in [("Moodle", moodle), ("Brightspace", brightspace)]:
        named |= {f.string: Owner(f["name"], f["id"] or "", True, platform) for f in matches}
    # Blackboard writes TITLE_USERNAME, and either may hold an underscore.
    words = {found.string: found["name"].split("_") for found in blackboard}
    columns = zip(*(parts[:-1] for parts in words.values()), strict=False)
    title = len(list(takewhile(lambda column: len(set(column)) == 1, columns))) or 1
    return named | {
        entry: Owner("_".join(parts[title:] or parts), is_one=True)
        for entry, parts in words.items()
    }
