"""The Compare page: pinned runs side by side, and sweeps of one setting."""

from ..analysis.sweep import MAX_RUNS, fixed_runs, sweepable
from ..core.dataset import Dataset
from ..tables import counted
from ..views import narration
from ..views.payload import run_id
from ..views.sweep import describe
from ..work import results
from ..work.action import call
from ..work.actions import comparing
from ..work.actions.settings import choose_unit
from ..work.state import Work
from . import inputs
from .markup import Child, row, say, show
from .progress import progress_bar, trained
from .streamlit_insides import mount

MODES = ("Side by side", "Sweep")


def body(work: Work) -> None:
    dataset, mode = work.bench.dataset, work.comparing.mode
    if dataset is None:
        return show("compare-bar", say("Draw points of two classes on the Train page first.", "hint"))
    units = {unit: f"{name} against the rest" for unit, name in enumerate(dataset.class_names)}
    unit = inputs.select("Unit", units, comparing.unit_in_view(work), call(choose_unit), named=False)
    show(
        "compare-bar",
        row(
            inputs.radios("What to compare", MODES, mode, call(comparing.choose_comparison)),
            unit if len(units) > 2 and not work.bench.settings.network else None,
            *(_pin_controls(work) if mode == MODES[0] else _sweep_controls(work)),
        ),
    )
    return _side_by_side(work, dataset) if mode == MODES[0] else _sweep(work, dataset)


def _pin_controls(work: Work) -> list[Child]:
    bench = work.bench
    pinned = [pin.settings for pin in comparing.pins_in_view(bench).values()]
    is_full, is_pinned = len(bench.pins) == comparing.MOST_PINS, comparing.is_pinned(bench)
    pin = inputs.button("Pin this run", call(comparing.pin_run), primary=True, idle=is_full or is_pinned)
    if others := len(bench.pins) - len(pinned):
        aside = f"Set aside: {counted(others, 'pin')} with starting weights or features made for other data."
        return [pin, say(aside), inputs.button("Unpin those", call(comparing.unpin_others))]
    if is_full:
        return [pin, say("Unpin a run to see another beside the rest.")]
    if is_pinned:
        return [pin, say("Now change a setting, and the new run appears beside it.")]
    return [pin, None if pinned else say("Pin it, then change a setting.")]


def _side_by_side(work: Work, dataset: Dataset) -> None:
    pinned = [pin.settings for pin in comparing.pins_in_view(work.bench).values()]
    runs = (pinned if comparing.is_pinned(work.bench) else [*pinned, work.bench.settings])[
        : comparing.MOST_PINS
    ]
    entries = [
        {
            "id": run_id(dataset, settings),
            "run": results.payload_of(trained(dataset, settings), work.bench.experiment.board),
            "name": name or "These settings",
            "pinned": settings in pinned,
        }
        for settings, name in zip(runs, narration.distinctions(dataset, runs), strict=True)
    ]
    actions = {"open": call(comparing.open_pin), "unpin": call(comparing.unpin_run)}
    mount("comparison", {"runs": entries, "unit": comparing.unit_in_view(work), "actions": actions})


def _sweep_controls(work: Work) -> list[Child]:
    setting, count = comparing.swept_setting(work), work.comparing.count
    fixed = fixed_runs(work.bench.settings, setting)
    titles = {name: f"Vary the {narration.setting_title(name)}" for name in sweepable(work.bench.settings)}
    choice = inputs.select("Setting to sweep", titles, setting, call(comparing.choose_swept), named=False)
    typing = call(comparing.type_sweep_count)
    runs = inputs.number_box(
        "Number of runs",
        count,
        typing,
        2,
        MAX_RUNS,
        named=False,
        data_live=True,
        data_enter=call(comparing.run_sweep),
    )
    text = f"Train {fixed or count} runs"
    return [
        choice,
        None if fixed else runs,
        inputs.button(text, call(comparing.run_sweep), primary=True),
    ]


def _sweep(work: Work, dataset: Dataset) -> None:
    if not (asked := comparing.sweep_in_view(work)):
        about = (
            "A sweep trains many runs that differ in one setting, and shows how much that setting matters."
        )
        return show("sweep-list", say(about, "formula"))
    with progress_bar("Sweeping", patience=0) as progress:
        swept = results.sweep_of(dataset, asked, progress)
    opening, done = call(comparing.open_swept), len(swept.outcomes)
    mount("sweep", {"sweep": swept.picture, "actions": {"open": opening}})
    titles = {place: describe(asked.setting, outcome) for place, outcome in enumerate(swept.outcomes)}
    choice = inputs.select(
        "Open a run", titles, None, opening, named=False, placeholder="Or pick a run from the list"
    )
    limit = f"The sweep reached its work limit after {done:,} of {asked.count:,} runs."
    return show("sweep-list", row(choice, say(limit, "hint") if done < asked.count else None))
