"""Reading what a class handed in. Files are only read, and no zip is unpacked to the disk."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from vsm_lessons.course.packing import MANIFEST
from vsm_lessons.course.sources import source
from vsm_lessons.errors import InputError
from vsm_lessons.files import archives, limits
from vsm_lessons.files.sources import File, in_folder, is_hidden, on_disk
from vsm_lessons.grading import layouts
from vsm_lessons.grading.companions import with_companions
from vsm_lessons.grading.notebooks import Notebook, lesson_of, read_notebook
from vsm_lessons.grading.scheme import Scheme
from vsm_lessons.support.writing import EARLIER

MAX_NESTING = 3  # an export holds a student's zip, which may hold a bundle
_OUR_FOLDERS = {"diagrams", "pictures", "progress", "__pycache__"}  # beside a notebook


@dataclass
class Submission:
    student: str  # the name in the file of marks, which no other student has
    owner: layouts.Owner
    notebooks: list[Notebook] = field(default_factory=list)


def read_class(
    folder: Path, ignore: Collection[Path] = (), assignment: Scheme | None = None
) -> list[Submission]:
    """Every student in a folder or a zip, in order of name."""
    items = list(_opened(_listing(folder, ignore), assignment))
    paths = [item.name for item in items]
    notebooks = {item.name: item for item in items if isinstance(item, Notebook)}
    stem = assignment.notebook_name.removesuffix(".ipynb") if assignment else ""
    owners = _owners(paths, notebooks, folder.resolve().name.removesuffix(".zip"), stem)
    _check_owners(paths, owners, notebooks, assignment, stem)

    files = defaultdict(list)
    for item in items:
        if isinstance(item, File):
            files[owners.get(item.name)].append(item)
    labels = layouts.labels(_people(owners, notebooks, assignment))
    students = {label: Submission(label, owner) for owner, label in labels.items()}
    for path, notebook in sorted(notebooks.items()):
        whole = with_companions(notebook, files[owners[path]])
        students[labels[owners[path]]].notebooks.append(whole)
    return [students[label] for label in sorted(students, key=str.casefold)]


def _people(
    owners: dict[str, layouts.Owner], notebooks: Collection[str], assignment: Scheme | None
) -> set[layouts.Owner]:
    """A folder with no notebook is a student who handed in none, unless we gave it to them."""
    ours = _OUR_FOLDERS | {name.split("/")[0] for name in (assignment.files if assignment else ())}
    return {
        owner
        for path, owner in owners.items()
        if path in notebooks or owner.platform or owner.name not in ours
    }


def _check_owners(
    paths: list[str],
    owners: dict[str, layouts.Owner],
    notebooks: dict[str, Notebook],
    assignment: Scheme | None,
    stem: str,
) -> None:
    """What the course has packed is one learner's, and so is what a platform says is."""
    packs = [path.removesuffix(MANIFEST) for path in paths if posixpath.basename(path) == MANIFEST]
    lessons: dict[layouts.Owner, dict[str, str]] = defaultdict(dict)
    for path, notebook in sorted(notebooks.items()):
        lesson = notebook.lesson or ""
        is_marked = lesson == assignment.id if assignment else lesson.isdigit()
        if is_marked and not owners[path].is_one:
            usual = (assignment or source(lesson)).notebook_name
            name = next((pack + usual for pack in packs if path.startswith(pack)), path)
            lessons[owners[path]][name] = lesson
    for owner, own in lessons.items():
        layouts.check_one_person(owner, own, stem)


def _listing(folder: Path, ignore: Collection[Path]) -> list[File]:
    if not folder.exists():
        raise InputError(f"There is no {folder}. Name the folder or the zip of submissions.")
    if not folder.is_dir():
        file = on_disk(folder)
        return _members(file, depth=0) if file.suffix == ".zip" else [file]
    folder = folder.resolve()
    empty = [path for path in folder.iterdir() if path.is_dir() and not any(path.iterdir())]
    files = in_folder(folder)[0] + [File(f"{path.name}/", 0, bytes) for path in empty]
    return [f for f in files if not any((folder / f.name).is_relative_to(p) for p in ignore)]


def _members(archive: File, depth: int) -> list[File]:
    if depth == MAX_NESTING:
        raise InputError(f"It lies within {MAX_NESTING} other zips. Unzip it.")
    if depth == 0:  # it may be a whole class's
        return archives.members(archive, 10 * limits.MAX_BYTES, limits.MAX_FILES)
    return archives.members(archive)


def _opened(
    files: Iterable[File], assignment: Scheme | None, depth: int = 0
) -> Iterator[File | Notebook]:
    """Notebooks as read, other files as they are, and the same for what is in zips.

    What an update or an earlier grading has set aside is not handed in.
    """
    for file in files:
        if is_hidden(file.name) or EARLIER in file.name.split("/")[:-1]:
            continue
        try:
            if file.suffix == ".zip":
                inside = [replace(f, name=f"{file.name}/{f.name}") for f in _members(file, depth)]
                yield file
                yield from _opened(inside, assignment, depth + 1)
            elif not layouts.is_notebook(file.name):
                yield file
            elif not (notebook := read_notebook(file, assignment)).is_source:
                yield notebook
        except (InputError, OSError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            lesson = lesson_of(file.name, assignment)
            yield Notebook(file.name, lesson, damage=f"It could not be read. {why}")


def _owners(
    paths: list[str], notebooks: dict[str, Notebook], unnamed: str, stem: str
) -> dict[str, layouts.Owner]:
    """Looks inside a lone folder or zip if it holds a class: several owners of one lesson."""
    owners = layouts.owners(paths, unnamed, stem)
    tops = {path.split("/")[0] for path in notebooks}
    if len(tops) == 1 and len({owners[path] for path in notebooks}) == 1:
        top = f"{tops.pop()}/"
        inside = {p.removeprefix(top): n for p, n in notebooks.items() if p.startswith(top)}
        within = [path.removeprefix(top) for path in paths if path.startswith(top)]
        name = owners[min(notebooks)].name
        deeper = _owners(within, inside, name, stem) if inside else {}
        done = {(deeper[path], notebook.lesson) for path, notebook in inside.items()}
        is_class = len(done) > len({lesson for _, lesson in done})
        if is_class and name == top[:-1].removesuffix(".zip") and MANIFEST not in within:
            return {top + path: owner for path, owner in deeper.items()}
    return owners
