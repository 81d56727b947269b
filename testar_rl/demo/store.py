"""The shop's data, as JSON in a file or in memory."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

Data = dict[str, Any]


class Store:
    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._memory = "{}"
        self._lock = Lock()

    @contextmanager
    def transaction(self) -> Iterator[Data]:
        """Changes are kept unless the block raises."""
        with self._lock:
            before = self._file.read_text() if self._file and self._file.exists() else self._memory
            data = json.loads(before)
            yield data
            if not self._file:
                self._memory = json.dumps(data)
            elif (after := json.dumps(data)) != before:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.write_text(after)
