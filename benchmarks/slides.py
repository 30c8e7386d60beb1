"""Present decks at 1280 x 720, to look at them, and find text that is small, cut off or covered.

    python -m benchmarks.slides 02 07 -o FOLDER

prints a line for each slide, and writes a picture of each, and sheets of six.

A size is that on the screen, through every transform and viewBox, also in an SVG that is shown as
an image. A formula, or a label with a subscript, counts at the size of its main line: the smallest
sub- or superscript is reported beside it, and is held to no bound.
"""

import argparse
import sys
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator

from benchmarks.browser import Show, Tab, chromium, serve
from vsm_lessons.course import editions
from vsm_lessons.publishing import notebooks

LEAST = 18
_MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_SETTLED = """async slide => {
    const frame = wait => new Promise(done => requestAnimationFrame(() => setTimeout(done, wait)));
    const widgets = [...slide.querySelectorAll('[data-mime-type*=widget-view]')];
    if (widgets.length) {
        const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
        await kernel.requestExecute({ code: '', silent: true }).done;
    }
    const isDrawn = () => slide.querySelector('.vsm-panel, .vsm-question');
    for (let turn = 0; widgets.length && !isDrawn() && turn < 300; turn++) await frame(30);
    await document.fonts.ready;
    for (let before, turn = 0; before !== slide.innerHTML && turn < 30; turn++) {
        before = slide.innerHTML;
        await frame(widgets.length ? 40 : 0);
    }
}"""
_TO_THE_FAR_END = """node => node.tagName == 'SELECT' ? (node.selectedIndex ? 'Home' : 'End')
    : node.role == 'slider' ? (node.ariaValueNow == node.ariaValueMax ? 'Home' : 'End') : 'Space'"""


@dataclass
class Look:
    """One slide in one state. `text` is its smallest, and `empty` a share of the screen."""

    name: str
    heading: str
    smallest: float
    text: str
    script: float
    empty: float
    faults: list[str]

    @property
    def problems(self) -> list[str]:
        small = [f"{self.smallest:.1f} px: {self.text}"] if self.smallest < LEAST else []
        return small + self.faults

    def __str__(self) -> str:
        script = f" (scripts {self.script:.0f})" if self.script < min(self.smallest, LEAST) else ""
        line = f"{self.name} {self.smallest:.1f} px{script}, {self.empty:.0%} empty: {self.heading}"
        more = [f"and {len(self.problems) - 4} more"] if len(self.problems) > 4 else []
        return "\n    ! ".join([line, *self.problems[:4], *more])


def measure(slide: Locator, name: str) -> Look:
    slide.evaluate(_SETTLED)
    return Look(name, **slide.evaluate(_MEASURE))


def uses(slide: Locator) -> Iterator[str]:
    """Do what a presenter would: give each answer, take each step, or move each control."""
    if options := slide.locator(".vsm-question input").all():
        for place, option in enumerate(options, 1):
            option.evaluate("option => option.click()")
            slide.locator(".vsm-question button").evaluate("button => button.click()")
            yield f"answer{place}"
    elif slide.locator(".vsm-view .vsm-diagram").count():
        handle = slide.locator(".noUi-handle")
        for step in range(2, int(float(handle.get_attribute("aria-valuemax") or 0)) + 1):
            slide.get_by_role("button", name="Next").evaluate("button => button.click()")
            yield f"step{step}"
    elif hints := slide.locator(".vsm-verdict details").all():
        for place, hint in enumerate(hints, 1):
            hint.evaluate("hint => hint.open = true")
            yield f"hint{place}"
    else:
        movable = slide.locator(".vsm-controls :is(select, .noUi-handle, [type=checkbox]):visible")
        for place, control in enumerate(movable.element_handles(), 1):
            if control.is_visible() and control.is_enabled():
                control.press(control.evaluate(_TO_THE_FAR_END))
                yield f"control{place}"


def looks(show: Show, use: bool = False, only: Sequence[int] = ()) -> Iterator[Look]:
    """Each slide of a deck, while it is on the screen."""
    show.page.set_viewport_size({"width": 1280, "height": 720})
    for number in only or range(1, show.count + 1):
        slide = show.go(number)
        yield measure(slide, f"{number:02}")
        for state in uses(slide) if use else ():
            yield measure(slide, f"{number:02}-{state}")


def contact_sheets(browser: Browser, pictures: list[Path], stem: Path) -> None:
    page = browser.new_page(viewport={"width": 1620, "height": 200})
    for sheet, start in enumerate(range(0, len(pictures), 6), 1):
        page.set_content(
            "<body style='background:silver; margin:4px; display:flex; flex-wrap:wrap; gap:4px'>"
            + "".join(
                f"<div>{path.stem}<br><img width=800 src='data:image/png;base64,"
                f"{b64encode(path.read_bytes()).decode()}'></div>"
                for path in pictures[start : start + 6]
            )
        )
        page.screenshot(path=f"{stem}-sheet{sheet}.png", full_page=True)
    page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", help="such as 02, or 02:5,9 for two of its slides")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--use", action="store_true", help="also answer, step and move controls")
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    wanted = {name[:2]: [int(n) for n in name[3:].split(",") if n] for name in arguments.lessons}
    problems = 0
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "slides")
        notebooks.export("slides", folder, list(wanted))
        with serve(folder) as address, chromium() as browser:
            for lesson in editions.chosen(list(wanted)):
                tab, pictures = Tab(browser, address, lesson.notebook_name), []
                if arguments.dark:
                    tab.command("apputils:change-theme", theme="JupyterLab Dark")
                for look in looks(tab.present(), arguments.use, wanted[lesson.number]):
                    problems += len(look.problems)
                    if look.problems or look.name.isdigit() or "control" in look.name:
                        print(f"{lesson.number}-{look}", flush=True)
                        pictures.append(arguments.output / f"{lesson.number}-{look.name}.png")
                        tab.page.screenshot(path=pictures[-1])
                tab.close()
                contact_sheets(browser, pictures, arguments.output / lesson.number)
    sys.exit(f"{problems} problems" if problems else 0)


if __name__ == "__main__":
    main()
