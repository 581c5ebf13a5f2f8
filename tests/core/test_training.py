"""Stop reasons, limits, and the faults that perceptron programs often have."""

import numpy as np
import pytest

from perceptron import Dataset, Settings, train
from perceptron.core.activations import ACTIVATIONS
from perceptron.core.training import prepare, train_unit
from tests.core.samples import AND, CORNERS, XOR, by_hand, clouds

WAYS = [{}, {"order": "shuffle"}, {"order": "random-mistake"}, {"batch": 3}, {"activation": "tanh"}]


def test_xor_ends_in_a_cycle():
    run = by_hand(XOR).unit
    assert run.stopped == "cycle"
    assert any(run.last == pytest.approx(earlier) for earlier in run.epoch_weights[:-1])


def test_shuffled_rows_and_smooth_units_run_to_the_limit():
    assert by_hand(XOR, order="shuffle", epochs=50).stopped == "epoch-limit"
    assert by_hand(AND, activation="sigmoid", epochs=50).epochs == 50


def test_a_batch_whose_changes_cancel_has_not_converged():
    trace = by_hand(XOR, activation="sign", batch="all")
    assert (trace.stopped, trace.weights, trace.bias) == ("cycle", (0, 0), 0)


def test_steps_too_small_for_the_weights_are_not_a_cycle():
    assert by_hand(AND, weights=[1, 1], rate=1e-30, epochs=20).stopped == "epoch-limit"


@pytest.mark.parametrize("unit", [1, 1e9])
def test_no_epochs_only_tries_the_starting_weights(unit):
    trace = by_hand(Dataset(CORNERS * unit, AND.labels), weights=[1 / unit] * 2, bias=-1.5, epochs=0)
    assert (trace.accuracy, trace.weights, len(trace), list(trace)) == (1, (1 / unit,) * 2, 0, [])
    assert len(trace.unit.accuracy_per_epoch) == len(trace.unit.loss_per_epoch) == 0


@pytest.mark.parametrize(
    "labels", [(-1, 1), (2, 4), ("no", "yes"), (False, True), ("9", "10"), ("cat", "Dog")]
)
def test_the_labels_spelling_does_not_change_training(labels):
    spelt = by_hand(Dataset(CORNERS, [labels[code] for code in AND.codes]))
    assert [vars(step) for step in by_hand(AND)] == [vars(step) | {"unit": "1"} for step in spelt]


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_zero_weights_learn_and_the_class_changes_halfway_between_the_targets(activation):
    update = "gradient" if ACTIVATIONS[activation].smooth else "error"
    trace = by_hand(AND, activation=activation, update=update, rate=0.3)
    assert trace.accuracy == 1
    neuron = trace.unit.neuron
    below, above = neuron.f(neuron.activation.cut + np.array([-1e-6, 1e-6]))
    assert below < (neuron.activation.low + 1) / 2 < above


def test_one_feature_with_a_late_positive_reaches_every_row():
    trace = train(Dataset([1, 2, 3, 4], [0, 0, 0, 1]))
    assert (trace.stopped, trace.accuracy) == ("converged", 1)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh"])
@pytest.mark.parametrize("batch", [1, "all"])
def test_a_net_of_minus_a_thousand_does_not_overflow(activation, batch):
    trace = by_hand(AND, activation=activation, batch=batch, weights=[0, 0], bias=-1000, epochs=2)
    assert trace.stopped == "epoch-limit"
    assert 200 < trace.unit.loss_per_epoch[-1] < 600


@pytest.mark.parametrize(
    "options", [{}, {"batch": 4}, {"rate": 1e60}, {"keep": "averaged"}, {"order": "shuffle"}]
)
@pytest.mark.parametrize("columns", [2, 7])
def test_a_diverging_run_keeps_its_last_finite_weights(columns, options):
    trace = by_hand(clouds(40, columns), activation="linear", **{"rate": 50, **options})
    run = trace.unit
    assert run.stopped == "diverged"
    for numbers in (run.epoch_weights, run.kept, run.loss_per_epoch, trace.model.gaps(trace.dataset.inputs)):
        assert np.isfinite(numbers).all()
    last = list(run.steps(unchanged=True))[-1]
    assert (last.update, last.weights) == (run.updates, run.weights)


def test_the_largest_inputs_and_rate_give_finite_numbers():
    for activation in ACTIVATIONS:
        dataset = Dataset(CORNERS * 1e60, XOR.labels)
        trace = by_hand(dataset, activation=activation, rate=1e60, lift="squares,products", epochs=5)
        assert np.isfinite([*trace.weights, trace.accuracy, *(step.net for step in trace)]).all()


@pytest.mark.parametrize("options", WAYS)
@pytest.mark.parametrize("limit", [200_000, 8_000_000])
def test_a_lower_work_limit_gives_the_beginning_of_the_same_run(options, limit):
    (neuron,) = prepare(clouds(3000), Settings(keep="averaged", **options))[0]
    short, long = train_unit(neuron, limit), train_unit(neuron, 5 * limit)
    assert short.stopped == "work-limit"
    assert 0 < short.updates < long.updates
    assert (short.last == long.weights_after(np.array([short.updates]))[0]).all()
    assert short.cut_short or limit > 200_000
    if short.cut_short:
        table = short.table(unchanged=True)
        assert (table.updates[-1], table.updated[-1]) == (short.updates, True)
        assert short.kept == pytest.approx(table.after.mean(axis=0))


def test_any_update_of_a_long_run_can_be_found_again():
    run = train(clouds(30_000), Settings(activation="sigmoid", epochs=2)).unit
    every = run.weights_after(np.arange(run.updates + 1))
    assert (every[run.epoch_ends] == run.epoch_weights).all()
    some = np.array([0, 1, 29_999, 29_999, 59_000])
    assert (run.weights_after(some) == every[some]).all()
    assert run.candidates[[0, -1]].tolist() == [0, run.updates]
    assert len(run.candidates) < run.updates


def test_scores_of_many_rows_match_a_direct_count():
    run = by_hand(clouds(9000), epochs=3).unit
    margins = run.epoch_weights[1:] @ run.neuron.inputs.T * np.where(run.neuron.positive, 1, -1)
    assert run.accuracy_per_epoch == pytest.approx((margins > 0).mean(axis=1))
    assert run.loss_per_epoch == pytest.approx(np.maximum(-margins, 0).mean(axis=1))


@pytest.mark.parametrize("options", WAYS)
def test_the_seed_decides_every_random_choice(options):
    def path(seed, keep):
        settings = Settings(seed=seed, keep=keep, holdout=0.2, epochs=3, **options)
        return train(clouds(40), settings).unit.epoch_weights.tolist()

    assert path(1, "best") == path(1, "last") == path(1, "averaged") != path(2, "best")


def test_shuffling_draws_a_new_order_each_epoch():
    neuron = by_hand(clouds(20), order="shuffle", epochs=1).unit.neuron
    first, second = neuron.orders([1, 2])
    assert sorted(first) == list(range(20))
    assert first.tolist() != second.tolist()


@pytest.mark.parametrize(("start", "least"), [("uniform", 0), ("symmetric", -1)])
def test_random_starts_fill_their_range_with_two_decimals(start, least):
    weights = train(clouds(4, 900), Settings(weights=start, epochs=0)).unit.last
    assert (weights.min(), weights.max()) == (least, 0.99)
    assert (weights == weights.round(2)).all()


def test_progress_rises_to_at_most_one():
    shares = []
    train(clouds(60, classes=3), Settings(epochs=5), shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] <= 1


def test_a_trace_is_a_sequence_of_steps_unit_after_unit():
    trace = by_hand(clouds(12, classes=3), epochs=2)
    steps = list(trace)
    assert [trace[0], trace[-1], trace[2:5], len(trace)] == [steps[0], steps[-1], steps[2:5], len(steps)]
    assert [*dict.fromkeys(step.unit for step in steps)] == ["0", "1", "2"]
    with pytest.raises(IndexError):
        trace.units[0].step(0)
    with pytest.raises(ValueError, match="read-only"):
        trace.units[0].last[0] = 1


def test_a_small_change_to_a_large_weight_shows_without_dust():
    step = by_hand(AND, weights=[700, 900], bias=100, epochs=1)[1]
    assert (step.change, step.bias_change, step.weights, step.error) == ((0, -0.1), -0.1, (700, 899.9), -1)


@pytest.mark.parametrize(("columns", "spread"), [(2, 0.4), (2, 1), (7, 0.6)])
def test_the_pocket_s_race_finds_what_scoring_every_update_finds(columns, spread):
    run = train(clouds(3000, columns, spread=spread), Settings(epochs=12)).unit
    path = run.weights_after(np.arange(run.updates + 1))
    right = ((path @ run.neuron.inputs.T >= 0) == run.neuron.positive).sum(axis=1)
    assert run.updates > 200
    assert run.best_update == np.flatnonzero(right == right.max())[-1]
