"""Pinning runs, and sweeping a setting."""

from dataclasses import replace
from typing import Any, Literal

from ...analysis.sweep import MAX_RUNS, fixed_runs, sweepable
from ...core.defaults import with_task
from ...core.errors import InputError
from ...core.settings import Settings
from ...library.experiment import Moment
from ...views.payload import run_id
from ..action import GoTo, Result, action, on_bench, whole_number
from ..bench import Bench, Pin
from ..results import sweep_of
from ..state import Sweep, Work
from ..tuning import Tuning

MOST_PINS = 4


def pins_in_view(bench: Bench) -> dict[str, Pin]:
    """Those that suit the data in use, by their runs' ids."""
    dataset = bench.experiment.dataset
    return {
        run_id(dataset, pin.settings): pin for pin in bench.pins if pin.made_for in ("", bench.columns_id)
    }


def is_pinned(bench: Bench) -> bool:
    """A pin made on classes runs as a regression on numbers."""
    dataset = bench.experiment.dataset
    pinned = (with_task(dataset, pin.settings) for pin in pins_in_view(bench).values())
    return with_task(dataset, bench.settings) in pinned


def unit_in_view(work: Work) -> int:
    classes = len(work.bench.experiment.dataset.classes)
    return min(work.unit, classes - 1) if classes > 2 and not work.bench.settings.network else 0


def _comparing(work: Work, **changes: Any) -> Work:
    return replace(work, comparing=replace(work.comparing, **changes))


@action()
def choose_comparison(work: Work, mode: Literal["Side by side", "Sweep"]) -> Work:
    return _comparing(work, mode=mode)


@action("pin a run")
def pin_run(work: Work) -> Work:
    bench = work.bench
    if is_pinned(bench):
        return work
    if len(bench.pins) == MOST_PINS:
        raise InputError(f"{MOST_PINS} runs are the most. Unpin one to make room.")
    made_for = bench.columns_id if Tuning.of(bench.settings).displaced else ""
    return on_bench(work, pins=(*bench.pins, Pin(bench.settings, made_for)))


@action("unpin a run")
def unpin_run(work: Work, name: str) -> Work:
    unpinned = pins_in_view(work.bench).get(name)
    return on_bench(work, pins=tuple(pin for pin in work.bench.pins if pin != unpinned))


@action("unpin other data's runs")
def unpin_others(work: Work) -> Work:
    return on_bench(work, pins=tuple(pins_in_view(work.bench).values()))


@action("open a pinned run")
def open_pin(work: Work, name: str) -> Result:
    pin = pins_in_view(work.bench).get(name)
    return _opened(work, pin.settings) if pin else work


def _opened(work: Work, settings: Settings) -> Result:
    tuning = work.bench.tuning.reaching(settings, work.bench.experiment.dataset)
    work = on_bench(work, tuning=tuning, moment=(work.clock, Moment(unit_in_view(work))))
    return _comparing(work, opened=tuning.settings), GoTo("Train")


@action()
def choose_swept(work: Work, setting: str) -> Work:
    return _comparing(work, setting=setting)


def swept_setting(work: Work) -> str:
    offered = sweepable(work.bench.settings)
    return work.comparing.setting if work.comparing.setting in offered else offered[0]


@action()
def type_sweep_count(work: Work, count: str) -> Work:
    return _comparing(work, count=count[:12])


@action()
def run_sweep(work: Work) -> Work:
    setting, typed = swept_setting(work), work.comparing.count
    count = fixed_runs(work.bench.settings, setting) or whole_number(typed, "The runs", 2, MAX_RUNS)
    digest = work.bench.experiment.dataset.digest
    return _comparing(
        work, opened=None, sweep=Sweep(digest, unit_in_view(work), work.bench.settings, setting, count)
    )


def sweep_in_view(work: Work) -> Sweep | None:
    """The last sweep, while the settings in force are those of one of its runs, or could be."""
    asked, settings = work.comparing.sweep, work.bench.settings
    wanted = work.bench.experiment.dataset.digest, unit_in_view(work), swept_setting(work)
    if not asked or (asked.digest, asked.unit, asked.setting) != wanted:
        return None
    if settings == work.comparing.opened:
        return asked
    return (
        asked if asked.base.changed(**{asked.setting: getattr(settings, asked.setting)}) == settings else None
    )


@action("open a swept run")
def open_swept(work: Work, place: int) -> Result:
    asked = sweep_in_view(work)
    outcomes = sweep_of(work.bench.experiment.dataset, asked).outcomes if asked else ()
    return _opened(work, outcomes[place].settings) if place in range(len(outcomes)) else work
