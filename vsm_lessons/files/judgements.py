"""A user's own test collection: queries, and judgements in TREC's or BEIR's form; and TREC runs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd

from vsm_lessons.errors import InputError
from vsm_lessons.files import sources
from vsm_lessons.files.decoding import decode
from vsm_lessons.files.tables import formats
from vsm_lessons.files.tables.headers import Rows, Table, key
from vsm_lessons.ranking import Run, TestCollection, trec_name
from vsm_lessons.support.wording import counted, listed

Grades = dict[str, dict[str, int]]  # by query, and then by document
Say = Callable[[str], object]

# What a header may call each column, the likeliest first.
_QUERY = ("query id", "queryid", "qid", "topic id", "id", "topic", "number", "num", "query")
_TEXT = ("text", "query text", "query", "question", "title")
_DOCUMENT = ("corpus id", "doc id", "docid", "document id", "docno", "document", "doc", "pid")
_GRADE = ("score", "relevance", "rel", "grade", "label", "judgement", "judgment", "relevant")
_FORMS = "Give lines of `query 0 document grade`, or a table of query-id, corpus-id and score."
_TREC_LINE = re.compile(r"[^\s,;]+\s+Q?[\d.]+\s+\S+\s+\S+")
_RUN_LINE = re.compile(rb"\S+\s+Q?0\s+\S+\s+\d+\s+\S+\s+\S+\s*")


def read_collection(
    documents: pd.Series,
    queries: str | Path,
    judgements: str | Path,
    encoding: str | None = None,
    say: Say = print,
) -> TestCollection:
    """The queries that have judgements. `say` is told of all that does not match up.

    As in trec_eval, a relevant document that is not among the `documents` counts as missed.
    """
    texts, grades = read_queries(queries, encoding, say), read_judgements(judgements, encoding, say)
    query_named = _by_spelling(texts.index.tolist())
    grades_of = {query_named[query]: grades[query] for query in grades if query in query_named}
    if not grades_of:
        raise _no_match("queries", list(grades), texts.index)
    if unjudged := [query for query in texts.index if query not in grades_of]:
        say(f"Left out, with no judgements: the queries {listed(unjudged, 10)}.")
    if unasked := [query for query in grades if query not in query_named]:
        say(f"Left out, with judgements but no text: the queries {listed(unasked, 10)}.")

    named = _by_spelling(documents.index.tolist())
    wanted = [name for judged in grades_of.values() for name in judged if judged[name] > 0]
    absent = [name for name in wanted if name not in named]
    if not wanted:
        raise InputError(f"{judgements} calls no document relevant: no grade is above 0.")
    if len(absent) == len(wanted):
        raise _no_match("documents", absent, documents.index)
    if absent:
        some = listed(list(dict.fromkeys(absent)), 10)
        say(f"Not in the corpus, and so missed in {counted(len(absent), 'judgement')}: {some}.")
    relevant = {q: {named.get(n, n): g for n, g in each.items()} for q, each in grades_of.items()}
    say(f"Queries: {len(relevant):,}. Judged relevant: {len(wanted):,}.")
    return TestCollection(documents, texts[texts.index.isin(relevant)], relevant)


def read_queries(path: str | Path, encoding: str | None = None, say: Say = print) -> pd.Series:
    """Texts by id, from a table of the two. Without a header, the id comes first."""
    file = _file(path)
    table = formats.read_table(file, file.content(), None, encoding)
    text = _column(table, _TEXT)
    name = _column(table, _QUERY, but=text)
    rows = _rows(table, say, is_header=text is not None or name is not None)
    if sum(map(any, zip(table.header, *rows, strict=True))) == 2:
        name, text = _in_order([name, text], [0, 1])
    if name is None or text is None:
        raise InputError(
            f"{file.name} must be a table with the columns id and text, a query a row."
        )
    texts: dict[str, str] = {}
    for row in rows:
        if not row[name] or not row[text]:
            raise InputError(f"In {file.name}, the row {listed(row, 3)} lacks its id or its text.")
        if texts.setdefault(row[name], row[text]) != row[text]:
            raise InputError(f"{file.name} has two queries with the id {row[name]!r}. Rename one.")
    return pd.Series(texts, dtype=object)


def read_judgements(path: str | Path, encoding: str | None = None, say: Say = print) -> Grades:
    """From lines of query, 0, document, grade; or a table of query, document and perhaps grade."""
    table = _judgements_table(_file(path), encoding)
    places = [_column(table, names) for names in (_QUERY, _DOCUMENT, _GRADE)]
    rows = _rows(table, say, is_header=places != [None] * 3)
    width = sum(map(any, zip(table.header, *rows, strict=True)))
    if width == 2 and places[2] is None:
        say(f"{table.name} has no grades, so each row counts as relevant.")
        rows, places[2], width = [[*row[:2], "1"] for row in rows], 2, 3
    query, document, grade = _in_order(places, {3: [0, 1, 2], 4: [0, 2, 3]}.get(width, []))
    if query is None or document is None or grade is None:
        raise InputError(f"{table.name} is not a file of judgements. {_FORMS}")
    grades: Grades = {}
    for row in rows:
        whole = _whole_number(row[grade])
        if whole is None or not (row[query] and row[document]):
            raise InputError(
                f"In {table.name}, the row {listed(row, 4)} is not a query, a document and a grade "
                f"that is a whole number. {_FORMS}"
            )
        judged = grades.setdefault(_spelling(row[query]), {})
        if judged.setdefault(_spelling(row[document]), whole) != whole:
            raise InputError(
                f"{table.name} gives the document {row[document]!r} two grades for the query "
                f"{row[query]!r}. Keep one."
            )
    return grades


def write_run(run: Run, path: Path, tag: str) -> None:
    """Lines of query, Q0, document, rank, score and tag, which trec_eval reads."""
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for query, scores in run.items():
            for rank, (name, score) in enumerate(scores.items(), 1):
                print(trec_name(query), "Q0", trec_name(name), rank, f"{score:.9g}", tag, file=file)


def is_run(path: Path) -> bool:
    with path.open("rb") as file:
        return _RUN_LINE.fullmatch(file.readline(10_000)) is not None


def _file(path: str | Path) -> sources.File:
    if not (place := Path(path).expanduser()).is_file():
        raise InputError(f"There is no file {str(path)!r}. Give the path of one.")
    return sources.on_disk(place)


def _judgements_table(file: sources.File, encoding: str | None) -> Table:
    """TREC parts its columns by any white space, whatever the file is called."""
    content = file.content()
    if file.format not in formats.WORKBOOKS:
        lines = map(str.strip, decode(file.name, content, encoding).split("\n"))
        kept = [line for line in lines if line and line[0] != "#"]
        plain = not any(re.search("[\t,;|{]", line) for line in kept[:20])
        trec = all(_TREC_LINE.fullmatch(line) and line.count("\t") != 2 for line in kept[:20])
        if kept and (plain or trec):
            first, *rows = map(str.split, kept)
            if uneven := [row for row in rows if len(row) != len(first)]:
                raise InputError(
                    f"In {file.name}, the lines {' '.join(first)[:80]!r} and "
                    f"{' '.join(uneven[0])[:80]!r} differ in their number of columns. {_FORMS}"
                )
            return Table(file.name, first, rows)
    return formats.read_table(file, content, None, encoding)


def _whole_number(cell: str) -> int | None:
    with suppress(ValueError):
        if (number := float(cell.replace(",", "."))).is_integer():
            return int(number)
    return None


def _column(table: Table, names: Sequence[str], but: int | None = None) -> int | None:
    keys = [key(cell.replace("-", " ")) for cell in table.header]
    return next((keys.index(n) for n in names if n in keys and keys.index(n) != but), None)


def _rows(table: Table, say: Say, is_header: bool) -> Rows:
    """Only a row with a column's usual name is a header: "q1, red sea" just looks like one."""
    for note in table.notes if table.has_header else []:
        say(f"{table.name}: {note}")
    rows = [table.header, *table.body] if table.has_header and not is_header else table.body
    if not rows:
        raise InputError(f"{table.name} has no rows below its header.")
    return [[cell.strip() for cell in row] for row in rows]


def _in_order(named: list[int | None], usual: list[int]) -> list[int | None]:
    """The places of the columns. Those that the header does not name take the places left."""
    left = (place for place in usual if place not in named)
    return [next(left, None) if place is None else place for place in named]


def _spelling(name: Hashable) -> str:
    return unicodedata.normalize("NFC", trec_name(name))


def _by_spelling(names: list[Hashable]) -> dict[str, Hashable]:
    """A file may also go by its name without the suffix, if no other file then has the same."""
    whole = {_spelling(name): name for name in names}
    short = {spelling: re.sub(r"\.[A-Za-z]{2,4}$", "", spelling) for spelling in whole}
    uses = Counter(short.values())
    return {short[s]: name for s, name in whole.items() if uses[short[s]] == 1} | whole


def _no_match(kind: str, judged: list[str], ours: pd.Index) -> InputError:
    return InputError(
        f"The judgements name none of the {kind}. They have {listed(judged[:3])}, where the ids "
        f"are like {listed([str(name) for name in ours[:3]])}."
    )
