"""A run's folder, read for the written reports."""

from dataclasses import dataclass
from pathlib import Path

from testar_rl.core.errors import SetupError
from testar_rl.engine.recorder import fault_folder
from testar_rl.engine.recording import Recording
from testar_rl.reports.summary import FaultSummary, Summary
from testar_rl.reports.wording import replay_command

MODEL_NAME = "model.db"


@dataclass(frozen=True)
class FaultFolder:
    fault: FaultSummary
    path: Path

    @property
    def recording_path(self) -> Path:
        return self.path / "replay.jsonl"

    @property
    def test_path(self) -> Path:
        return self.path / f"test_{self.fault.id}.py"

    @property
    def replay_command(self) -> str:
        return replay_command(self.recording_path)

    def recording(self) -> Recording | None:
        """None if it is missing or damaged, which must not cost the user the rest of a report."""
        try:
            return Recording.read(self.recording_path)
        except SetupError:
            return None

    def picture(self, name: str) -> bytes:
        path = self.path / name
        return path.read_bytes() if path.is_file() else b""


@dataclass(frozen=True)
class Results:
    folder: Path
    summary: Summary

    @classmethod
    def read(cls, folder: Path) -> "Results":
        return cls(folder, Summary.read(folder))

    @property
    def faults(self) -> list[FaultFolder]:
        """New ones first."""
        ordered = sorted(self.summary.faults, key=lambda fault: fault.known)
        return [FaultFolder(fault, self.folder / fault_folder(fault.id)) for fault in ordered]

    @property
    def trouble(self) -> str:
        """Why the run cannot count as a pass, whatever it found. Empty if it used up its budget."""
        if self.summary.error:
            return f"The run stopped early: {self.summary.error}"
        if not self.summary.finished:
            return "The run did not finish: it was killed, or is still going."
        if self.summary.interrupted:
            return "The run was interrupted."
        return "" if self.summary.actions or self.summary.faults else "Nothing was tested: no action was taken."


def model_path(run_or_model: Path) -> Path:
    return run_or_model / MODEL_NAME if run_or_model.is_dir() else run_or_model
