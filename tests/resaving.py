"""A notebook as other programs save it."""

import json

MOUNT = "from google.colab import drive\ndrive.mount('/content/drive')"


def as_colab(content, keeps_ours=False):
    """nbformat 4.0, with ids in the cells' metadata, no tags, and a cell that mounts Drive."""
    book = json.loads(content)
    mount = {"cell_type": "code", "source": MOUNT, "outputs": [], "execution_count": 1}
    cells = [mount, *book["cells"]]
    for place, cell in enumerate(cells):
        cell.pop("id", None)
        cell["metadata"] = {"id": f"x{place}Qz"}
    metadata = {"colab": {"provenance": []}} | (book["metadata"] if keeps_ours else {})
    book |= {"cells": cells, "metadata": metadata, "nbformat_minor": 0}
    return json.dumps(book).encode()


def as_renumbered(content):
    """With ids that look like ours and are not, none of our metadata, and Windows' line ends."""
    book = json.loads(content)
    for place, cell in enumerate(book["cells"], 1):
        cell |= {"id": f"cell-{place}", "source": "".join(cell["source"]).replace("\n", "\r\n")}
    return json.dumps(book | {"metadata": {}}).encode()
