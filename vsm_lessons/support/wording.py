"""Numbers and lists of names, as they stand in a message."""


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: list[str], most: int = 30) -> str:
    """Some names for a message, which stays short however many and long they are."""
    shown = ", ".join(repr(name[:60] + "..." * (len(name) > 60)) for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")
