"""Why a network, a softmax or a regression fell short."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from ..core.defaults import loosen, resolve
from ..core.errors import InputError
from ..core.features import TEXTBOOK_VALUE
from ..core.lazy import lazy
from ..core.network_run import NetworkRun
from ..core.settings import Settings
from ..core.trace import Trace
from . import network_symptoms as symptoms
from .advice import Changes, Cure, Diagnosis
from .network_symptoms import blew_up, error
from .network_trials import NetworkTrials, Test, larger
from .round_numbers import round_down
from .symptoms import badly_scaled

SMALL_ERROR = 0.02  # as a share of the rows, or of the targets' variance
OTHER_SEEDS = 4


class NetworkCase:
    """Each method yields a diagnosis if its cause fits the run. The first one found is the one given."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.settings, self.run = trace, trace.settings, cast(NetworkRun, trace.unit)
        self.network, self.trials, self.error = self.run.learner, NetworkTrials(trace), error(self.run)
        self.regresses = self.settings.task == "regress"

    noise = lazy(lambda self: symptoms.noise(self.network))
    loose = lazy(lambda self: loosen(self.trace.dataset, self.settings))

    @lazy
    def usual(self) -> Settings:
        """With the rate and the length that this network would get by default."""
        ending = dict.fromkeys(("rate", "final_rate", "epochs", "updates", "goal_loss"))
        return resolve(self.trace.dataset, self.settings.changed(**ending))

    @property
    def could_do_better(self) -> bool:
        """Its error is well above the noise in the rows."""
        return self.error > 1.5 * self.noise + SMALL_ERROR

    def findings(self) -> Iterator[Diagnosis]:
        yield from self.out_of_range()
        if blew_up(self.run):
            yield from self.divergence()
        yield from self.overfitting()
        blind = symptoms.blind_error(self.network)
        if self.error <= SMALL_ERROR or not blind:
            return
        if not self.could_do_better and self.error < 0.9 * blind:
            return
        yield from self.identical_neurons()
        yield from self.strong_penalty()
        yield from self.dead_relus()
        yield from self.saturation()
        yield from self.unsuited_settings()
        yield from self.linear_layers()  # only now: they are enough for some data
        if self.could_do_better:
            yield from self.local_minimum()
            yield from self.too_few_neurons()
            yield from self.last_resorts()

    def out_of_range(self) -> Iterator[Diagnosis]:
        """No other setting can mend this, so its cure needs no trial."""
        if self.error > SMALL_ERROR and symptoms.out_of_reach(self.network) > min(
            SMALL_ERROR, self.error / 4
        ):
            name = self.settings.activation
            sentence = f"Some targets lie outside the range of {name}, so it can't reach them."
            yield Diagnosis("range", sentence, *self.cure("Use a linear output", activation="linear"))

    def divergence(self) -> Iterator[Diagnosis]:
        def steady(run: NetworkRun) -> bool:
            return not blew_up(run) and run.final_loss < run.losses[0]

        sentence = "The weights blew up, because the columns' numbers are too large for this rate."
        yield from self.cured("scaling", sentence, self.scaling(), steady, steady)
        sentence = "The learning rate is too high: each update overshoots, so the weights blow up."
        first = min(self.usual.rate, self.settings.rate) / 5
        lower = [self.rate(round_down(first / 10**power)) for power in range(3)]
        usual = [self.usual_rate()] if self.usual.rate < self.settings.rate else []
        yield from self.cured("rate", sentence, usual + lower, steady, steady)
        yield Diagnosis("rate", sentence)

    def overfitting(self) -> Iterator[Diagnosis]:
        if (best := symptoms.overfitted_since(self.run)) is None:
            return
        before = error(self.run, self.network.held_out)

        def generalises(run: NetworkRun) -> bool:
            lower_loss = run.held_out_losses[-1] < 0.8 * self.run.held_out_losses[-1]
            return lower_loss and error(run, run.learner.held_out) <= before

        # A falling rate is spread over the epochs, so fewer of them would give another run.
        falls = self.settings.final_rate is not None
        stop = {"updates": int(self.run.epoch_ends[best])} if falls else {"epochs": best}
        penalties = [
            Cure(f"Use L2 penalty {size:g}", {"l2": size}) for size in (0.01, 0.1) if size > self.settings.l2
        ]
        stops = self.trials.works(stop, generalises)
        penalty = next(
            (each for each in penalties if self.trials.works(each.changes, *[generalises] * 2)), None
        )
        cures = [penalty] if penalty else []
        cures += [Cure(f"Stop at epoch {best:,}", stop)] * stops
        sentence = f"It overfits: since epoch {best:,} it has fitted the training rows better, "
        found = Diagnosis("overfitting", sentence + "but the held-out rows worse.")
        yield (
            replace(found, button=cures[0][0], cure=cures[0][1], others=tuple(cures[1:])) if cures else found
        )

    def identical_neurons(self) -> Iterator[Diagnosis]:
        if symptoms.has_twins(self.run):
            start = "at zero" if self.settings.weights == "zeros" else "alike"
            sentence = f"The hidden neurons start {start}, so they get the same updates and stay identical."
            yield from self.certain("identical", sentence, self.fresh_starts())

    def linear_layers(self) -> Iterator[Diagnosis]:
        if self.settings.hidden and self.settings.hidden_activation == "linear" and self.could_do_better:
            flat = "the fit stays flat" if self.regresses else "the boundary stays flat"
            sentence = f"Linear hidden layers add up to one linear layer, so {flat}."
            wider = (
                self.cure("Use tanh, more neurons", hidden_activation="tanh", hidden=hidden)
                for hidden in larger(self.settings.hidden, self.network.sizes[0])
            )
            yield from self.certain("linear", sentence, [self.tanh(), *wider])

    def strong_penalty(self) -> Iterator[Diagnosis]:
        if self.settings.l1 or self.settings.l2:
            sentence = "The penalty is too strong: it holds the weights near 0."
            yield from self.cured("penalty", sentence, [self.cure("Remove the penalty", l1=0.0, l2=0.0)])

    def dead_relus(self) -> Iterator[Diagnosis]:
        if self.settings.hidden_activation != "relu":
            return
        dead, neurons = symptoms.dead_relus(self.run)
        if 2 * dead >= neurons:
            which = f"{dead} of a layer's {neurons} relus {'are' if dead > 1 else 'is'}"
            sentence = f"{which if neurons > 1 else 'A hidden relu is'} dead: below 0 for every row, "
            sentence += "where relu is flat and nothing is learned."
            yield from self.certain("dead", sentence, [*self.calmer(), self.tanh(), *self.fresh_starts()])

    def saturation(self) -> Iterator[Diagnosis]:
        """Neurons also saturate as they learn, so it is to blame only where a setting drove them there."""
        if symptoms.hidden_saturated(self.run):
            name = self.settings.hidden_activation
            sentence = (
                f"The hidden neurons are saturated: {name} is flat for large nets, so δ vanishes there."
            )
            yield from self.cured("saturated", sentence, self.calmer())
        if symptoms.output_saturated(self.run):
            name = self.settings.activation
            kind, where = ("dead", "below 0") if name == "relu" else ("saturated", "for large nets")
            sentence = (
                f"The output is {kind}: {name} is flat {where}, so the worst rows teach it almost nothing."
            )
            cures = [*self.calmer(), self.cure("Use the error update", update="error")]
            yield from self.cured(kind, sentence, cures)
        if len(self.settings.hidden) > 2 and "sigmoid" in self.settings.hidden_activation:
            sentence = "δ fades on its way back: each sigmoid layer multiplies it by a small slope."
            yield from self.cured("vanishing", sentence, [self.tanh()])

    def unsuited_settings(self) -> Iterator[Diagnosis]:
        settings, usual = self.settings, self.usual
        sentence = "The columns need scaling: their numbers are too large, small or far from 0 to learn from."
        yield from self.cured("scaling", sentence, self.scaling())
        if settings.bias_mode != "learned":
            sentence = "Without learned biases, the neurons can't move to where they are needed."
            yield from self.cured("bias", sentence, [self.cure("Learn the biases", bias_mode="learned")])
        if settings.rate > 2 * usual.rate:
            sentence = "The learning rate is too high: the weights jump past where they should be."
            yield from self.cured("rate", sentence, [self.usual_rate()])
        if settings.rate < usual.rate / 3:
            sentence = "The learning rate is too low: the weights have hardly begun to move."
            yield from self.cured("slow", sentence, [self.usual_rate()])
        if self.ended_early:
            yield from self.cured("epochs", self.too_soon(), [self.longer()])

    @property
    def ended_early(self) -> bool:
        return self.run.epochs < self.usual.epochs / 2 and self.run.stopped != "work-limit"

    def too_soon(self) -> str:
        if self.run.stopped == "goal":
            return (
                f"The run was told to stop at a loss of {self.settings.goal_loss:g}, before it had learned."
            )
        if self.run.stopped == "update-limit":
            return f"The run was told to stop at update {self.run.updates:,}, before it had time to learn."
        return f"The run was told to stop at epoch {self.run.epochs:,}, before it had time to learn."

    def local_minimum(self) -> Iterator[Diagnosis]:
        """The same network succeeds from another start, so its shape is not to blame."""
        if self.settings.hidden and min(self.settings.hidden) > 1:
            sentence = (
                "It is stuck in a local minimum: the same network does better from other starting weights."
            )
            if symptoms.still_falling(self.run):
                sentence = (
                    "This start is a slow one: the same network does better from other starting weights."
                )
            yield from self.cured("local-minimum", sentence, self.fresh_starts(), promising=self.is_cured)

    def too_few_neurons(self) -> Iterator[Diagnosis]:
        hidden, aim = self.settings.hidden, "follow these numbers" if self.regresses else "split the classes"
        shapes = list(larger(hidden, self.network.sizes[0]))
        if hidden:
            kind, sentence = "small", f"There are too few hidden neurons to {aim}."
            buttons = [f"Use {' + '.join(map(str, shape))} neurons" for shape in shapes]
        else:
            flat = "A flat fit" if self.regresses else "Flat boundaries"
            kind, sentence = "flat", f"{flat} can't {aim}. A hidden layer can bend."
            buttons = [
                "Add a hidden layer" if len(shape) == 1 else "Add two hidden layers" for shape in shapes
            ]
        start = {"weights": "symmetric"} if self.settings.weights == "zeros" else {}
        cures = (
            self.cure(button, hidden=shape, **start) for button, shape in zip(buttons, shapes, strict=True)
        )
        yield from self.cured(kind, sentence, cures)

    def last_resorts(self) -> Iterator[Diagnosis]:
        if self.trace.features.scaling == "none":
            sentence = "The same network learns these rows better once the columns are scaled."
            yield from self.cured("scaling", sentence, [self.scaled()])
        if self.ended_early or self.run.stopped == "update-limit":
            yield from self.certain("epochs", self.too_soon(), [self.longer()])
        if symptoms.still_falling(self.run):
            yield Diagnosis("epochs", "The loss was still falling when the run ended.")
        yield Diagnosis("undecided", "These rows seem to allow a closer fit, but no quick trial found one.")

    def cured(
        self,
        kind: str,
        sentence: str,
        cures: Iterable[Cure],
        test: Test | None = None,
        promising: Test | None = None,
    ) -> Iterator[Diagnosis]:
        """The diagnosis, with each of these cures that works."""
        for cure in cures:
            if self.trials.works(cure.changes, test or self.is_cured, promising or self.is_better):
                yield Diagnosis(kind, sentence, *cure)

    def certain(self, kind: str, sentence: str, cures: list[Cure]) -> Iterator[Diagnosis]:
        """A cause that is plain to see. It is named even if no cure works, and the first gets a full try."""
        yield from self.cured(kind, sentence, cures)
        yield from self.cured(kind, sentence, cures[:1], self.is_much_better, lambda run: True)
        yield Diagnosis(kind, sentence)

    def is_better(self, run: NetworkRun) -> bool:
        return error(run) <= 0.6 * self.error or self.is_cured(run)

    def is_much_better(self, run: NetworkRun) -> bool:
        return not blew_up(run) and error(run) <= 2 / 3 * self.error

    def is_cured(self, run: NetworkRun) -> bool:
        enough = max(self.error / 4, 1.5 * self.noise + SMALL_ERROR)
        return self.is_much_better(run) and error(run) <= enough

    def cure(self, button: str, **changes: object) -> Cure:
        """These changes, and whatever the defaults in force would choose anew beside them."""
        try:
            wanted = resolve(self.trace.dataset, self.loose.changed(**changes))
        except InputError:
            return Cure(button, {})
        return Cure(button, wanted.differences(self.settings))

    def rate(self, rate: float) -> Cure:
        final_rate = self.settings.final_rate and min(self.settings.final_rate, round_down(rate / 100))
        changes: Changes = {"rate": rate, "final_rate": final_rate}
        return Cure(f"Use rate {rate:g}", self.settings.changed(**changes).differences(self.settings))

    def usual_rate(self) -> Cure:
        return self.cure(f"Use rate {self.usual.rate:g}", rate=None, final_rate=None)

    def tanh(self) -> Cure:
        return self.cure("Use tanh", hidden_activation="tanh")

    def longer(self) -> Cure:
        return self.cure(f"Allow {self.usual.epochs:,} epochs", epochs=None, updates=None, goal_loss=None)

    def scaled(self) -> Cure:
        return self.cure("Scale the columns", scale="standard")

    def scaling(self) -> list[Cure]:
        too_large = self.settings.hidden and self.network.largest.max() > TEXTBOOK_VALUE
        needed = self.trace.features.scaling == "none" and (too_large or badly_scaled(self.network))
        return [self.scaled()] if needed else []

    def calmer(self) -> list[Cure]:
        """Undoing each setting that makes for large nets."""
        too_fast = [self.usual_rate()] if self.settings.rate > 2 * self.usual.rate else []
        is_typed = isinstance(self.settings.weights, tuple) or self.settings.bias
        return [*self.scaling(), *too_fast, *(self.fresh_starts()[:2] if is_typed else [])]

    def fresh_starts(self) -> list[Cure]:
        """Random weights: from this seed if they weren't random, and then from the next ones."""
        settings = self.settings
        is_drawn = isinstance(settings.weights, str) and settings.weights != "zeros"
        start: Changes = {} if is_drawn else {"weights": "symmetric"}
        if settings.bias is not None and settings.bias_mode == "learned":
            start["bias"] = None
        seeds = [(settings.seed + step + (not start)) % 2**32 for step in range(OTHER_SEEDS)]
        return [
            self.cure("Start from random weights" if start else f"Use seed {seed}", **start, seed=seed)
            for seed in seeds
        ]
