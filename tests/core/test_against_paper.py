"""Step and sign agree with exact fractions, and the smooth activations with a plain loop."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from sklearn.linear_model import Perceptron

from perceptron import Dataset, Settings, train
from tests.core import oracle, samples
from tests.core.samples import by_hand, clouds
from tests.core.strategies import examples, problems


def both(dataset, settings):
    run = train(dataset, settings).unit
    return run, oracle.plain_training(
        dataset, settings, run.neuron.start, lambda epoch: next(run.neuron.orders([epoch]))
    )


def assert_close(run, weights, expected):
    size = np.maximum(np.abs(run.neuron.start), run.neuron.settings.rate * run.neuron.largest)
    assert (np.abs(np.array(weights) - np.array(expected, dtype=float)) <= 1e-10 * size).all()


def assert_same_updates(run, paper):
    assert (run.stopped, run.updates_per_epoch) == (paper.stopped, paper.updates_per_epoch)
    updates = [look for look in paper.looks if look.updated]
    assert run.rows.tolist() == [look.rows[0] for look in updates]
    if updates:
        assert_close(run, run.weights_after(np.arange(len(updates)) + 1), [each.weights for each in updates])
    assert_close(run, run.last, paper.looks[-1].weights)


@examples(400)
@given(problems())
def test_every_update_is_the_one_on_paper(problem):
    assert_same_updates(*both(*problem))


@examples(400)
@given(problems((-40, -12, -7, -4, 3, 7), dead_band=0) | problems((12, 40), weights="zeros"))
def test_the_units_do_not_matter(problem):
    """Except where a starting weight, or the way past a dead band's edge, is itself lost in rounding."""
    assert_same_updates(*both(*problem))


@examples(80)
@given(problems(epochs=4))
def test_steps_show_the_numbers_on_paper(problem):
    run, paper = both(*problem)
    steps = list(run.steps(unchanged=True))
    for step, look in zip(steps, paper.looks, strict=True):
        assert (step.epoch, step.update is not None) == (look.epoch, look.updated)
        assert [visit.row - 1 for visit in samples.visits(step)] == look.rows
        assert [visit.output for visit in samples.visits(step)] == look.outputs
        shown = [*(visit.net for visit in samples.visits(step)), *step.weights, step.bias]
        expected = [*map(float, look.nets + look.weights)]
        thirds = run.neuron.batch_size > 1
        assert shown == (pytest.approx(expected, abs=1e-10) if thirds else expected)
    updates = [step for step in steps if step.update]
    assert updates == list(run.steps()) == [run.step(k + 1) for k in range(run.updates)]


@examples(120)
@given(problems(epochs=5))
def test_the_pocket_holds_the_latest_of_the_best(problem):
    dataset, settings = problem
    run, paper = both(*problem)
    path = [[*map(oracle.exact, run.neuron.start)]] + [look.weights for look in paper.looks if look.updated]
    scores = [sum(oracle.rows_right(dataset, settings, weights)) for weights in path]
    assert run.best_update == max(range(len(path)), key=lambda update: (scores[update], update))
    assert train(dataset, settings).accuracy == max(scores) / len(dataset)
    assert run.accuracy_per_epoch.tolist() == [scores[end] / len(dataset) for end in run.epoch_ends[1:]]


@examples(60)
@given(problems(keep="averaged", epochs=5))
def test_averaged_weights_are_the_mean_over_every_look(problem):
    run, paper = both(*problem)
    assert_close(run, run.kept, np.mean([look.weights for look in paper.looks], axis=0))


@examples(80)
@given(problems(order="random-mistake", batch=1, epochs=4))
def test_random_mistakes_are_mistakes(problem):
    dataset, settings = problem
    run = train(dataset, settings).unit
    rows, targets, _ = oracle.tabulate(dataset, settings)
    weights = np.array([*map(oracle.exact, run.neuron.start)])
    learns = [1] * len(dataset.features) + [settings.bias_mode == "learned"]
    for row in run.rows:
        signal = oracle.signal(settings, oracle.dot(weights, rows[row]), targets[row])
        assert signal
        weights = weights + oracle.exact(settings.rate) * signal * np.array(rows[row]) * np.array(
            learns, object
        )
    assert_close(run, run.last, weights)
    if run.stopped == "converged":
        assert all(oracle.rows_right(dataset, settings, weights))
    assert [step.row - 1 for step in run.steps()] == run.rows.tolist()


@pytest.mark.parametrize(("columns", "unit"), [(1, 1), (3, 1), (3, 1e-8), (4, 1e8), (6, 1)])
@pytest.mark.parametrize(
    ("flipped", "options"),
    [
        (0, {}),
        (0.003, {"activation": "sign", "order": "shuffle"}),
        (0.2, {"at_zero": "negative", "bias_mode": "none"}),
        (0.01, {"dead_band": 0.1234567, "update": "target"}),
    ],
)
def test_skipping_through_a_long_file_misses_no_mistake_and_no_tie(columns, unit, flipped, options):
    random = np.random.RandomState(columns)
    digits = random.randint(-9, 10, (1500, columns))
    labels = (digits @ random.randint(1, 4, columns) >= 0) ^ (random.random_sample(1500) < flipped)
    dataset = Dataset([[float(f"{digit * unit / 10:.1e}") for digit in row] for row in digits], labels)
    assert_same_updates(*both(dataset, Settings(weights="zeros", scale="none", epochs=3, **options)))


@pytest.mark.parametrize("activation", oracle.CURVES)
@pytest.mark.parametrize("update", ["error", "gradient"])
def test_smooth_training_matches_a_plain_loop(activation, update):
    batches = [{}, {"order": "shuffle"}, {"batch": 5}, {"batch": "all", "reduce": "sum"}]
    for columns, bias_mode, options in itertools.product((1, 4, 7), ("learned", "fixed", "none"), batches):
        settings = Settings(activation=activation, update=update, rate=0.02, epochs=4, bias_mode=bias_mode)
        assert_same_updates(*both(clouds(12, columns), settings.changed(**options)))


@pytest.mark.parametrize("activation", oracle.CURVES)
@pytest.mark.parametrize("update", ["error", "gradient"])
def test_an_update_descends_the_loss_that_is_shown(activation, update):
    settings = Settings(activation=activation, update=update, batch="all", epochs=1, weights=[0.4, -0.7, 0.2])
    run = train(clouds(20, 3), settings).unit
    nudges = 1e-6 * np.eye(4)
    slopes = (run.neuron.loss(run.neuron.start + nudges) - run.neuron.loss(run.neuron.start - nudges)) / 2e-6
    assert run.last - run.neuron.start == pytest.approx(-settings.rate * slopes, abs=1e-8)


@pytest.mark.parametrize(
    ("rows", "columns", "spread"), [(50, 2, 0.2), (400, 4, 1), (25_000, 3, 0.4), (900, 20, 0.5)]
)
@pytest.mark.parametrize("bias_mode", ["learned", "none"])
def test_the_weights_are_those_of_scikit_learn(rows, columns, spread, bias_mode):
    dataset = clouds(rows, columns, spread=spread)
    ours = by_hand(dataset, activation="sign", update="target", rate=1, epochs=8, bias_mode=bias_mode)
    theirs = Perceptron(tol=None, shuffle=False, max_iter=8, fit_intercept=bias_mode == "learned")
    theirs.fit(dataset.inputs, dataset.labels)
    assert [*ours.weights, ours.bias] == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


def test_one_unit_per_class_predicts_as_scikit_learn_does():
    dataset = clouds(300, 3, classes=4, spread=0.5)
    ours = by_hand(dataset, activation="sign", update="target", rate=1, epochs=6, keep="last")
    theirs = Perceptron(tol=None, shuffle=False, max_iter=6).fit(dataset.inputs, dataset.labels)
    assert ours.model.weights == pytest.approx(theirs.coef_)
    assert (ours.model.predict(dataset.inputs) == theirs.predict(dataset.inputs)).all()


@pytest.mark.parametrize("columns", [2, 4, 9])
@pytest.mark.parametrize(
    "options", [{}, {"activation": "sign", "order": "shuffle"}, {"bias_mode": "fixed", "dead_band": 0.2}]
)
def test_long_weights_on_their_leash_miss_no_mistake_and_no_tie(columns, options):
    random = np.random.RandomState(columns)
    digits, true = random.randint(-9, 10, (1500, columns)), random.randint(3, 9, columns)
    labels = (digits @ true >= 0) ^ (random.random_sample(1500) < 0.002)
    start = Settings(weights=(true + random.randint(-1, 2, columns)).tolist(), epochs=3, **options)
    run, paper = both(Dataset(digits / 10, labels), start)
    assert run.updates > 15
    assert_same_updates(run, paper)
