"""Why a run fell short, in one sentence, with a cure that has been tried."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np

from ..core.run import Run
from ..core.settings import LARGEST, MOST_EPOCHS
from ..core.trace import Trace
from . import symptoms
from .advice import Changes, Cure, Diagnosis
from .hidden_layer import hidden_layer
from .neighbours import noise_in_classes
from .network_diagnosis import NetworkCase
from .round_numbers import power_of_ten, round_down, round_up
from .separability import Verdict, judge, twins
from .symptoms import blew_up, went_well, wrong_at_end, wrong_in_model
from .trials import Trials

__all__ = ["Cure", "Diagnosis", "diagnose"]

LIFTS = (  # the simplest first
    (("products",), "Add the products", "the inputs' products"),
    (("radius",), "Add the radius", "the distance from the origin"),
    (("squares",), "Add the squares", "the inputs' squares"),
    (("sines",), "Add the sines", "the inputs' sines"),
    (("squares", "products"), "Add squares and products", "squares and products"),
)


@np.errstate(over="ignore", invalid="ignore")
def diagnose(trace: Trace, unit: int = 0, verdict: Verdict | None = None) -> Diagnosis | None:
    """None if the unit's run went well, or if it was not asked to train. A network has no verdict."""
    run = trace.units[unit]
    if not trace.settings.epochs:
        return None
    if trace.settings.network:
        return next(NetworkCase(trace).findings(), None)
    if went_well(run):
        return None
    return next(_Case(trace, unit, verdict or judge(run.neuron)).findings())


class _Case:
    """Each method yields a diagnosis if its cause fits the run. The first one found is the one given."""

    def __init__(self, trace: Trace, unit: int, verdict: Verdict) -> None:
        self.run, self.neuron, self.settings = trace.units[unit], trace.units[unit].neuron, trace.settings
        self.trace, self.unit, self.verdict, self.trials = trace, unit, verdict, Trials(trace, unit)
        self.needs_scaling = trace.features.scaling == "none" and symptoms.badly_scaled(self.neuron)
        self.large_constants = list(compress(trace.features.names, symptoms.large_constants(self.neuron)))
        columns = int(trace.features.varies[: len(trace.dataset.features)].sum())
        shapes = {} if self.settings.lift else {1: "cut", 2: "line", 3: "plane"}
        self.line = shapes.get(columns, "boundary")
        self.flat_line = shapes.get(
            columns, "boundary of this shape" if self.settings.lift else "flat boundary"
        )
        limits = {"learned": "", "fixed": " with this bias", "none": " without a bias"}
        self.cannot = f"No {self.flat_line} can split the classes{limits[self.settings.bias_mode]}"

    def findings(self) -> Iterator[Diagnosis]:
        if blew_up(self.run):
            yield from map(self.besides, self.divergence())
        if self.verdict.separable is False:
            yield from self.missing_bias()
        if symptoms.flat_where_wrong(self.run):
            yield from map(self.besides, self.flat_activation())
        yield from map(self.besides, self.scaling())
        if self.verdict.separable is False:
            yield from self.contradiction()
            yield from self.missing_curve()
        yield from self.high_rate()
        if self.verdict.separable:
            yield from self.slow_progress()
        yield from self.best_effort()

    def besides(self, found: Diagnosis) -> Diagnosis:
        """Where no setting could get every row right, that is said first."""
        if self.verdict.separable is not False:
            return found
        return replace(
            found, sentence=f"{self.cannot}. Also, {found.sentence[0].lower()}{found.sentence[1:]}"
        )

    def divergence(self) -> Iterator[Diagnosis]:
        def steady(run: Run) -> bool:
            return not blew_up(run)

        if self.needs_scaling and self.trials.works({"scale": "standard"}, steady, steady):
            sentence = "The weights blew up, because the columns' numbers are too large for this rate."
            yield Diagnosis("scaling", sentence, "Scale the columns", {"scale": "standard"})
        sentence = "The learning rate is too high: each update overshoots, so the weights blow up."
        for rate in self.lower_rates():
            if self.trials.works({"rate": rate}, steady, steady):
                yield Diagnosis("rate", sentence, f"Use rate {rate:g}", {"rate": rate})
        yield Diagnosis("rate", sentence)

    def missing_bias(self) -> Iterator[Diagnosis]:
        if self.settings.bias_mode == "learned":
            return
        cure: Changes = {"bias_mode": "learned"}
        if self.settings.bias_mode == "fixed":
            sentence = (
                f"With the bias fixed, no {self.line} can split the classes: it needs to learn its bias."
            )
        else:
            sentence = f"Without a bias, the {self.line} can't move to where the classes split."
        if self.trials.separable(cure):
            if found := self.until_right(cure):
                yield Diagnosis("bias", sentence, "Learn the bias", found)
            if self.trials.works(cure, self.much_better):
                yield Diagnosis("bias", sentence, "Learn the bias", cure)
            yield Diagnosis("bias", sentence)
        if self.trials.works(cure, self.much_better, self.much_better):
            yield Diagnosis("bias", sentence, "Learn the bias", cure)

    def flat_activation(self) -> Iterator[Diagnosis]:
        if self.settings.activation == "relu":
            kind, sentence = (
                "dead",
                "The unit is dead: relu is flat below 0, so the wrong rows teach it nothing.",
            )
        else:
            kind = "saturated"
            sentence = (
                f"The unit is saturated: {self.settings.activation} is flat for large nets, "
                "so the wrong rows teach it almost nothing."
            )
        cures: list[tuple[str, Changes]] = []
        if self.needs_scaling:
            cures.append(("Scale the columns", {"scale": "standard"}))
        if self.neuron.start.any():
            fresh_bias = {"bias": 0} if self.settings.bias and self.settings.bias_mode == "learned" else {}
            cures.append(("Start from zero", {"weights": "zeros", **fresh_bias}))
        if symptoms.overshoots(self.neuron):
            cures += [(f"Use rate {rate:g}", {"rate": rate}) for rate in self.lower_rates()]
        cures.append(("Use the error update", {"update": "error"}))
        # A cure may be slow to start, so where there is a solution each also gets a try without a glance.
        for promising in [self.ends_better, None] if self.verdict.separable else [self.ends_better]:
            for button, cure in cures:
                if self.trials.works(cure, self.ends_much_better, promising):
                    yield Diagnosis(kind, sentence, button, cure)
        if self.verdict.separable:
            yield Diagnosis(kind, sentence)

    def scaling(self) -> Iterator[Diagnosis]:
        cure: Changes = {"scale": "standard"}
        promising = None if self.verdict.separable else self.much_better
        if self.needs_scaling and self.trials.works(cure, self.much_better, promising):
            sentence = (
                "The columns need scaling: their numbers are too large, small or far from 0 to learn from."
            )
            for name in self.large_constants[:1]:
                sentence = f"“{name}” is the same large number in every row, which drowns the other columns."
            yield Diagnosis("scaling", sentence, "Scale the columns", cure)

    def high_rate(self) -> Iterator[Diagnosis]:
        if not symptoms.overshoots(self.neuron) or not (self.settings.smooth or self.verdict.separable):
            return
        kind, sentence = (
            "rate",
            f"The learning rate is too high: the {self.line} jumps past where it should be.",
        )
        if self.run.stopped == "cycle":
            kind, sentence = "cycle", "The weights go round in a cycle, because each update jumps too far."
        if self.verdict.separable is False:
            kind, sentence = "overlap", f"{self.cannot}, so some rows stay wrong. A lower rate steadies it."
        test = went_well if self.verdict.separable and not self.settings.smooth else self.ends_much_better
        for rate in self.lower_rates():
            if self.trials.works({"rate": rate}, test, self.ends_better if self.settings.smooth else None):
                yield Diagnosis(kind, sentence, f"Use rate {rate:g}", {"rate": rate})

    def slow_progress(self) -> Iterator[Diagnosis]:
        exists = f"A {self.line} can split the classes"
        if self.run.stopped in ("update-limit", "goal"):
            limit = "updates" if self.run.stopped == "update-limit" else "goal_loss"
            cure = self.until_right({limit: None})
            sentence = f"{exists}, but the run was told to stop before it was found."
            yield Diagnosis("epochs", sentence, "Let it run on" if cure else "", cure)
        crawls = symptoms.crawls(self.neuron)
        if crawls:
            yield from self.low_rate()
        if self.run.stopped == "epoch-limit" and (cure := self.until_right({})):
            sentence = f"{exists}, but the perceptron needs more epochs to find it."
            yield Diagnosis("epochs", sentence, f"Allow {cure['epochs']:,} epochs", cure)
        if self.settings.smooth:
            if not crawls and not self.neuron.activation.unbounded:
                yield from self.low_rate()
            sentence = f"{exists}, but {self.settings.activation} aims for small errors, not for no mistakes."
            cure = self.until_right({"activation": "step"})
            yield Diagnosis("smooth", sentence, "Use step" if cure else "", cure)
        if self.run.stopped == "cycle":
            cure = self.until_right({"bias_mode": "learned"})
            sentence = f"{exists}, but the weights go round in a cycle and never reach it."
            yield Diagnosis("cycle", sentence, "Learn the bias" if cure else "", cure)
        yield Diagnosis("epochs", f"{exists}, but finding it takes a very long run.", *self.keep_best())

    def low_rate(self) -> Iterator[Diagnosis]:
        rate = power_of_ten(min(max(10 * self.settings.rate, symptoms.calm_rate(self.neuron)), LARGEST))
        if self.trials.works({"rate": rate}, went_well):
            sentence = f"A {self.line} can split the classes, but the learning rate is too low to reach it."
            yield Diagnosis("slow", sentence, f"Use rate {rate:g}", {"rate": rate})

    def contradiction(self) -> Iterator[Diagnosis]:
        """Among classes that overlap anyway, two rows on one spot are beside the point."""
        neuron, pairs = self.neuron, twins(self.neuron)
        if not len(pairs):
            return
        keys = neuron.inputs @ np.sqrt(np.arange(2, len(neuron.start) + 2))
        rest = ~np.isin(keys, keys[pairs])
        others = replace(neuron, inputs=neuron.inputs[rest], codes=neuron.codes[rest])
        if len(set(others.positive.tolist())) < 2 or judge(others).separable:
            first, second = neuron.row_numbers[pairs[0]]
            sentence = f"Rows {first} and {second} have the same inputs but different labels"
            sentence += ", so one of them is always wrong."
            yield Diagnosis("contradiction", sentence, *self.keep_best())

    def missing_curve(self) -> Iterator[Diagnosis]:
        """A curve that only wins back stray rows would teach overfitting, so it is not offered."""
        wrong = int((~self.neuron.correct(self.run.best)).sum())
        inputs = self.neuron.inputs[:, :-1]
        if wrong < 0.02 * len(inputs):
            return
        are_many = wrong >= len(inputs) * (0.05 if wrong >= 8 else 0.1)
        lifted = next(self.missing_feature(wrong), None) if are_many else None
        strays = round(noise_in_classes(inputs, 1 * self.neuron.positive) * len(inputs))
        has_shape = strays < wrong if lifted else strays <= wrong / 2
        layer = hidden_layer(self.trace, self.unit, wrong) if has_shape else None
        if lifted:
            yield replace(lifted, others=(layer,) if layer else ())
        if layer:
            yield Diagnosis("hidden", f"{self.cannot}. A hidden layer can bend the boundary.", *layer)

    def missing_feature(self, wrong: int) -> Iterator[Diagnosis]:
        ideas = list(self.lifts(wrong))
        for idea in ideas:
            if self.trials.separable(idea.cure) and (found := self.until_right(idea.cure)):
                yield replace(idea, cure=found)
        for idea in ideas:
            if self.trials.works(
                idea.cure,
                lambda run: not blew_up(run) and wrong_in_model(run) <= wrong / 3,
                lambda run: wrong_in_model(run) <= wrong / 2,
            ):
                yield idea

    def lifts(self, wrong: int) -> Iterator[Diagnosis]:
        """The lifts that are worth a try: they add fewer features than rows are wrong, and might fit."""
        stuck = ", so the weights cycle" if self.run.stopped == "cycle" else ""
        for lifts, button, what in LIFTS:
            cure: Changes = {"lift": self.settings.changed(lift=self.settings.lift + lifts).lift}
            if not isinstance(self.settings.weights, str):  # typed ones would be too few
                cure |= {"weights": "zeros", "bias": None, "scale": self.settings.scale}
            if self.settings.bias_mode != "learned":
                cure["bias_mode"], what = "learned", f"{what}, with a learned bias,"
            neuron = self.trials.neuron(cure)
            is_small = neuron and 0 < len(neuron.start) - len(self.neuron.start) <= wrong
            if neuron and is_small and symptoms.might_reach(neuron, 0.7 * wrong / len(neuron.inputs)):
                sentence = f"No {self.flat_line} can split the classes{stuck}. Adding {what} helps."
                yield Diagnosis("feature", sentence, button, cure)

    def best_effort(self) -> Iterator[Diagnosis]:
        button, cure = self.keep_best()
        kept = "the best one found is kept" if self.settings.keep == "best" else "some rows stay wrong"
        if self.verdict.separable is None:
            sentence = f"No {self.line} that splits the classes was found, so {kept}."
            yield Diagnosis("undecided", sentence, button, cure)
        if self.run.stopped == "cycle":
            yield Diagnosis("cycle", f"{self.cannot}, so the weights cycle and {kept}.", button, cure)
        yield Diagnosis("overlap", f"{self.cannot}, so {kept}.", button, cure)

    def keep_best(self) -> tuple[str, Changes]:
        """The run is the same whichever weights are kept, so this cure needs no new training."""
        if self.neuron.correct(self.run.best).sum() > self.neuron.correct(self.run.kept).sum():
            return f"Keep the best {self.line}", {"keep": "best"}
        return "", {}

    def until_right(self, changes: Changes) -> Changes:
        """`changes`, with more epochs if it takes them, so that every row comes out right; else nothing."""
        epochs = self.settings.epochs
        if not self.settings.changed(**changes).smooth:
            run = self.trials.run(changes | {"epochs": MOST_EPOCHS}, share=0.8)
            if run is None or run.stopped != "converged":
                return {}
            return changes if run.epochs <= epochs else changes | {"epochs": round_up(run.epochs)}
        longer = [count for count in (100, 1000) if count > epochs] or [min(10 * epochs, MOST_EPOCHS)]
        for cure in [changes] * bool(changes) + [changes | {"epochs": count} for count in longer]:
            run = self.trials.run(cure, share=0.25 if "epochs" in cure else 1)
            if run is not None and went_well(run):
                return cure
        return {}

    def lower_rates(self) -> list[float]:
        scale = 1 if self.settings.smooth else abs(self.neuron.start[-1]) or 1
        first = round_down(min(self.settings.rate / 2, 2 * scale * symptoms.calm_rate(self.neuron)))
        return [first, power_of_ten(first / 5)]

    def much_better(self, run: Run) -> bool:
        return self._gains(run, wrong_in_model(self.run), wrong_in_model(run))

    def ends_much_better(self, run: Run) -> bool:
        return self._gains(run, wrong_at_end(self.run), wrong_at_end(run))

    def ends_better(self, run: Run) -> bool:
        return wrong_at_end(run) < wrong_at_end(self.run)

    def _gains(self, run: Run, before: int, after: int) -> bool:
        """No mistake is left, or a third of them are gone, and that is one row in twenty or more."""
        enough = max(before / 3, len(self.neuron.inputs) / 20, 2)
        return not blew_up(run) and (after == 0 or before - after >= enough)
