"""The options that choose and set up a search model, for every command that takes one."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

import typer

from vsm_lessons.errors import InputError

VectorsOption = Annotated[
    str | None,
    typer.Option(
        "--vectors",
        metavar="VECTORS",
        help="For --model vectors: a file of word vectors, or the name of shipped ones. "
        "[default: counts]",
    ),
]
EncoderOption = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        metavar="NAME_OR_FOLDER",
        help="For --model encoder or hybrid: a model that `vsm data` lists, or its folder. "
        "[default: minilm for English, else multilingual]",
    ),
]
FusionOption = Annotated[
    Literal["scores", "ranks"] | None,
    typer.Option("--fusion", help="For --model hybrid: what is added up. [default: scores]"),
]
RerankOption = Annotated[
    bool, typer.Option("--rerank", help="Let a cross-encoder put the first 30 hits in order.")
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Encode passages on this Dask cluster."),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language", metavar="CODE", help="The documents' language, such as pt. [default: a guess]"
    ),
]
StopWordsOption = Annotated[
    str | None,
    typer.Option(
        "--stop-words", metavar="FILE", help="Your own stop words, in place of the language's."
    ),
]
KOption = Annotated[
    int | None, typer.Option("--k", min=1, metavar="N", help="For --model lsa: its dimensions.")
]
K1Option = Annotated[
    float | None,
    typer.Option("--k1", metavar="X", help="For BM25: how long repeats count. [default: 1.5]"),
]
BOption = Annotated[
    float | None,
    typer.Option("--b", metavar="X", help="For BM25: how much length counts. [default: 0.75]"),
]

_USED_BY = {
    "k": ["lsa"],
    "k1": ["bm25", "hybrid"],
    "b": ["bm25", "hybrid"],
    "vectors": ["vectors"],
    "encoder": ["encoder", "hybrid"],
    "scheduler": ["encoder", "hybrid"],
    "fusion": ["hybrid"],
}


def settings_for(models: Collection[str], **options: object) -> dict[str, Any]:
    """The options, for `Engines`. One that none of the models would use is a mistake."""
    for option, value in options.items():
        if value is not None and set(models).isdisjoint(users := _USED_BY[option]):
            raise InputError(
                f"--model {', '.join(models)} uses no --{option}. Add --model {' or '.join(users)}."
            )
    return options
