"""What the user has said about how to read their files."""

from dataclasses import dataclass

from vsm_lessons.errors import OptionError

SPLITS = ("auto", "lines", "paragraphs", "passages", "files")
NO_IDS = "none"  # as `id_column`: the documents go by our numbers


@dataclass(frozen=True)
class Options:
    """None leaves a choice to the reader, which asks if the file leaves a doubt."""

    column: str | None = None
    encoding: str | None = None
    split: str = "auto"
    header: bool | None = None
    id_column: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.split not in SPLITS:
            message = f"Cannot split by {self.split!r}. Choose from: {', '.join(SPLITS)}."
            raise OptionError(message, "split", SPLITS)
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            message = f"There is no encoding {self.encoding!r}. Try utf-8, cp1252 or utf-16."
            raise OptionError(message, "encoding") from None

    @property
    def for_tables(self) -> str | None:
        """The name of an option that was given, and that only a table has a use for."""
        given = {
            "column": self.column,
            "header": self.header is not None,
            "id_column": self.id_column and self.id_column != NO_IDS,
            "sheet": self.sheet,
        }
        return next((name for name, value in given.items() if value), None)

    def refuse_for_tables(self, fault: str) -> None:
        if option := self.for_tables:
            raise OptionError(f"{fault}, so there is no {option.replace('_', ' ')} to set.", option)
