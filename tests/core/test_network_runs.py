"""Replay, the ways to stop, refusals, and the defaults of networks."""

import itertools

import msgspec
import numpy as np
import pytest
from sklearn.datasets import load_digits

from perceptron import Dataset, InputError, Settings, train
from perceptron.core import network_training
from perceptron.core.defaults import loosen, resolve
from perceptron.core.descent import State
from perceptron.core.layers import join
from perceptron.core.training import train_unit
from perceptron.library.examples import Example
from tests.core.samples import AND, CORNERS, XOR, by_hand, clouds

LINE = Dataset([1, 2, 4, 3, 5], [1, 3, 3, 2, 5], task="regress")


@pytest.mark.parametrize(
    "options",
    [{"l1": 0.01}, {"momentum": 0.5, "l2": 0.1, "final_rate": 0.001}, {"batch": 1, "bias_mode": "fixed"}],
    ids=str,
)
def test_any_update_is_replayed_to_the_last_bit(monkeypatch, options):
    monkeypatch.setattr(network_training, "MOST_CHECKPOINTS", 8)
    run = train(clouds(45, 3, 3), Settings(**{"hidden": "5,3", "batch": 7, "epochs": 9} | options)).unit
    walked = list(itertools.islice(run.learner.walk(State(run.learner.start)), run.updates))
    path = np.array([run.learner.start, *(state.w for _, state in walked)])
    assert len(run.checkpoints) <= 9 < run.updates
    assert (run.weights_after(np.arange(run.updates + 1)) == path).all()
    assert (run.epoch_weights == path[run.epoch_ends]).all()
    for number in (run.updates, 1, 29):
        update = run.update(number)
        assert (update.rows == walked[number - 1][0]).all()
        assert (update.before == path[number - 1]).all()
        assert (update.after == path[number]).all()
        assert update.before + join([each.change for each in update.layers]) == pytest.approx(update.after)
        first = update.layers[0]
        assert first.deltas == pytest.approx(first.slopes * first.blame)
        assert first.pull.weights == pytest.approx(first.deltas.T @ first.inputs / len(update.rows))


def test_a_long_run_keeps_no_copy_for_each_update():
    run = train(clouds(60, 40), Settings(hidden=64, batch="all", epochs=3000)).unit
    assert run.updates == 3000
    assert run.nbytes < 40e6


def test_the_held_out_loss_shows_overfitting():
    run = train(clouds(60, 8, spread=1.5), Settings(hidden=16, holdout=0.5)).unit
    assert run.losses[-1] < 0.02
    assert run.held_out_losses[-1] > 1.5 * run.held_out_losses.min()
    assert len(run.held_out_losses) == run.epochs + 1


@pytest.mark.parametrize(
    "model", [{}, {"activation": "tanh"}, {"activation": "tanh", "l2": 0.1}, {"hidden": 2}]
)
@pytest.mark.parametrize("updates", [1, 4, 7])
def test_the_update_limit_gives_the_beginning_of_the_same_run(model, updates):
    whole, part = (train(XOR, Settings(epochs=9, updates=most, **model)) for most in (None, updates))
    assert (part.stopped, part.updates) == ("update-limit", updates)
    assert list(part) == whole[:updates]


@pytest.mark.parametrize("model", [{}, {"momentum": 0.5}, {"hidden": 2}])
def test_the_goal_stops_the_first_epoch_that_reaches_it(model):
    run = train(AND, Settings(activation="sigmoid", goal_loss=0.2, **model)).unit
    assert run.stopped == "goal"
    assert run.loss_per_epoch[-1] <= 0.2 < run.loss_per_epoch[:-1].min()


def test_a_step_unit_with_a_falling_rate_moves_only_on_mistakes():
    trace = by_hand(XOR, rate=1, final_rate=0.2, epochs=5)
    assert {(step.epoch, abs(step.bias_change)) for step in trace} == {
        (1, 1),
        (2, 0.8),
        (3, 0.6),
        (4, 0.4),
        (5, 0.2),
    }
    assert by_hand(AND, rate=1, final_rate=0.2).stopped == "converged"


def test_a_network_that_blows_up_keeps_its_last_finite_weights():
    settings = Settings(task="regress", hidden=3, hidden_activation="linear", optimizer="sgd", rate=5)
    trace = train(LINE, settings)
    assert trace.stopped == "diverged"
    assert np.isfinite(trace.unit.last).all()
    assert (trace.unit.update(trace.updates).after == trace.unit.last).all()


@pytest.mark.parametrize("limit", [200_000, 30_000_000])
def test_less_work_gives_the_beginning_of_the_same_run(limit):
    whole = train(clouds(200), Settings(hidden=3, epochs=300)).unit
    part = train_unit(whole.learner, limit)
    assert part.stopped == "work-limit"
    assert (part.last == whole.weights_after([part.updates])[0]).all()


def test_the_kept_weights_can_be_the_best_or_the_average():
    best, averaged = (
        train(clouds(40), Settings(hidden=3, epochs=30, keep=keep)) for keep in ("best", "averaged")
    )
    assert best.accuracy == best.unit.accuracies.max()
    assert averaged.unit.kept == pytest.approx(np.mean([each.after for each in best.unit.replay()], axis=0))


def test_the_models_layers_take_the_users_own_units():
    data = Dataset(clouds(50).inputs * 40 + 900, np.arange(50) * 1000, task="regress")
    model = train(data, Settings(task="regress", hidden=3, epochs=3)).model
    hidden, output = model.layers
    by_hand = np.tanh(data.inputs @ hidden.weights.T + hidden.bias) @ output.weights[0] + output.bias
    assert model.predict(data.inputs) == pytest.approx(by_hand)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"hidden": "1,1,1,1,1,1,1"}, "up to 6 whole numbers from 1 to 128"),
        ({"hidden": "4,0"}, "from 1 to 128"),
        ({"hidden": 129}, "from 1 to 128"),
        ({"hidden": 2, "hidden_activation": "step"}, "0 epochs"),
        ({"hidden": 2, "activation": "sign"}, "0 epochs"),
        ({"hidden": 2, "order": "random-mistake"}, "single step or sign unit|for step and sign"),
        ({"hidden_activation": "relu"}, "needs a hidden layer"),
        ({"activation": "softmax", "update": "gradient"}, "no one slope"),
        ({"activation": "softmax", "task": "regress"}, "can't predict a number"),
        ({"hidden": 2, "optimizer": "adam", "momentum": 0.5}, "Momentum is for sgd"),
        ({"momentum": 0.5}, "needs a smooth activation"),
        ({"weights": "[[1,2],[3,4]]"}, "are for a network"),
        ({"hidden": 2, "weights": "[[[1,2],[3,4]],[5,6]]"}, "Starting weights must be"),
        ({"hidden": 2, "weights": "[[[1,2],[3,4]]"}, "Starting weights must be"),
        ({"hidden": 2, "weights": "[" * 5000}, "Starting weights must be"),
        ({"hidden": 2, "weights": "1,2"}, r"2–2–1.*2 layers, not 1: \[\[\[0,0\],\[0,0\]\],\[\[0,0\]\]\]"),
        ({"hidden": 2, "weights": "[[[1,2]],[[5,6]]]"}, "2 neurons in layer 1, not 1"),
        ({"hidden": 2, "weights": "[[[1,2],[3]],[[5,6]]]"}, "2 numbers for neuron 2 of layer 1, not 1"),
        ({"hidden": 2, "bias": "[[1,2],[3,4]]"}, "biases need 1 neuron in layer 2, not 2"),
        ({"hidden": 2, "bias": "[[1,2],[3]]", "bias_mode": "none"}, "no meaning"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_bad_shapes_and_combinations_are_refused_with_the_reason(options, reason):
    with pytest.raises(InputError, match=reason):
        train(XOR, Settings(**options))


def test_a_batch_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="at most 6,501 rows per update"):
        train(clouds(7000), Settings(hidden=[128] * 6, batch="all"))


def test_regression_needs_numbers_and_is_never_guessed():
    with pytest.raises(InputError, match="must be a number"):
        train(Dataset(CORNERS, list("abab")), Settings(task="regress"))
    with pytest.raises(InputError, match="regression"):
        Dataset(range(50), np.linspace(0, 1, 50))
    with pytest.raises(InputError, match='task="regress"'):
        train(LINE, Settings(rate=0.1))


def test_one_class_trains_only_from_typed_weights():
    question = Dataset([[1, 2]], [-1], classes=(-1, 1))
    assert train(question, Settings(activation="sign", weights=[1, 1], rate=1, epochs=1)).weights == (-1, -3)
    with pytest.raises(InputError, match="only one class"):
        train(question)


def test_adding_a_layer_opens_the_untouched_defaults_and_taking_it_away_restores_them():
    assert Settings().changed(hidden=4) == Settings(hidden=4)
    assert Settings(hidden=4).changed(hidden=()) == Settings()
    touched = Settings(activation="sign", update="target", rate=0.3, weights=[1, 2], bias=1, seed=2)
    assert touched.changed(hidden=4) == Settings(hidden=4, rate=0.3, seed=2)
    assert Settings(weights="zeros").changed(hidden=4) == Settings(hidden=4)
    assert Settings(hidden=4, rate=1, updates=5).changed(rate="auto", updates="none") == Settings(hidden=4)
    assert Settings().changed(hidden=4, rate=0.1).rate == 0.1
    assert Settings(hidden=4, hidden_activation="relu", l2=0.1).changed(hidden="none") == Settings()


@pytest.mark.parametrize("name", ["xor", "spirals", "iris", "wave"])
@pytest.mark.parametrize("options", [{}, {"rate": 0.3}, {"momentum": 0.9, "epochs": 7}], ids=str)
def test_resolved_settings_stand_alone_and_can_be_opened_again(name, options):
    data = Example(name).dataset
    settings = Settings(hidden="4,2", task=data.task, **options)
    resolved = resolve(data, settings)
    assert resolve(clouds(9), resolved) == resolved
    assert loosen(data, resolved) == settings
    for each in (settings, resolved):
        assert msgspec.json.decode(msgspec.json.encode(each), type=Settings) == Settings(**vars(each)) == each


def test_a_problem_to_follow_by_hand_gets_plain_gradient_descent():
    trace = train(XOR, Settings(hidden=4))
    assert trace.chosen.items() >= {"optimizer": "sgd", "batch": 1, "order": "file"}.items()
    assert (trace.settings.final_rate, trace.settings.momentum, trace.features.scaling) == (None, 0, "none")


def test_given_epochs_are_all_run():
    assert train(XOR, Settings(hidden=4, epochs=900)).epochs == 900


def test_a_rare_class_is_not_passed_over_as_solved():
    inputs = np.random.RandomState(0).normal(size=(1500, 2))
    inputs[:2] += 7
    assert train(Dataset(inputs, np.arange(1500) < 2), Settings(hidden=3)).accuracy == 1


@pytest.mark.parametrize(("name", "hidden"), [("xor", 4), ("circle", 4), ("moons", 4), ("spirals", "8,8")])
def test_hidden_layers_alone_solve_the_usual_shapes(name, hidden):
    trace = train(Example(name).dataset, Settings(hidden=hidden))
    assert trace.stopped == "goal"
    assert trace.accuracy >= 0.99


def test_hidden_layers_alone_read_digits():
    trace = train(Dataset(*load_digits(return_X_y=True)), Settings(hidden=32, holdout=0.25))
    assert trace.holdout_accuracy >= 0.96
    assert (trace.settings.activation, trace.features.scaling) == ("softmax", "minmax")


@pytest.mark.parametrize(("name", "hidden"), [("slope", ()), ("wave", 8), ("hills", "8,8")])
def test_the_regression_examples_are_fitted(name, hidden):
    assert train(Example(name).dataset, Settings(task="regress", hidden=hidden)).r2 > 0.93
