import numpy as np
import pytest

from perceptron import Dataset, InputError, Settings, preset, train
from perceptron.analysis import sweep as sweeps
from perceptron.analysis.sweep import fixed_runs, sweep, sweepable
from perceptron.core.activations import ACTIVATIONS
from perceptron.library.examples import Example
from tests.core.samples import AND, XOR, clouds


@pytest.mark.parametrize("setting", ["rate", "activation", "seed"])
def test_each_outcome_is_the_run_that_its_settings_give(setting):
    dataset = clouds(40, classes=3, spread=0.6)
    dataset = Dataset(dataset.inputs * 50 + 200, dataset.labels)
    outcomes = sweep(dataset, Settings(epochs=8, dead_band=0.01), setting, 6, unit=1)
    assert len({outcome.value for outcome in outcomes}) == 6
    for outcome in outcomes:
        trace = train(dataset, outcome.settings)
        run = trace.units[1]
        assert getattr(outcome.settings, setting) == outcome.value
        assert (outcome.stopped, outcome.epochs, outcome.updates) == (run.stopped, run.epochs, run.updates)
        assert outcome.score == trace.accuracy
        gaps = run.neuron.inputs @ run.last - run.neuron.activation.cut
        assert dataset.inputs @ outcome.weights[:-1] + outcome.weights[-1] == pytest.approx(gaps)


def values(setting, count, **settings):
    return [outcome.value for outcome in sweep(AND, Settings(epochs=0, **settings), setting, count)]


def test_rates_are_round_and_spread_around_the_current_one():
    assert values("rate", 1) == [0.1]
    assert values("rate", 9) == [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
    many = values("rate", 1000, rate=0.123456)
    assert len(set(many)) == 1000
    assert 0.123456 in many
    assert max(values("rate", 5, rate=1e60)) == 1e60


def test_activations_come_once_each_and_seeds_count_on():
    assert values("activation", 100, activation="tanh") == list(ACTIVATIONS)
    assert values("seed", 3, seed=7) == [7, 8, 9]
    assert values("seed", 2, seed=2**32 - 1) == [0, 2**32 - 1]


def test_a_sweep_past_its_work_limit_keeps_the_nearest_values(monkeypatch):
    monkeypatch.setattr(sweeps, "SWEEP_LIMIT", 5_000_000)
    shares = []
    rates = [outcome.value for outcome in sweep(AND, Settings(), "rate", 1000, progress=shares.append)]
    assert 1 < len(rates) < 20
    assert rates[0] < 0.1 < rates[-1]
    assert shares == sorted(shares)
    assert (len(shares), shares[-1]) == (len(rates), 1)


@pytest.mark.parametrize(("setting", "count"), [("bias", 5), ("seed", 0), ("seed", 1001)])
def test_other_sweeps_are_refused(setting, count):
    with pytest.raises(InputError, match="A sweep"):
        sweep(AND, Settings(), setting, count)


@pytest.mark.parametrize(("points", "least", "most"), [(10, 8, 13), (100, 85, 130)])
def test_the_learning_from_data_exercise(points, least, most):
    """Points uniform in a square, and a true line through two more: about 10 updates, and about 105."""
    random, updates = np.random.RandomState(0), []
    while len(updates) < 1000:
        inputs, (a, b) = random.uniform(-1, 1, (points, 2)), random.uniform(-1, 1, (2, 2))
        labels = (inputs - a) @ [b[1] - a[1], a[0] - b[0]] > 0
        if 0 < labels.sum() < points:
            (outcome,) = sweep(
                Dataset(inputs, labels), preset("learning-from-data", seed=len(updates)), "seed", 1
            )
            assert outcome.stopped == "converged"
            updates.append(outcome.updates)
    assert least < np.mean(updates) < most


@pytest.mark.parametrize("example", ["moons", "wave"])
@pytest.mark.parametrize("setting", sweepable(Settings(hidden=3)))
def test_a_network_s_outcomes_are_the_runs_that_their_settings_give(example, setting):
    dataset, settings = Example(example).dataset, Settings(hidden=(5, 2), epochs=4, holdout=0.2)
    count = fixed_runs(settings, setting) or 4
    outcomes = sweep(dataset, settings, setting, count)
    assert len({outcome.value for outcome in outcomes}) == count
    for outcome in outcomes:
        assert outcome.settings == settings.changed(task=dataset.task, **{setting: outcome.value})
        trace = train(dataset, outcome.settings)
        scores = (trace.accuracy, trace.holdout_accuracy) if dataset.classes else (trace.r2, trace.holdout_r2)
        assert (outcome.score, outcome.held_out_score) == scores


def test_a_sweep_over_width_shows_how_many_neurons_xor_needs():
    outcomes = sweep(XOR, Settings(hidden=5, epochs=400), "hidden", 100)
    assert [width for outcome in outcomes for width in outcome.value] == [1, 2, 3, 4, 5, 6, 8, 16, 32]
    assert outcomes[0].score <= 0.75
    assert all(outcome.score == 1 for outcome in outcomes[3:])


def test_each_model_has_its_own_settings_to_sweep():
    assert sweepable(Settings()) == ("rate", "activation", "seed")
    assert sweepable(Settings(task="regress")) == ("rate", "seed")
    assert [fixed_runs(Settings(), name) for name in sweepable(Settings())] == [None, len(ACTIVATIONS), None]
    with pytest.raises(InputError, match="the learning rate or the seed"):
        sweep(Example("wave").dataset, Settings(), "activation", 3)
