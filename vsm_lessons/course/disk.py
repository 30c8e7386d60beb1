"""What a standalone notebook's first cell does once the course is installed."""

import os
import sys
from base64 import b64decode
from pathlib import Path

from IPython.display import display

from vsm_lessons.course.lab import DEFAULT_FOLDER
from vsm_lessons.exercises import recorded
from vsm_lessons.files import archives
from vsm_lessons.files.sources import in_memory
from vsm_lessons.support.writing import make_folder, replacing

DRIVE = Path("/content/drive")
_BEGAN_IN = Path.cwd()  # the cell may be run again, in the folder that it moved to


def prepare(files: str = "") -> None:
    """Unpack an assignment's `files`, or on Colab give a lesson a folder that lasts."""
    on_colab = "google.colab" in sys.modules
    if on_colab:
        print(
            "Your answers are kept in this notebook. If you opened it from a link, "
            "choose File → Save a copy in Drive now, and work in that copy."
        )
    if files:
        _unpack(files)
    elif on_colab:
        _move_to_drive()


def _unpack(files: str) -> None:
    """The checks stay in memory, so that a file left by an earlier version is never used."""
    for file in archives.members(in_memory("The first cell", b64decode(files)), keep_folder=True):
        path = Path(file.name)
        if file.name.endswith(recorded.file_name("")):
            recorded.CARRIED[file.name] = file.read()
        elif not os.path.lexists(path):
            make_folder(path.absolute().parent)
            with replacing(path) as draft:
                draft.write_bytes(file.read())
            print(f"Unpacked {path}.")
        elif not path.is_file() or path.read_bytes() != file.read():
            print(
                f"Your {path} differs from the assignment's, and is left as it is. "
                "To get the assignment's, rename yours and run this cell again."
            )


def _move_to_drive() -> None:
    """Colab gives each notebook a new disk. One folder in Drive is what they can all share."""
    from google.colab import drive

    print(
        "Colab wipes this computer when you leave. To keep your progress, uploads and saved "
        f"vectors in the folder {DEFAULT_FOLDER} of your Google Drive, allow what it now asks."
    )
    try:
        drive.mount(str(DRIVE))
        _work_in(DRIVE / "MyDrive" / DEFAULT_FOLDER)
    except Exception as error:  # a refusal, a time-out and a school's ban each have their own kind
        from vsm_lessons.course import bundle

        _work_in(_BEGAN_IN / DEFAULT_FOLDER)  # or the zip would take in Colab's sample data
        print(
            f"Drive is not connected ({error}). The lesson works without it, but only this "
            "notebook is kept. For the rest, press Download my work here before you leave, and "
            "Restore my work in the next lesson. That zip does not hold the notebook."
        )
        display(bundle.download(), bundle.upload())
    else:
        print(f"They are kept in My Drive/{DEFAULT_FOLDER}.")


def _work_in(folder: Path) -> None:
    make_folder(folder)
    os.chdir(folder)
