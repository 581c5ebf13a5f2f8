"""A run in words. Everything here is plain text."""

from collections.abc import Sequence

from ..analysis.separability import Verdict
from ..core.arithmetic import activation_formula as activation_formula
from ..core.arithmetic import number as number
from ..core.arithmetic import subscripted
from ..core.arithmetic import update_formula as update_formula
from ..core.model import UNDECIDED
from ..core.run import Run
from ..core.settings import SPECS, Settings
from ..core.trace import Trace
from ..tables import counted

SCALED = {"standard": "standardised", "minmax": "scaled to a range of 1"}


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
        "epoch-limit": f"{'Finished' if trace.settings.smooth else 'Stopped'} after {length}",
    }[run.stopped]
    sentence = f"{what if run.epochs else 'Without training'}: {_accuracy(trace, run)}"
    if len(trace.units) > 1:
        together = f"All {len(trace.units)} classes together: {percent(trace.accuracy)}"
        sentence = f"{run.name} against the rest. {sentence}. {together}"
    if trace.holdout_accuracy is not None:
        sentence += f"; {percent(trace.holdout_accuracy)} on the held-out rows"
    return f"{sentence}."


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
    (code,) = trace.model.classify([point])
    if code == UNDECIDED:
        return "The model is undecided: the point is on the boundary."
    return f"The model says: {trace.dataset.class_names[code]}"


def equation(trace: Trace, unit: int = 0) -> str:
    """The kept model's boundary, in the user's own units."""
    *weights, bias = trace.model.in_user_units[unit]
    terms = [(weight, f" × {name}") for weight, name in zip(weights, trace.features.names, strict=True)]
    text = "".join(
        f" {'−+'[int(w > 0)]} {number(abs(w), trace.digits)}{name}" for w, name in [*terms, (bias, "")] if w
    )
    left = text.removeprefix(" + ") if text.startswith(" +") else "−" + text[3:] if text else "0"
    return f"{left} = {number(trace.units[unit].neuron.edge, 15)}"


def setting_text(name: str, value: object) -> str:
    if isinstance(value, tuple):
        value = ", ".join(part if isinstance(part, str) else number(part, 10) for part in value) or "none"
    shown = number(value, 10) if isinstance(value, float) else "as usual" if value is None else value
    return f"{SPECS[name].title.lower()}: {shown}"


def distinctions(runs: Sequence[Settings]) -> list[str]:
    """For each of several runs, the settings on which they don't all agree."""
    names = [name for name in SPECS if len({getattr(settings, name) for settings in runs}) > 1]
    return [" · ".join(setting_text(name, getattr(settings, name)) for name in names) for settings in runs]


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
