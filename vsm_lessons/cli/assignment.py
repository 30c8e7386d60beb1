"""`vsm assignment`: start an assignment of your own, and build what is handed out."""

from pathlib import Path
from typing import Annotated

import typer

from vsm_lessons.cli import common, course, reading
from vsm_lessons.files.options import Options

app = typer.Typer(
    name="assignment",
    rich_markup_mode=None,
    help="Write an assignment of your own, and build what is handed out.",
)
SourceArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="The assignment's source: a .py or .ipynb file.")
]


@app.command()
def new(
    file: SourceArgument,
    corpus: Annotated[
        str, typer.Option("--corpus", metavar="CORPUS", help="Any corpus that vsm search reads.")
    ] = "bookshop",
    column: reading.ColumnOption = None,
    encoding: reading.EncodingOption = None,
    split: reading.SplitOption = "auto",
    header: reading.HeaderOption = None,
    id_column: reading.IdColumnOption = None,
    sheet: reading.SheetOption = None,
    where: reading.WhereOption = None,
) -> None:
    """Write a small assignment that works, to edit. No file is replaced."""
    from vsm_lessons.course.assignments import starting

    options = Options(column, encoding, split, header, id_column, sheet)
    documents = reading.read(corpus, options, where).documents
    data, kept = starting.new(file.expanduser(), documents)
    common.say(f"Wrote {file}, and {kept:,} of {len(documents):,} documents to {data}.")
    common.say(f'Edit it, and then run: vsm assignment build "{file}" -o "{file.with_suffix("")}"')


@app.command()
def build(
    file: SourceArgument,
    folder: Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")],
    standalone: course.StandaloneOption = False,
    source: course.PipOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Prove an assignment, and write FOLDER/student and FOLDER/instructor. This runs FILE.

    FOLDER/instructor/gradescope.zip is the autograder for Gradescope.
    """
    from vsm_lessons.grading.assignments import building

    source = course.source_for(standalone, source)
    made = building.build(file.expanduser(), folder.expanduser(), common.say, source)
    common.print_rows(building.summary(made), as_json)
    common.say(
        f"The solutions pass, and the blanks fail. Hand out {folder / building.STUDENT}, "
        f"and keep {folder / building.INSTRUCTOR} to yourself."
    )
