"""One Ctrl+C ends `vsm lab` while it is starting."""

import os
import subprocess
import sys

import pytest

from vsm_lessons.course import lab
from vsm_lessons.errors import InputError

pty = pytest.importorskip("pty")

# Compiled modules turn an interrupt into an ImportError, which Jupyter logs and passes over.
EXTENSION = """
import signal

def press(moment):
    if moment == {!r}:
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError("initialization failed") from None

def _load_jupyter_server_extension(server):
    press("loading")

press("importing")
"""


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["importing", "loading"])
def test_one_ctrl_c_ends_it(moment, tmp_path):
    (tmp_path / "presses.py").write_text(EXTENSION.format(moment))
    command = [sys.executable, "-m", "vsm_lessons", "lab", "--no-browser"]
    command.append("--ServerApp.jpserver_extensions=presses=True")
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    environment = os.environ | {name: str(tmp_path / name) for name in names}
    with open((ends := pty.openpty())[0]), open(ends[1]) as terminal:
        ended = subprocess.run(
            command, cwd=tmp_path, env=environment, stdin=terminal, capture_output=True, timeout=60
        )
    assert (ended.returncode, b"Traceback" in ended.stderr) == (130, False), ended.stderr


def test_an_old_jupyterlab_is_refused_with_the_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(lab.metadata, "version", lambda _: "4.4.10")
    with pytest.raises(InputError, match="pip install"):
        lab.open_lab(tmp_path, [])
