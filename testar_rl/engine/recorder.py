"""Writes the recordings and pictures of a run's folder, from its events."""

import shutil
from functools import lru_cache
from pathlib import Path

from testar_rl.config.schema import Settings
from testar_rl.core import events
from testar_rl.core.faults import Fault
from testar_rl.core.steps import Step
from testar_rl.engine import user_code
from testar_rl.engine.recording import FORMAT, Header, Line, Recording, append_whole, encode, write_whole

_END = encode(Line(end=True))


def sequence_path(number: int) -> str:
    return f"sequences/{number:04}.jsonl"


def fault_folder(fault_id: str) -> str:
    return f"faults/{fault_id}"


@lru_cache(maxsize=256)  # a game takes the same few steps thousands of times a second
def _encode_step(step: Step, delivered: bool) -> str:
    return encode(Line(step=step, delivered=delivered))


class Recorder:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self._settings = settings
        self._protocol: str | None = None
        self._unwritten: dict[int, list[str]] = {}
        self._headers: dict[int, str] = {}
        """Of the sequences that have no file yet."""

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.StepTaken():
                self._unwritten[event.sequence].append(_encode_step(event.step, event.delivered))
            case events.RunStarted():
                (self._folder / "sequences").mkdir()
                self._protocol = self._copy_protocol()
            case events.SequenceStarted():
                self._headers[event.number] = encode(self._header("../", event.seed))
                self._unwritten[event.number] = []
            case events.SequenceFinished():
                self._finish(event.number)
                if self._settings.only_save_faulty_sequences and not event.faulty:
                    (self._folder / sequence_path(event.number)).unlink()
            case events.FaultFound():
                self.flush()
                self._write_fault(event.finding, ["full.jsonl", "replay.jsonl"], {"screenshot.jpg": event.screenshot})
            case events.FaultShrunk():
                names = [*(f"step-{number}.jpg" for number in range(1, len(event.screenshots))), "screenshot.jpg"]
                self._write_fault(event.finding, ["replay.jsonl"], dict(zip(names, event.screenshots, strict=False)))
            case events.RunFinished():
                for number in list(self._unwritten):
                    self._finish(number)

    def flush(self) -> None:
        for number in self._unwritten:
            self._write(number)

    def _header(self, way_up: str, seed: int, fault: Fault | None = None) -> Header:
        protocol = self._protocol and way_up + self._protocol
        return Header(format=FORMAT, settings=self._settings.as_given, protocol=protocol, seed=seed, fault=fault)

    def _finish(self, number: int) -> None:
        self._unwritten[number].append(_END)
        try:
            self._write(number)
        finally:
            del self._unwritten[number]

    def _write(self, number: int) -> None:
        if lines := self._unwritten[number]:
            write = write_whole if number in self._headers else append_whole
            write(self._folder / sequence_path(number), self._headers.get(number, "") + "".join(lines))
            self._headers.pop(number, None)
            lines.clear()

    def _write_fault(self, finding: events.Finding, recordings: list[str], pictures: dict[str, bytes]) -> None:
        folder = self._folder / fault_folder(finding.fault.id)
        folder.mkdir(parents=True, exist_ok=True)
        for name in recordings:
            Recording(folder / name, self._header("../../", finding.seed, finding.fault), finding.steps).write()
        for name, picture in pictures.items():
            if picture:
                write_whole(folder / name, picture)

    def _copy_protocol(self) -> str | None:
        """With the modules from its folder that it imports."""
        module = user_code.protocol_module(self._settings)
        if module is None or not user_code.is_loose_file(module):
            return None
        source = Path(module.__file__ or "")
        for file in user_code.files_beside(source):
            copy = self._folder / "protocol" / file.relative_to(source.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        class_name = user_code.split_name(self._settings.protocol_class or "")[1]
        return f"protocol/{source.name}" + (f":{class_name}" if class_name else "")
