"""Files that we write again and again to a user's folder. One that they edited is kept."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from vsm_lessons.support.writing import identical, make_folder, replacing, superseding


class Exported:
    """A folder, and in its file `record` the digest of each file as we last wrote it."""

    def __init__(self, path: Path, record: str) -> None:
        self.path, self._record = path, path / record
        self._digests: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):  # with no record, any file may be edited
            self._digests = dict(json.loads(self._record.read_bytes()))

    def was_written(self, name: str, content: bytes) -> bool:
        return self._digests.get(name) == sha256(content).hexdigest()

    def is_as_exported(self, file: Path) -> bool:
        return self.was_written(file.relative_to(self.path).as_posix(), file.read_bytes())

    def write(self, files: Mapping[str, bytes], say: Callable[[str], object]) -> None:
        """An edited file is first moved to `earlier`, and `say` is told."""
        for name, content in files.items():
            make_folder((self.path / name).parent)
            with superseding(self.path / name, say, nothing_lost=self._nothing_lost) as draft:
                draft.write_bytes(content)
            self._digests[name] = sha256(content).hexdigest()
        with replacing(self._record) as draft:
            draft.write_text(json.dumps(self._digests, indent=1), encoding="utf-8")

    def _nothing_lost(self, old: Path, new: Path) -> bool:
        return self.is_as_exported(old) or identical(old, new)
