"""One unit whose changes go through `descent.py`: momentum, Adam, a penalty or a falling rate."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from . import rule
from .arithmetic import Line, forward_pass, tuned_updates
from .arrays import Floats, Ints, Numbers, Stream, random_stream
from .descent import State, descend
from .learner import Epoch, Learner
from .neuron import Neuron


class TunedNeuron(Neuron):
    def epochs(self, most: int) -> Iterator[Epoch]:
        """A smooth unit moves at every look, even where δ is 0. Step and sign move only on a mistake."""
        settings, state = self.settings, State(self.start)
        is_weight, random = (
            np.append(np.ones(len(self.start) - 1), 0),
            random_stream(settings.seed, Stream.ORDER),
        )
        at_rate_1 = replace(self, settings=settings.changed(rate=1))
        for number, order in enumerate(self.orders(count(1)), 1):
            epoch, rate = Epoch(state.w, order.copy()), settings.rate_in(number)
            for look, (x, target) in enumerate(self.examples(epoch, random, most)):
                net = self.dot(state.w, x)
                output = self.f(net)
                delta = rule.correction(self, target - output, net, output)
                if (mistakes := int(np.count_nonzero(delta))) or settings.smooth:
                    g = rule.weight_change(at_rate_1, delta, x) * self.learns
                    after = descend(settings, state, g, rate, is_weight)
                    change = after.w - state.w
                    state = after._replace(w=state.w + change)  # to the last bit as a replay adds it up
                    epoch.weights, epoch.mistakes = state.w, epoch.mistakes + mistakes
                    epoch.looks.append(look)
                    epoch.notes.append(change)
                    if len(epoch.looks) > most:
                        break
            yield epoch

    def replay(self, weights: Floats, rows: Ints, notes: Numbers) -> Floats:
        return Learner.replay(self, weights, rows, notes)

    def arithmetic(self) -> list[Line]:
        features = len(self.features.names)
        forward = [] if self.combine else forward_pass(self.settings, features)
        return forward + tuned_updates(self.settings, features, self.combine)
