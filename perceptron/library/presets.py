"""Named sets of settings."""

import tomllib
from dataclasses import dataclass
from typing import Any

from ..core.errors import InputError
from ..core.settings import Settings, word
from ..paths import DATA


@dataclass(frozen=True)
class Preset:
    title: str
    summary: str
    settings: Settings
    example: str
    example_settings: Settings  # with the book's own starting weights, where it has them


def _load(entry: dict[str, Any]) -> Preset:
    settings = Settings(**entry["settings"])
    for_example = settings.changed(**entry.get("example_settings", {}))
    return Preset(entry["title"], entry["summary"], settings, entry["example"], for_example)


PRESETS = {
    name: _load(entry) for name, entry in tomllib.loads((DATA / "presets.toml").read_text("utf-8")).items()
}


def preset(name: str, **changes: Any) -> Settings:
    """A preset's settings. Those given beside it win."""
    if (name := word(name) or name) not in PRESETS:
        raise InputError(f"There is no preset “{name}”. The presets are {', '.join(PRESETS)}.")
    return PRESETS[name].settings.changed(**changes)
