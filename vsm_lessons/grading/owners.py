"""Whoever handed in a file, and the names that they may go by."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

import regex


@dataclass(frozen=True)
class Owner:
    name: str
    id: str = ""
    platform: str = ""  # whose number `id` is
    logins: tuple[str, ...] = field(default=(), compare=False)  # student number, login, address
    is_one: bool = field(default=True, compare=False)  # False if only a file's name says so

    @property
    def platform_id(self) -> str:
        """Such as "Canvas 101", which a spreadsheet leaves as it is."""
        return f"{self.platform} {self.id}" if self.id else ""

    def answers_to(self, name: str) -> bool:
        """Whether this is their full name, a login, or a login beside a part of their name.

        >>> ann = Owner("Ng, Ann", logins=("020231",))
        >>> [ann.answers_to(name) for name in ["Ann Ng", "ngann", "20231", "lab1_20231_Ann"]]
        [True, True, True, True]
        >>> [ann.answers_to(name) for name in ["Ann", "Nan Ng", "lab1_20231_Bo"]]
        [False, False, False]
        """
        if _spellings(name) & _spellings(self.name):
            return True
        own = set(words(self.name))
        logins = {_login(form) for each in self.logins for form in (each, each.split("@")[0])}
        return any(
            part == name or own & (set(words(name)) - set(words(part)))
            for part in [name, *name.replace("_", " ").split()]
            if _login(part) in logins
        )


def labels(everyone: Iterable[Owner]) -> dict[Owner, str]:
    """Names, with the platform's number where two students share one."""
    owners = dict.fromkeys(everyone)
    count = Counter(owner.name for owner in owners)
    return {o: f"{o.name} ({o.id})" if count[o.name] > 1 and o.id else o.name for o in owners}


@cache
def words(name: str) -> tuple[str, ...]:
    """In lower case, and whole in any script."""
    return tuple(regex.findall(r"[^\W_]+", unicodedata.normalize("NFC", name.casefold())))


@cache
def _spellings(name: str) -> set[str]:
    """Platforms put the family name first or last, and Canvas leaves out the spaces."""
    parts = words(name)
    turned = [parts[start:] + parts[:start] for start in range(len(parts))]
    return {"".join(order) for order in [*turned, sorted(parts)] if order}


@cache
def _login(text: str) -> str:
    """A spreadsheet drops a number's leading zeros."""
    return text.lstrip("0") if text.isdecimal() else unicodedata.normalize("NFC", text.casefold())
