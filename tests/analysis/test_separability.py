import dataclasses
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, minimize

from perceptron import Dataset, Settings, train
from perceptron.analysis import inequalities
from perceptron.analysis.separability import judge
from tests.core.samples import AND, CORNERS, OR, XOR, by_hand, clouds
from tests.core.strategies import datasets, examples, problems


def task_of(dataset, **settings):
    return by_hand(dataset, epochs=0, **settings).unit.neuron


def linear_program_separates(neuron, rows=slice(None)):
    """Push the rows that would lose a tie as far past the dead band as they go."""
    settings, inputs, positive = neuron.settings, neuron.inputs[rows], neuron.positive[rows]
    sides = np.where(positive, 1, -1)
    loses_ties = ~{"positive": positive, "negative": ~positive, "neither": positive & False}[settings.tie]
    bias = (None, None) if settings.bias_mode == "learned" else (neuron.start[-1],) * 2
    result = linprog(
        [0] * inputs.shape[1] + [-1],
        np.column_stack([-sides[:, None] * inputs, loses_ties]),
        np.where(loses_ties, -settings.dead_band, settings.dead_band),
        bounds=[(None, None)] * (inputs.shape[1] - 1) + [bias, (0, 1)],
    )
    return result.status == 0 and -result.fun > 1e-7


def test_and_has_the_textbook_margin_and_bound():
    verdict = judge(task_of(AND))
    assert (verdict.separable, verdict.bound, verdict.reason) == (True, 51, "")
    assert (verdict.margin, verdict.radius) == pytest.approx((1 / math.sqrt(17), math.sqrt(3)))
    assert verdict.weights == pytest.approx([2, 2, -3])


def test_all_four_rows_of_xor_conflict():
    verdict = judge(task_of(XOR))
    assert (verdict.separable, verdict.conflict.tolist()) == (False, [0, 1, 2, 3])
    assert verdict.weights is verdict.margin is verdict.bound is None


def test_two_points_on_one_side_of_the_origin_need_a_bias():
    dataset = Dataset([1, 2], [0, 1])
    assert judge(task_of(dataset)).separable is True
    assert judge(task_of(dataset, bias_mode="none")).separable is False
    assert judge(task_of(dataset, bias_mode="fixed", bias=-3)).weights == pytest.approx([1.8, -3], abs=0.3)
    assert judge(task_of(dataset, bias_mode="fixed", bias=3)).separable is False


def test_the_same_inputs_with_two_labels_are_the_conflict_that_is_named():
    dataset = Dataset([*CORNERS, [5, 5], [-0.0, 1]], [0, 1, 1, 0, 1, 0])
    assert judge(task_of(dataset)).conflict.tolist() == [1, 5]


@pytest.mark.parametrize(
    ("dataset", "at_zero", "separable"),
    [
        (OR, "negative", True),
        (OR, "positive", False),
        (OR, "neither", False),
        (Dataset([[1, 0], [-1, 0], [0, -1]], [1, 1, 0]), "positive", True),
        (Dataset([[1, 0], [-1, 0], [0, -1]], [1, 1, 0]), "negative", False),
    ],
)
def test_without_a_bias_the_tie_rule_can_decide(dataset, at_zero, separable):
    trace = by_hand(dataset, bias_mode="none", at_zero=at_zero)
    verdict = judge(trace.unit.neuron)
    assert verdict.separable is separable is (trace.stopped == "converged")
    assert (verdict.margin, verdict.bound) == (0 if separable else None, None)


@pytest.mark.parametrize("options", [{}, {"bias_mode": "none"}, {"bias_mode": "fixed", "bias": 0.2}])
def test_relus_weights_allow_for_its_cut(options):
    neuron = task_of(AND, activation="relu", **options)
    assert ((neuron.inputs @ judge(neuron).weights > 0.5) == neuron.positive).all()


@examples(500)
@given(problems(most_columns=4))
def test_the_verdict_is_the_linear_programs_and_agrees_with_the_run(problem):
    run = train(*problem).unit
    neuron, verdict = run.neuron, judge(run.neuron)
    assert verdict.separable == linear_program_separates(neuron)
    if verdict.separable:
        assert neuron.correct(verdict.weights).all()
        assert neuron.settings.bias_mode == "learned" or verdict.weights[-1] == neuron.start[-1]
    else:
        assert run.stopped != "converged"
        assert 0 < len(verdict.conflict) <= len(neuron.start) + 1
        assert not linear_program_separates(neuron, verdict.conflict)


@examples(300)
@given(datasets(most_columns=4), st.sampled_from(["learned", "none"]), st.data())
def test_the_units_do_not_change_the_verdict(dataset, bias_mode, data):
    units = [10.0 ** data.draw(st.sampled_from([-40, -9, 0, 9, 40])) for _ in dataset.features]
    neuron = by_hand(
        Dataset(dataset.inputs * units, dataset.labels), bias_mode=bias_mode, epochs=1
    ).unit.neuron
    verdict = judge(neuron)
    assert verdict.separable == linear_program_separates(task_of(dataset, bias_mode=bias_mode))
    assert not verdict.separable or neuron.correct(verdict.weights).all()


@pytest.mark.parametrize(
    ("units", "margin"), [(1e-30, 1e-30 / math.sqrt(8)), (1e30, 1 / 3), ([1e-20, 1e20], 0.5e-20)]
)
def test_the_margin_holds_in_extreme_units(units, margin):
    """The weights are always (2, 2, −3) over the units, so the smallest unit decides their length."""
    verdict = judge(task_of(Dataset(CORNERS * units, AND.labels)))
    assert verdict.margin == pytest.approx(margin, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("inputs", "labels"),
    [([1e9 + 1, 1e9 + 2], [0, 1]), ([-5, 1, 1 + 1e-9, 7], [0, 0, 1, 1]), ([0, 1, 2, 1e15], [0, 0, 1, 1])],
)
def test_a_thin_gap_is_still_a_gap(inputs, labels):
    assert judge(task_of(Dataset(inputs, labels))).separable is True


def test_points_in_line_on_paper_are_in_line():
    dataset = Dataset([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], [0, 1, 0])
    assert judge(task_of(dataset)).separable is judge(task_of(dataset, scale="standard")).separable is False


@pytest.mark.parametrize("seed", range(8))
def test_the_margin_is_the_widest(seed):
    neuron = task_of(clouds(40, 1 + seed, spread=0.25, seed=seed))
    signed = neuron.inputs * neuron.sides[:, None]
    constraint = {"type": "ineq", "fun": lambda w: signed @ w - 1}
    best = minimize(lambda w: w @ w, np.zeros(seed + 2), constraints=constraint, method="SLSQP", tol=1e-12)
    assert judge(neuron).margin == pytest.approx(1 / np.linalg.norm(best.x), rel=1e-5)


@examples(200)
@given(problems(weights="zeros", bias=None, dead_band=0, batch=1, epochs=3000, most_columns=3))
def test_no_run_makes_more_updates_than_its_bound(problem):
    dataset, settings = problem
    verdict = judge(train(dataset, settings.changed(epochs=0)).unit.neuron)
    if verdict.bound is not None:
        assert train(*problem).updates <= verdict.bound
    else:
        assert verdict.reason or not verdict.separable


@pytest.mark.parametrize(
    ("options", "covered"),
    [
        ({"activation": "sign", "update": "target", "order": "random-mistake", "rate": 7}, True),
        ({"activation": "sign", "at_zero": "positive"}, True),
        ({"activation": "sign"}, False),
        ({"activation": "sigmoid"}, False),
        ({"weights": [1, 0]}, False),
        ({"bias": 1}, False),
        ({"batch": 2}, False),
        ({"dead_band": 0.1}, False),
        ({"bias_mode": "fixed", "bias": -1}, False),
    ],
)
def test_the_bound_is_given_only_where_the_theorem_holds(options, covered):
    verdict = judge(task_of(AND, **options))
    assert (verdict.bound, bool(verdict.reason)) == (51 if covered else None, not covered)


def test_one_stray_row_is_found_among_many():
    dataset = clouds(50_000, 5, spread=0.1)
    neuron = train(dataset, Settings(epochs=0)).unit.neuron
    assert neuron.correct(judge(neuron).weights).all()
    flipped = dataclasses.replace(neuron, codes=neuron.codes ^ (np.arange(50_000) == 12_345))
    assert 12_345 in judge(flipped).conflict


def test_past_the_work_limit_it_is_undecided(monkeypatch):
    monkeypatch.setattr(inequalities, "WORK_LIMIT", 10)
    verdict = judge(task_of(AND))
    assert (verdict.separable, verdict.reason) == (None, "The data is too large to check.")


def test_a_wrong_answer_from_the_solver_is_not_passed_on(monkeypatch):
    monkeypatch.setattr("scipy.optimize.nnls", lambda system, *_, **__: (np.eye(system.shape[1])[0], 0.0))
    verdict = judge(task_of(AND))
    assert verdict.separable is None
    assert "rounding" in verdict.reason
