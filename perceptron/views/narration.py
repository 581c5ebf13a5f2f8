"""A run in words. Everything here is plain text."""

import math
from collections.abc import Sequence
from typing import Any, cast

from ..analysis.separability import Verdict
from ..core.arithmetic import activation_formula as activation_formula
from ..core.arithmetic import number as number
from ..core.arithmetic import subscripted
from ..core.arithmetic import update_formula as update_formula
from ..core.dataset import Dataset
from ..core.defaults import resolve, with_task
from ..core.model import UNDECIDED
from ..core.network import Network
from ..core.network_model import Fit, NetworkModel
from ..core.run import Run
from ..core.settings import DEFAULTS, SPECS, SUITED, Settings
from ..core.trace import Trace
from ..tables import counted

SCALED = {"standard": "standardised", "minmax": "scaled to a range of 1"}
MOST_OUTPUTS = 4  # whose fit the result gives


def percent(share: float) -> str:
    """Never 100% while a row is wrong."""
    rounded = round(100 * share, 1)
    return f"{min(rounded, 99.9) if share < 1 else rounded:g}%"


def weight_name(place: int) -> str:
    return subscripted("w", place)


def result(trace: Trace, unit: int = 0) -> str:
    """What happened, after how many epochs and updates, and with what accuracy."""
    run = trace.units[unit]
    length = f"{counted(run.epochs, 'epoch')} and {counted(run.updates, 'update')}"
    what = {
        "converged": f"Converged after {length}",
        "cycle": f"Went round in a cycle after {length}",
        "diverged": f"Diverged after {length}",
        "work-limit": f"Reached the work limit after {length}",
        "update-limit": f"Stopped after {length}",
        "goal": f"Reached its goal after {length}",
        "epoch-limit": f"{'Finished' if trace.settings.smooth else 'Stopped'} after {length}",
    }[run.stopped]
    what = what if run.epochs else "Without training"
    if not trace.dataset.classes:
        fits = output_fits(trace)
        more = [f"And {counted(len(fits) - MOST_OUTPUTS, 'more output')}"] * (len(fits) > MOST_OUTPUTS)
        return f"{what}{':' if len(fits) == 1 else '.'} {'. '.join([*fits[:MOST_OUTPUTS], *more])}."
    sentence = f"{what}: {_accuracy(trace, run)}"
    if len(trace.units) > 1:
        together = f"All {len(trace.units)} classes together: {percent(trace.accuracy)}"
        sentence = f"{run.name} against the rest. {sentence}. {together}"
    if trace.holdout_accuracy is not None:
        sentence += f"; {percent(trace.holdout_accuracy)} on the held-out rows"
    return f"{sentence}."


def output_fits(trace: Trace) -> list[str]:
    """Each output has its own units, so their errors are never pooled."""
    names, fit, held_out = trace.dataset.outputs, trace.fit(), trace.fit(held_out=True)
    return [
        f"“{name}”: " * (len(names) > 1)
        + _fit(fit, output)
        + (f"; {_fit(held_out, output)} on the held-out rows" if held_out else "")
        for output, name in enumerate(names)
    ]


def _fit(fit: Fit | None, output: int) -> str:
    """In the user's own units. R² never rounds up to 1."""
    assert fit
    fit = Fit(fit.rmse[[output]], fit.r2[[output]])
    rmse, r2 = fit.overall_rmse, fit.overall_r2
    if not math.isfinite(rmse):
        return "errors too large to measure"
    size = f"{rmse:,.0f}" if 9999 < rmse < 1e12 else number(rmse)
    if r2 is None or not math.isfinite(r2):
        return f"RMSE {size}"
    return f"RMSE {size} and R² {number(min(round(r2, 4), 0.9999) if r2 < 1 - 1e-9 else 1)}"


def network_notes(trace: Trace) -> list[str]:
    """What the run chose for itself."""
    chosen = {name: value for name, value in trace.chosen.items() if name != "keep"}
    if not trace.epochs:
        chosen = {name: value for name, value in chosen.items() if name == "activation"}
    return [f"Chosen to suit: {', '.join(_choice(*item) for item in chosen.items())}."] * bool(chosen)


def _choice(name: str, value: object) -> str:
    shown = number(value, 10) if isinstance(value, int | float) else value
    return {
        "activation": f"{value} output",
        "optimizer": "Adam" if value == "adam" else "plain gradient descent",
        "batch": "row by row" if value == 1 else f"batches of {shown}",
        "order": "shuffled" if value == "shuffle" else "in file order",
        "rate": f"rate {shown}",
        "final_rate": f"last rate {shown}",
        "epochs": f"up to {shown} epoch{'s' * (value != 1)}",
        "goal_loss": f"goal loss {shown}",
    }.get(name) or setting_text(name, value)


def _accuracy(trace: Trace, run: Run) -> str:
    kept, last = (float(run.learner.correct(weights).mean()) for weights in (run.kept, run.last))
    accuracy = f"{percent(kept)} {'training ' * bool(trace.held_out.any())}accuracy"
    if (run.kept == run.last).all():
        return accuracy
    which = (
        f"best weights (update {run.best_update:,})" if trace.settings.keep == "best" else "averaged weights"
    )
    return f"{accuracy} with the {which}, {percent(last)} with the last"


def answer(trace: Trace, point: Sequence[float]) -> str:
    """What the kept model says to one point."""
    if isinstance(trace.model, NetworkModel) and not trace.dataset.classes:
        said = zip(trace.dataset.outputs, trace.model.outputs([point])[0], strict=True)
        return f"The model says: {', '.join(f'{name} = {number(value, 6)}' for name, value in said)}"
    (code,) = trace.model.classify([point])
    if code == UNDECIDED:
        return "The model is undecided: the point is on the boundary."
    return f"The model says: {trace.dataset.class_names[code]}"


def equation(trace: Trace, unit: int = 0) -> str:
    """The kept model's boundary or its fit, in the user's own units. A network's is too long to write."""
    settings, dataset = trace.settings, trace.dataset
    if not settings.network:
        return f"{_sum(trace, unit)} = {number(trace.units[unit].neuron.edge, 15)}"
    network = cast(Network, trace.unit.learner)
    if settings.hidden:
        shape = "–".join(map(str, network.sizes))
        return f"A {shape} network: {settings.hidden_activation} hidden layers, {settings.activation} output"
    sums = [(name, _sum(trace, output)) for output, name in enumerate(network.output_names)]
    if dataset.classes:
        return "; ".join(f"net of {name} = {text}" for name, text in sums)
    through = "{}" if settings.activation == "linear" else f"{settings.activation}({{}})"
    return "; ".join(f"{name} = {through.format(text)}" for name, text in sums)


def _sum(trace: Trace, neuron: int) -> str:
    *weights, bias = trace.model.in_user_units[neuron]
    terms = [(weight, f" × {name}") for weight, name in zip(weights, trace.features.names, strict=True)]
    text = "".join(
        f" {'−+'[int(w > 0)]} {number(abs(w), trace.digits)}{name}" for w, name in [*terms, (bias, "")] if w
    )
    return text.removeprefix(" + ") if text.startswith(" +") else "−" + text[3:] if text else "0"


def setting_title(name: str) -> str:
    return "neurons per layer" if name == "hidden" else SPECS[name].title.lower()


def setting_text(name: str, value: object) -> str:
    if name == "hidden" and not value:
        return "no hidden layer"
    if isinstance(value, tuple):
        value = _listed(value) or "none"
    shown = number(value, 10) if isinstance(value, float) else "as usual" if value is None else value
    return f"{setting_title(name)}: {shown}"


def _listed(values: tuple[Any, ...]) -> str:
    return ", ".join(
        f"[{_listed(part)}]"
        if isinstance(part, tuple)
        else part
        if isinstance(part, str)
        else number(part, 10)
        for part in values
    )


def _as_set(settings: Settings, name: str) -> object:
    """A perceptron's default counts as left out, as a network's does."""
    value = getattr(settings, name)
    return None if name in SUITED and not settings.network and value == DEFAULTS[name] else value


def distinctions(dataset: Dataset, runs: Sequence[Settings]) -> list[str]:
    """For each run, the values that it ran with, of the settings that were set differently."""
    asked = [with_task(dataset, settings) for settings in runs]
    ran = [resolve(dataset, settings) for settings in asked]
    names = [
        name
        for name in SPECS
        if len({_as_set(each, name) for each in asked}) > 1 and len({getattr(each, name) for each in ran}) > 1
    ]
    return [" · ".join(setting_text(name, getattr(settings, name)) for name in names) for settings in ran]


def proof(verdict: Verdict, run: Run) -> list[str]:
    """The verdict on whether the rows can be separated, a sentence at a time."""
    if verdict.separable is None:
        return [f"Whether these rows can be separated is undecided. {verdict.reason}"]
    if not verdict.separable:
        rows = sorted(run.neuron.row_numbers[list(verdict.conflict)].tolist())
        listed = ", ".join(map(str, rows[:40])) + ", …" * (len(rows) > 40)
        return [
            "With these features and this bias, the rows can't be separated.",
            f"Row {listed} can never be right."
            if len(rows) == 1
            else f"Rows {listed} are the proof: whatever the weights, at least one of them is wrong.",
        ]
    sentences = ["These rows can be separated."]
    if verdict.margin and verdict.radius:
        sentences.append(
            f"The widest margin is γ = {number(verdict.margin)}, and the longest input has length "
            f"R = {number(verdict.radius)}, in the units trained on."
        )
    made = counted(int(run.mistakes_per_epoch.sum()), "mistake") if not run.neuron.settings.smooth else ""
    if verdict.bound is not None:
        bound = f"{verdict.bound:,.0f}" if 1000 <= verdict.bound < 1e12 else number(verdict.bound)
        sentences.append(
            f"The perceptron theorem allows at most (R/γ)² = {bound} mistakes. This run made {made}."
        )
    elif made:
        sentences.append(f"This run made {made}. {verdict.reason}")
    return sentences
