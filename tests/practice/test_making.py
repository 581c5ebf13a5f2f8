from fractions import Fraction

import pytest

from perceptron import Dataset, InputError, Settings, train
from perceptron.library.examples import Example
from perceptron.library.presets import PRESETS
from perceptron.practice import exercise_from, make_exercise


def by_hand(exercise):
    """The table in exact fractions, from nothing but the given cells and the settings."""
    settings = exercise.settings
    rate, band = Fraction(str(settings.rate)), Fraction(str(settings.dead_band))
    w = [Fraction(value) for value in (*settings.weights, settings.bias or 0)]
    low = 0 if settings.activation == "step" else -1
    tie = {"positive": 1, "negative": low, "neither": Fraction(low + 1, 2), None: None}[settings.tie]
    size, batch, table = len(exercise.dataset) if settings.batch == "all" else 1, [], []
    for cells in exercise.given:
        _, *x, target = (Fraction(cell.replace("−", "-")) for cell in cells)
        x.append(1 if settings.bias_mode == "learned" else 0)
        net = sum(wj * xj for wj, xj in zip(w, x, strict=True))
        y = net if settings.activation == "linear" else 1 if net > band else low if net < -band else tie
        signal = target * (y != target) if settings.update == "target" else target - y
        batch.append([rate * signal * xj for xj in x])
        shown = [None] * 3
        if len(batch) == size:
            share = Fraction(1, size if settings.reduce == "mean" else 1)
            shown = w = [wj + share * sum(changes) for wj, *changes in zip(w, *batch, strict=True)]
            batch = []
        row = [net, y, *shown][: len(exercise.answer_columns)]
        table.append(tuple(None if cell is None else float(cell) for cell in row))
    return tuple(table)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_gives_small_exercises_that_agree_with_exact_fractions(preset):
    for seed in range(40):
        exercise = make_exercise(preset, seed)
        assert exercise.answers == by_hand(exercise)
        assert 4 <= len(exercise.given) <= 8
        assert 2 <= train(exercise.dataset, exercise.settings).updates <= 4
        assert set(exercise.dataset.inputs.ravel()) <= set(range(-3, 4))
        cells = [cell for row in exercise.answers for cell in row if cell is not None]
        assert all(abs(cell) <= 20 and cell == round(cell, 2) for cell in cells)
        changed = exercise.settings.differences(PRESETS[preset].settings)
        assert changed.keys() <= {"rate", "weights", "bias", "epochs", "seed", "scale"}


def test_a_printed_seed_keeps_its_exercise():
    exercise = make_exercise("hagan", 1)
    assert exercise.statement[0] == "Start with w1 = −2, w2 = 1, b = 1. The learning rate is η = 1."
    assert exercise.given[:2] == (("1", "1", "0", "1"), ("1", "−3", "0", "0"))
    assert exercise == make_exercise("hagan", 1) != make_exercise("hagan", 2)


def test_the_statement_gives_the_convention():
    assert "There is no bias." in make_exercise("classic-step", 0).statement
    assert make_exercise("classic-step", 0).answer_columns == ("net", "output", "new w1", "new w2")
    assert "end of each epoch" in make_exercise("adaline", 0).statement[-1]
    assert "0.2" in " ".join(make_exercise("fausett", 0).statement)


def test_ties_come_up_often():
    exercises = [make_exercise("li-hang", seed) for seed in range(40)]
    assert sum(any(row[0] == 0 for row in exercise.answers) for exercise in exercises) > 15


@pytest.mark.parametrize(("preset", "seed", "cause"), [("nobody", 0, "no preset"), ("hagan", -1, "Seed")])
def test_bad_requests_are_refused(preset, seed, cause):
    with pytest.raises(InputError, match=cause):
        make_exercise(preset, seed)


def test_own_data_gives_the_start_of_its_run():
    exercise = exercise_from(Example("and").dataset, Settings(weights="zeros"))
    assert len(exercise.given) == 8
    assert exercise.answers[0] == (0, 1, 0, 0, -0.1)
    assert exercise.answers[3] == (-0.1, 0, 0.1, 0.1, 0)


def test_sorted_data_gives_the_first_rows_of_each_class():
    data = Example("iris-two").dataset
    exercise = exercise_from(data, Settings(holdout=0.3))
    assert exercise.dataset.inputs.tolist() == data.inputs[[0, 1, 2, 50, 51, 52]].tolist()
    assert exercise.given[0] == ("1", "5.1", "1.4", "0")


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (Dataset([1, 2, 3], [0, 1, 2]), {}, "two classes"),
        (Dataset([[1] * 5, [2] * 5], [0, 1]), {}, "too many"),
        (Dataset([1, 0.12345], [0, 1]), {}, "0.12345"),
        (Dataset([1, 5000], [0, 1]), {}, "5000"),
        (Dataset([1, 2], [0, 1]), {"lift": "sines"}, "Extra features"),
        (Dataset([1, 2], [0, 1]), {"scale": "standard"}, "Scaling"),
        (Dataset([90, 200], [0, 1]), {"activation": "linear"}, "smaller learning rate"),
    ],
)
def test_what_can_not_be_done_by_hand_says_why(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        exercise_from(data, Settings(**settings))


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"hidden": 2}, "Remove the hidden layers"),
        ({"activation": "softmax"}, "softmax"),
        ({"task": "regress"}, "predicts a number"),
        ({"activation": "sigmoid", "momentum": 0.5}, "momentum"),
    ],
)
def test_only_a_plain_perceptron_makes_an_exercise(settings, reason):
    with pytest.raises(InputError, match=reason):
        exercise_from(Dataset([[0, 0], [1, 1]], [0, 1]), Settings(**settings))
