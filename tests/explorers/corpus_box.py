"""Working lesson 10's corpus box as a learner does, but with no browser."""

import json

from vsm_lessons.explorers import own
from vsm_lessons.explorers.own.current import CurrentCorpus


def restart(source="bookshop"):
    mine = CurrentCorpus()
    own.choose(mine, source)
    return mine


def upload(mine, files, add=False):
    message = {"names": [name for name, _ in files], "add": add}
    mine.chooser.receive(message, [memoryview(content) for _, content in files])


def give_path(mine, path, button="Read"):
    mine.chooser.controls["path"].value = path
    mine.chooser.buttons[button].click()


def set_option(mine, name, value):
    assert name in on_show(mine)
    mine.chooser.options[name].value = value
    if name in ("stop_words", "where"):
        mine.chooser.buttons["Read"].click()


def on_show(mine):
    controls = mine.chooser.options.controls
    return {name for name, control in controls.items() if control.layout.display != "none"}


def open_again(mine, name):
    listed = mine.chooser.earlier
    listed.value = next(choice for _, choice in listed.options[1:] if choice.name == name)


def take_out(mine, name):
    mine.chooser.part.label = name
    mine.chooser.buttons["Take out"].click()


def shown(box):
    return json.dumps(getattr(box, "explorer", box).view.rows, ensure_ascii=False)
