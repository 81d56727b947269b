"""The hyper-parameters of DeepQFunction."""

from typing import Annotated

from pydantic import Field, field_validator

from testar_rl.config.fields import Count, Fraction, Positive, Section, one_of, split_on

_Size = Annotated[Count, Field(le=2048)]


class DeepSettings(Section):
    """Deep Q-learning"""

    train_network: bool = True
    """False plays the weights in ModelFile and leaves them as they are."""
    device: Annotated[str, one_of("auto", "cpu", "cuda")] = "auto"
    """`cpu`, `cuda`, or `auto` for CUDA when there is one."""
    torch_threads: Annotated[Count, Field(le=256)] = 1
    """How many threads one operation of the network may use. A seed repeats a run only with the same number."""
    frame_width: _Size = 96
    """The width to which each screenshot is resized."""
    frame_height: _Size = 64
    """The height to which each screenshot is resized."""
    frame_stack: Annotated[Count, Field(le=64)] = 3
    """How many of the latest frames the network sees."""
    frame_differences: bool = True
    """Show the network the newest frame and the changes between frames, not the frames themselves."""
    convolution_channels: Annotated[tuple[_Size, ...], split_on(";")] = (16, 32, 32, 32)
    """The output channels of each convolution, separated by semicolons."""
    kernel_size: Annotated[Count, Field(le=31)] = 5
    """The width and height of each convolution's kernel."""
    convolution_stride: Annotated[Count, Field(le=8)] = 2
    """The stride of each convolution."""
    group_norm: bool = True
    """Normalise the output of each convolution."""
    hidden_units: _Size = 64
    """The width of the layer between the convolutions and the dueling head."""
    value_scale: Positive = 1.0
    """About how far Q-values stray from DefaultValue: Q = DefaultValue + ValueScale * the network's output."""
    learning_rate: Positive = 3e-4
    """Adam's learning rate."""
    batch_size: Annotated[Count, Field(le=65536)] = 32
    """How many steps each update learns from."""
    train_every: Count = 2
    """Actions between updates."""
    warm_up_steps: Count = 100
    """Actions before the first update."""
    return_steps: Count = 5
    """How many rewards are summed before the target network's estimate is added. 1 is plain Q-learning."""
    target_update_steps: Count = 200
    """Actions between copies of the network to the target network."""
    replay_memory: Annotated[Count, Field(le=10**8)] = 50_000
    """How many of the latest steps are kept to learn from."""
    priority_alpha: Fraction = 0.6
    """A step is replayed in proportion to its error to this power. 0 is uniform replay."""
    priority_beta: Fraction = 0.4
    """How much of the bias of prioritised replay is corrected at first."""
    priority_beta_steps: Count = 10_000
    """Actions until that bias is wholly corrected."""

    @field_validator("convolution_channels")
    @classmethod
    def _at_least_one(cls, channels: tuple[int, ...]) -> tuple[int, ...]:
        if not channels:
            raise ValueError("Must name at least one convolution, as in 16;32;32;32.")
        return channels
