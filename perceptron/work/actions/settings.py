"""Changing how the data is trained on."""

from dataclasses import replace
from typing import Any

from ...core.defaults import resolve
from ...core.settings import LEFT_OUT, Settings
from ...library.examples import Example
from ...library.presets import PRESETS
from ..action import action, on_bench
from ..state import Work
from ..tuning import Tuning, Values, check_fit, starting_at, with_epochs


def change_for(settings: Settings, name: str, value: str | float | tuple[str, bool]) -> Values:
    """What a setting's control means: an emptied box is the default, and a tick adds or removes a choice."""
    if isinstance(value, tuple):
        choice, ticked = value
        others = [each for each in getattr(settings, name) if each != choice]
        return {name: others + [choice] * ticked}
    return with_epochs(
        {name: (value.strip() or LEFT_OUT[name]) if isinstance(value, str) else value}, settings
    )


def tuned(work: Work, changes: Values, *, tailored: bool = False) -> Work:
    tuning = work.bench.tuning.changed(changes, tailored=tailored)
    check_fit(work.bench.dataset, tuning.settings)
    return on_bench(work, tuning=tuning)


@action("change a setting")
def change_setting(work: Work, name: str, value: str | float | tuple[str, bool]) -> Work:
    return tuned(work, change_for(work.bench.settings, name, value))


@action("drag the starting line")
def drag_line(work: Work, weights: list[float]) -> Work:
    dataset = work.bench.dataset
    return tuned(work, starting_at(weights, dataset, work.bench.settings), tailored=True) if dataset else work


@action("try a cure")
def cure(work: Work, data_id: str, changes: dict[str, Any]) -> Work:
    dataset, settings = work.bench.dataset, work.bench.settings
    if dataset is None or data_id != work.bench.data_id:
        return work
    tried = resolve(dataset, settings).changed(**changes)
    return on_bench(work, tuning=work.bench.tuning.reaching(tried, dataset, tailored=True))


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
