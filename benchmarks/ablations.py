"""The default explorer with one part switched off, as contenders of `exploration`.

Each patches the product as it is created, so it is fit only for a process of its own.
"""

from random import Random
from typing import ClassVar

from testar_rl.config.schema import Settings
from testar_rl.engine.inputs.complaints import Complaints
from testar_rl.learning.circumstances import Circumstances
from testar_rl.learning.expectations import Expectations
from testar_rl.learning.navigation import Navigator
from testar_rl.learning.planning import PlanningQFunction
from testar_rl.model.graph import StateModel
from testar_rl.model.splitting import Splitter


class Without(PlanningQFunction):
    methods: ClassVar[list[tuple[type, str]]] = []
    """Those that are to do nothing."""

    def __init__(self, settings: Settings, model: StateModel, rng: Random) -> None:
        super().__init__(settings, model, rng)
        for owner, name in self.methods:
            getattr(owner, name)  # it must still exist
            setattr(owner, name, lambda *_, **__: None)


class NoJumps(PlanningQFunction):
    jumps = False


class NoRoutes(Without):
    methods: ClassVar = [(Navigator, "route")]


class NoFamilies(Without):
    methods: ClassVar = [(Expectations, "learn")]


class NoCircumstances(Without):
    methods: ClassVar = [(Circumstances, "learn")]


class NoMending(Without):
    methods: ClassVar = [(Complaints, "hear")]


class NoSplitting(Without):
    methods: ClassVar = [(Splitter, "learn")]
