"""The lessons as a site of plain files, which needs no server, no kernel and no network."""

from collections.abc import Callable, Sequence
from pathlib import Path

from vsm_lessons.course import editions
from vsm_lessons.course.sources import sources
from vsm_lessons.errors import InputError
from vsm_lessons.publishing.links import Repository, colab_links
from vsm_lessons.publishing.site import pages
from vsm_lessons.publishing.site.running import run
from vsm_lessons.support.exported import Exported
from vsm_lessons.support.paths import DIAGRAMS
from vsm_lessons.support.writing import EARLIER, make_folder


def export(
    folder: Path,
    numbers: Sequence[str] = (),
    solutions: bool = True,
    say: Callable[[str], object] = lambda message: None,
    repo: Repository | None = None,
) -> Path:
    """Run the lessons, write their pages, and give the index's path.

    Only the pages of an earlier export are replaced, and only once every lesson has run. One that
    was edited since then is moved to the folder `earlier`. Each opens in Colab from `repo`.
    """
    lessons = editions.chosen(numbers)
    site, index = Exported(folder, f"{pages.ASSETS}/exported.json"), folder / "index.html"
    wanted = [index, *(folder / pages.name(lesson) for lesson in lessons)]
    for path in wanted:
        if path.exists() and not (path.is_file() and pages.GENERATOR.encode() in path.read_bytes()):
            raise InputError(f"{path} is not a page of this course. Choose another folder.")
    earlier = [folder / pages.name(lesson) for lesson in sources() if lesson not in lessons]
    earlier = [path for path in earlier if path.is_file()]
    edited = [path for path in wanted if path.exists() and not site.is_as_exported(path)]
    for path in [*earlier, *edited, *folder.glob(f"{EARLIER}/*.html")]:  # all these will be kept
        if not solutions and pages.SOLUTION.encode() in path.read_bytes():
            raise InputError(f"{path} shows solutions. Move it away, or choose another folder.")
    make_folder(folder)  # refused now, and not after every lesson has run
    make_folder(folder / pages.ASSETS)

    files = pages.assets() | {index.name: pages.index(lessons)}
    for lesson in lessons:
        say(f"Running lesson {lesson.number}: {lesson.title}")
        cells = run(editions.notebook(lesson, "learner")).cells
        colab = colab_links(repo, solutions).get(lesson.number)
        files[pages.name(lesson)] = pages.lesson_page(lesson, cells, lessons, solutions, colab)
    diagrams = {
        f"{DIAGRAMS.name}/{name}": (DIAGRAMS / name).read_bytes()
        for lesson in lessons
        for name in lesson.diagrams
    }
    site.write(diagrams | {name: text.encode() for name, text in files.items()}, say)

    for path in earlier:
        say(f"{path.name} is from an earlier export. It is left as it was, with no link to it.")
    return index
