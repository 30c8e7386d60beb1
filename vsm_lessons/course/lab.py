"""Opening JupyterLab on the learner's folder."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from vsm_lessons.errors import InputError

DEFAULT_FOLDER = Path("vsm-course")

# The course's settings, and its extension to JupyterLab, which saves and continues lessons.
SETTINGS = Path(__file__).with_name("jupyter")


def split_arguments(arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """The folder, and the options for JupyterLab: the value of an option is not the folder.

    >>> folder, options = split_arguments(["--port", "9000", "--no-browser", "mine"])
    >>> folder.name, options
    ('mine', ['--port', '9000', '--no-browser'])
    """
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    flags = {*serverapp.flags, *LabApp.flags}
    is_value = False
    for place, argument in enumerate(arguments):
        is_option = argument.startswith("-")
        if not is_option and not is_value:
            return Path(argument).expanduser(), [*arguments[:place], *arguments[place + 1 :]]
        is_value = is_option and "=" not in argument and argument.lstrip("-") not in flags
    return DEFAULT_FOLDER, list(arguments)


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab until it is shut down. Until it serves, one Ctrl+C ends it at once.

    Left to itself, Jupyter takes an interrupted import for a broken extension and carries on, and
    on a terminal it asks whether to stop while it is still starting.
    """
    _require_jupyterlab()
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    class Server(ServerApp):
        def init_signal(self) -> None:
            """This waits until the server has started."""

        def start_ioloop(self) -> None:
            signal.signal(signal.SIGINT, usual)
            super().init_signal()
            super().start_ioloop()

    LabApp.serverapp_class = Server
    use_our_settings()
    os.environ["VSM_FOLDER"] = str(folder.resolve())  # in which the settings find the last lesson
    no_browser = [] if _has_screen() or "--no-browser" in options else ["--no-browser"]
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *no_browser, *options])


def _require_jupyterlab() -> None:
    """Our extension needs a recent one."""
    found = metadata.version("jupyterlab")
    if tuple(map(int, found.split(".")[:2])) < (4, 7):
        raise InputError(
            f"This needs JupyterLab 4.7 or newer, and {found} is installed. "
            "Run: pip install --upgrade jupyterlab"
        )


def use_our_settings() -> None:
    """Have any Jupyter that starts from this process find the course's settings and kernel."""
    paths = {"JUPYTER_CONFIG_PATH": [SETTINGS], "JUPYTER_PATH": [_own_kernel(), SETTINGS]}
    for name, ours in paths.items():
        os.environ[name] = os.pathsep.join(filter(None, [os.environ.get(name), *map(str, ours)]))


def _own_kernel() -> Path:
    """Searched first, so that a "python3" kernel from another environment is not taken for ours."""
    return Path(sys.prefix, "share", "jupyter")


def _has_screen() -> bool:
    """Without one, Jupyter would start a text browser over the address that it prints."""
    signs = ["DISPLAY", "WAYLAND_DISPLAY", "BROWSER"]
    return sys.platform != "linux" or any(map(os.environ.get, signs))
