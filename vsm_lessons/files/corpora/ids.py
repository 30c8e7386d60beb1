"""Which column of a table holds the ids. An id is the user's, and is never renumbered."""

from collections import Counter

from vsm_lessons.errors import OptionError
from vsm_lessons.files.options import NO_IDS
from vsm_lessons.files.tables import names
from vsm_lessons.files.tables.headers import SAMPLE, Table, usual_kind
from vsm_lessons.files.tables.names import name_key
from vsm_lessons.support.wording import listed


def find_ids(
    table: Table, texts: list[str], text_place: int, chosen: int | None = None
) -> tuple[int | None, OptionError | None]:
    """The place of the ids, or None to number the rows; and any question for `Reading.id_doubt`.

    They are in the column called "id" or the like. Failing that, they are in one such as
    "review_id", or in a first column that has no name. Repeats and gaps are refused.
    """
    keys = list(map(name_key, table.header))
    others = [place for place in range(len(keys)) if place != text_place]
    if named := [chosen] if chosen is not None else [p for p in others if keys[p] in names.ID]:
        return _first_whole(table, texts, named), None

    possible = [p for p in others if _could_be_ids(table, p, is_called_id=keys[p].endswith(" id"))]
    likely = [place for place in possible if keys[place].endswith(" id")]
    likely += [0] if 0 in possible and not (keys[0] and table.has_header) else []
    place = _first_whole(table, texts, likely) if likely else None
    if rivals := [_label(table, other) for other in possible if other != place]:
        taken = "their numbers" if place is None else repr(_label(table, place))
        fault = f"The rows of {table.name} go by {taken}, but {listed(rivals)} may hold their ids."
        return place, _question(table, fault)
    if place is None and table.has_gaps:
        return None, _question(table, f"{table.name} has empty rows, which we do not count.")
    return place, None


def _could_be_ids(table: Table, place: int, is_called_id: bool) -> bool:
    """Whether most cells differ from each other, and are numbers or codes."""
    cells = [row[place].strip() for row in table.body[:: len(table.body) // SAMPLE + 1]]
    is_code = is_called_id or usual_kind(cells) != "words"
    return is_code and 2 * len(set(cells) - {""}) > len(cells)


def _first_whole(table: Table, texts: list[str], places: list[int]) -> int:
    """The first of these columns that gives each text an id of its own."""
    faults = []
    for place in places:
        ids = Counter(id for id, text in zip(table.cells(place), texts, strict=True) if id or text)
        if "" in ids:
            faults.append("a row with a text has no id")
        elif repeated := [id for id, count in ids.items() if count > 1]:
            faults.append(f"more than one row has the id {listed(repeated, 3)}")
        else:
            return place
    column = _label(table, places[0])
    raise _question(table, f"In the column {column!r} of {table.name}, {faults[0]}.")


def _question(table: Table, fault: str) -> OptionError:
    cure = (
        f"Mend the table, or name its column of ids, or give {NO_IDS!r} to count the rows from 1."
    )
    labels = [_label(table, place) for place in range(len(table.header))]
    return OptionError(f"{fault} {cure}", "id_column", [NO_IDS, *labels])


def _label(table: Table, place: int) -> str:
    return table.header[place] or str(place + 1)
