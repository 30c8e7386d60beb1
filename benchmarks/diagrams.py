"""Draw diagrams in Chromium, to look at them, and find text that collides or is cut off.

    python -m benchmarks.diagrams 03 -o FOLDER

writes each lesson's diagrams, and the steps of its steppers, as sheets in light and in dark.
"""

import argparse
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browser import chromium
from vsm_lessons.course.sources import source
from vsm_lessons.diagrams import draw
from vsm_lessons.diagrams.drawing import Drawing

_FAULTS = """() => {
    const sheet = document.querySelector('svg').viewBox.baseVal, faults = [];
    const texts = [...document.querySelectorAll('text')].filter(t => t.textContent.trim());
    const boxes = texts.map(text => {  // the letters themselves, with no space above or below
        const { x, width } = text.getBBox(), size = +text.getAttribute('font-size');
        const bottom = +text.getAttribute('y'), y = bottom - 0.75 * size;
        return { text: text.textContent, size, x, right: x + width, y, bottom };
    });
    boxes.forEach((a, place) => {
        if (a.x < 0 || a.y < 0 || a.right > sheet.width || a.bottom > sheet.height)
            faults.push(`cut off: ${a.text}`);
        if (a.size < 13) faults.push(`too small: ${a.text}`);
        for (const b of boxes.slice(0, place))
            if (a.x < b.right - 1 && b.x < a.right - 1 && a.y < b.bottom && b.y < a.bottom)
                faults.push(`${a.text} covers ${b.text}`);
    });
    return faults;
}"""


def drawings(number: str) -> Iterator[tuple[str, Drawing]]:
    """A lesson's diagrams, and the steps that each function `..._steps` beside them gives."""
    for name in source(number).diagrams:
        yield name, draw(name)
    for name, steps in vars(import_module(f"vsm_lessons.diagrams.lesson{number}")).items():
        if name.endswith("_steps") and not name.startswith("_") and callable(steps):
            yield from ((f"{name} {n}", drawing) for n, (drawing, _) in enumerate(steps(), 1))


def faults(page: Page, drawing: Drawing) -> list[str]:
    page.set_content(str(drawing))
    return page.evaluate(_FAULTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments = parser.parse_args()
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1580, "height": 200})
        for number in arguments.lessons:
            drawn = dict(drawings(number))
            for name, drawing in drawn.items():
                for fault in faults(page, drawing):
                    print(f"{name}: {fault}")
            for sheet, start in enumerate(range(0, len(drawn), 4), 1):
                page.set_content(
                    "".join(
                        f'<div>{name}</div><img src="{drawing.address}" style="color-scheme:light">'
                        f' <img src="{drawing.address}" style="color-scheme:dark">'
                        for name, drawing in list(drawn.items())[start : start + 4]
                    )
                    + "<style>body { background: silver }</style>"
                )
                path = arguments.output / f"{number}-{sheet}.png"
                page.screenshot(path=path, full_page=True)
                print(path)


if __name__ == "__main__":
    main()
