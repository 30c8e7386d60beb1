"""The tested models, and where models are kept."""

import hashlib
import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vsm_lessons.datasets.downloads import MissingData
from vsm_lessons.errors import InputError

WEIGHTS = "model.safetensors"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@dataclass(frozen=True)
class Source:
    """A model on the hub. A tested one has a pinned revision, and the digest of its weights."""

    repository: str
    revision: str = "main"
    sha256: str | None = None
    megabytes: int | None = None
    holds: str = "a model that you fetched"
    terms: str = "see its page on the hub"

    @property
    def path(self) -> Path:
        return folder() / self.repository.replace("/", "--")


MODELS = {
    "minilm": Source(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        90,
        "all-MiniLM-L6-v2, the default encoder; English",
        "Sentence Transformers; Apache 2.0",
    ),
    "multilingual": Source(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        480,
        "paraphrase-multilingual-MiniLM-L12-v2, an encoder; 50 languages",
        "Sentence Transformers; Apache 2.0",
    ),
    "e5": Source(
        "intfloat/e5-small-v2",
        "ffb93f3bd4047442299a41ebb6fa998a38507c52",
        "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
        135,
        "e5-small-v2, an encoder; English",
        "Wang and others 2022; MIT",
    ),
    "reranker": Source(
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        90,
        "ms-marco-MiniLM-L6-v2, the cross-encoder for --rerank; English",
        "Sentence Transformers; Apache 2.0",
    ),
}


def folder() -> Path:
    """The folder that VSM_MODELS names, or else one in the user's cache."""
    from platformdirs import user_cache_path

    default = user_cache_path("vsm-lessons") / "models"
    return Path(os.environ.get("VSM_MODELS") or default).expanduser()


def is_model(name: str) -> bool:
    """Whether this is a tested model's name, short or long, or has the form owner/name."""
    return _tested(name) is not None or _HUB_NAME.fullmatch(name) is not None


def describe(name: str) -> Source:
    if not is_model(name):
        raise InputError(
            f"There is no model or folder {name!r}. Choose from: {', '.join(MODELS)}; "
            "or give a folder, or a model's name on the hub as owner/name."
        )
    return _tested(name) or Source(name)


def locate(name: str | Path) -> Path:
    """The folder of a model that is here."""
    if not (place := _place(name)).is_dir():
        megabytes = describe(str(name)).megabytes
        size = f" ({megabytes} MB)" if megabytes else ", nor is a folder of that name"
        raise MissingData(
            f"The model '{name}' is not here{size}. Get it with: vsm data fetch {name}"
        )
    return place


def tested_in(place: Path) -> Source | None:
    """The tested model that is kept in this folder, if it is the place of one."""
    return next((source for source in MODELS.values() if source.path.resolve() == place), None)


def others() -> dict[str, Source]:
    """The models that were fetched by their name on the hub, and are not among the tested ones."""
    found = {}
    for weights in sorted(folder().glob(f"[!.]*--*/{WEIGHTS}")):
        if _tested(name := weights.parent.name.replace("--", "/", 1)) is None:
            found[name] = Source(name, megabytes=round(weights.stat().st_size / 1e6))
    return found


def digest(path: Path) -> str:
    state = path.stat()
    return _digest(path, (state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns))


@cache  # a model is checked when it is offered, and again when it is loaded
def _digest(path: Path, _changed: object) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _place(name: str | Path) -> Path:
    """A short name means the tested model. For a folder of that name, write ./e5."""
    if name not in MODELS and str(name) and Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    return describe(str(name)).path


def _tested(name: str) -> Source | None:
    for short, source in MODELS.items():
        if name.lower() in (
            short,
            source.repository.lower(),
            source.path.name.split("--")[1].lower(),
        ):
            return source
    return None
