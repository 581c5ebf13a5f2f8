"""The example data. Links name an example, so the same name must give the same rows for ever."""

import tomllib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from .. import tables
from ..core.arrays import Stream, random_stream
from ..core.dataset import Dataset
from ..core.errors import InputError
from ..paths import DATA
from .shapes import SHAPES, SURFACES

EXAMPLES: dict[str, dict[str, Any]] = tomllib.loads((DATA / "examples.toml").read_text("utf-8"))
SIZES = (4, 5000)
USUAL_SIZE = 30
SEEDS = (0, 999_999)


@dataclass(frozen=True)
class Example:
    """An example by name. `size`, `noise` and `seed` only matter to generated shapes."""

    name: str = "blobs"
    size: int | Any = None  # left out, it is the example's usual one
    noise: float = 0.25
    seed: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or self.name not in EXAMPLES:
            raise InputError(f"There is no example “{str(self.name)[:40]}”.")
        if self.size is None:
            vars(self)["size"] = EXAMPLES[self.name].get("size", USUAL_SIZE)
        for what, value, kinds, (least, most) in (
            ("size", self.size, (int,), SIZES),
            ("noise", self.noise, (int, float), (0, 1)),
            ("seed", self.seed, (int,), SEEDS),
        ):
            if type(value) not in kinds or not least <= value <= most:
                raise InputError(f"An example's {what} must be a number from {least:,} to {most:,}.")

    @property
    def title(self) -> str:
        return EXAMPLES[self.name]["title"]

    @property
    def credit(self) -> str:
        return EXAMPLES[self.name].get("credit", "")

    @property
    def generated(self) -> bool:
        return "shape" in EXAMPLES[self.name]

    @property
    def dataset(self) -> Dataset:
        return _dataset(self)


@lru_cache(maxsize=64)  # at most 200 kB each
def _dataset(example: Example) -> Dataset:
    entry = EXAMPLES[example.name]
    random, decimals = random_stream(example.seed, Stream.SHAPE), 1 if example.size <= 30 else 2
    if example.name in SURFACES:
        points, numbers = SURFACES[example.name](random, example.size, example.noise)
        return Dataset(points.round(decimals) + 0.0, numbers.round(decimals) + 0.0, label="y", task="regress")
    if example.generated:
        classes = random.permutation(np.arange(example.size) % 2)
        points = SHAPES[example.name](random, classes, example.noise)
        return Dataset(points.round(decimals) + 0.0, classes)
    if "file" in entry:
        picks: dict[str, Any] = {
            name: tuple(entry[name]) for name in ("features", "classes") if name in entry
        }
        return tables.read(
            entry["file"], (DATA / entry["file"]).read_bytes(), tables.Choices(**picks)
        ).dataset
    return dataset_from_rows(entry)


def dataset_from_rows(entry: dict[str, Any]) -> Dataset:
    """From an entry's `rows`, which end with their label, and any `features` and `label` that name them."""
    inputs, labels = [row[:-1] for row in entry["rows"]], [row[-1] for row in entry["rows"]]
    return Dataset(inputs, labels, features=entry.get("features"), label=entry.get("label", "output"))
