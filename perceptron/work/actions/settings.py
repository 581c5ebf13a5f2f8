"""Changing how the data is trained on."""

from dataclasses import replace
from typing import Any

from ...core.settings import DEFAULTS, Settings
from ...library.examples import Example
from ...library.presets import PRESETS
from ..action import action, on_bench
from ..state import Work
from ..tuning import Tuning, Values, check_fit, starting_at


def change_for(settings: Settings, name: str, value: str | float | tuple[str, bool]) -> Values:
    """What a setting's control means: an emptied box is the default, and a tick adds or removes a choice."""
    if isinstance(value, tuple):
        choice, ticked = value
        others = [each for each in getattr(settings, name) if each != choice]
        return {name: others + [choice] * ticked}
    return {name: (value.strip() or DEFAULTS[name]) if isinstance(value, str) else value}


def _tuned(work: Work, changes: Values, *, tailored: bool = False) -> Work:
    tuning = work.bench.tuning.changed(changes, tailored=tailored)
    check_fit(work.bench.dataset, tuning.settings)
    return on_bench(work, tuning=tuning)


@action("change a setting")
def change_setting(work: Work, name: str, value: str | float | tuple[str, bool]) -> Work:
    return _tuned(work, change_for(work.bench.settings, name, value))


@action("drag the starting line")
def drag_line(work: Work, weights: list[float]) -> Work:
    dataset = work.bench.dataset
    return (
        _tuned(work, starting_at(weights, dataset, work.bench.settings), tailored=True) if dataset else work
    )


@action("try a cure")
def cure(work: Work, data_id: str, changes: dict[str, Any]) -> Work:
    return _tuned(work, changes, tailored=True) if data_id == work.bench.data_id else work


@action("choose a preset")
def choose_preset(work: Work, name: str) -> Work:
    settings = PRESETS[name].settings if name in PRESETS else Settings()
    return on_bench(replace(work, preset=name), tuning=Tuning.of(settings))


@action("open a preset's example")
def open_preset_example(work: Work, name: str) -> Work:
    bench = work.bench.showing(source="Example", example=Example(PRESETS[name].example))
    return replace(work, bench=replace(bench, tuning=Tuning.of(PRESETS[name].example_settings)))


@action()
def choose_unit(work: Work, unit: int) -> Work:
    return replace(work, unit=max(0, unit))
