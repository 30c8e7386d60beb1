"""Notebook front ends that lack our extension, each with Run All and a way to a cell's output."""

import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from browsing import harness

_LATE = "[anywidget] Failed to initialize model"  # it does no harm: see explorers/page.py


def colab_python():
    if not (python := os.environ.get("VSM_COLAB_PYTHON")):
        pytest.skip("VSM_COLAB_PYTHON names no Python with requirements-colab.txt")
    return python


def notebook_6():
    """The command that serves a folder, with Colab's versions of everything."""
    return [colab_python(), "-m", "notebook", "--allow-root", "--ip=127.0.0.1"]


def plain_lab():
    offline = ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    offline += ["--LabApp.extension_manager=readonly"]
    return [sys.executable, "-m", "jupyterlab", "--allow-root", *offline]


class Classic(harness.Watched):
    ERRORS = ".output_error, .output_stderr, .vsm-problem"

    def open(self, address, notebook):
        self.page.goto(urlsplit(address)._replace(path=f"/notebooks/{notebook.name}").geturl())
        self.page.wait_for_function(
            "window.Jupyter?.notebook?.kernel?.info_reply.status && !!Jupyter.WidgetManager"
        )

    def run_all(self):
        self.page.evaluate("Jupyter.notebook.execute_all_cells()")
        self.page.wait_for_function(
            "!document.querySelector('.cell.running')", timeout=harness.PATIENCE_MS
        )

    def outputs(self):
        return self.page.locator(".code_cell .output").all()

    def errors(self):
        return [
            text
            for output in self.outputs()
            for text in output.locator(self.ERRORS).all_text_contents()
        ] + [error for error in self.script_errors if _LATE not in error]

    def close(self):
        self.page.evaluate("new Promise(done => Jupyter.notebook.session.delete(done))")
        self.page.close()


class Lab(Classic):
    ERRORS = "[data-mime-type$='.stderr'], .jupyter-widgets-error-widget, .vsm-problem"
    PATH = "/lab/tree"

    def open(self, address, notebook):
        self.page.goto(urlsplit(address)._replace(path=f"{self.PATH}/{notebook.name}").geturl())
        self.page.wait_for_function(harness.READY)

    def run_all(self):
        self.page.evaluate(
            "async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }"
        )

    def outputs(self):
        return self.page.locator(".jp-CodeCell .jp-Cell-outputArea").all()

    def close(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()


class Frames(Classic):
    """Our stand-in for Colab's page. See frames.html."""

    OPTIONS = "dark"
    FILES = Path(__file__).parent

    def open(self, address, notebook):
        cells = nbformat.read(notebook, 4).cells
        self.cells = [cell.source for cell in cells if cell.cell_type == "code"]
        self.page.goto(address)  # to log in
        self.page.route(
            "**/frames/*",
            lambda route: route.fulfill(
                path=self.FILES / Path(urlsplit(route.request.url).path).name
            ),
        )
        # A page that is not from the server needs leave to reach it.
        self.page.context.grant_permissions(["local-network-access"])
        address = urlsplit(address)._replace(path="/frames/frames.html").geturl()
        self.page.goto(f"{address}&{self.OPTIONS}")
        self.page.wait_for_function("window.runAll !== undefined")

    def run_all(self):
        self.page.evaluate("cells => runAll(cells)", self.cells)

    def outputs(self):
        return [frame.content_frame.locator("body") for frame in self.page.locator("iframe").all()]

    def close(self):
        self.page.evaluate("shutDown()")
        self.page.close()
