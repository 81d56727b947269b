"""Exploring in parallel."""

from typing import Annotated

from pydantic import Field

from testar_rl.config.fields import Count, Section


class WorkerSettings(Section):
    """Workers"""

    workers: Annotated[Count, Field(le=256)] = 1
    """How many browsers or desktops explore at once, sharing one model. For a copy of the app each, write `{port}` or
    `{worker}` in the URL, the commands and the data paths."""
    dask_scheduler: str = ""
    """The address of a Dask scheduler, such as `tcp://10.0.0.5:8786`, on whose machines the workers are to run."""
