"""Data that is a little out of the ordinary gives the right result under the default settings."""

import re
from fractions import Fraction

import numpy as np
import pytest

from perceptron import Dataset, Settings, preset, train
from perceptron.analysis.diagnosis import diagnose
from perceptron.analysis.separability import judge
from perceptron.library.examples import Example
from perceptron.views import narration
from tests.core import oracle
from tests.core.samples import AND, XOR, clouds

IRIS = Example("iris").dataset
APART = clouds(40, spread=0.2)


def with_column(dataset, values):
    column = np.resize(np.array(values, float), len(dataset))
    return Dataset(np.insert(dataset.inputs, 1, column, axis=1), dataset.labels)


@pytest.mark.parametrize("values", [[2024], [-0.001], [0.3, 0.1 + 0.2]])
@pytest.mark.parametrize("options", [{}, {"scale": "minmax", "activation": "tanh"}, {"lift": "squares"}])
def test_a_constant_column_leaves_the_run_as_it_is_without_it(values, options):
    settings = Settings(epochs=20, **options)
    plain, padded = train(IRIS, settings), train(with_column(IRIS, values), settings)
    assert padded.accuracy == plain.accuracy
    assert np.delete(padded.model.weights, 1, axis=1) == pytest.approx(plain.model.weights)


@pytest.mark.parametrize("values", [[2024], [0], [0.3, 0.1 + 0.2], [0, 0.1 + 0.2 - 0.3]])
def test_a_column_that_never_varied_has_no_say_in_a_prediction(values):
    model = train(with_column(APART, values)).model
    assert model.weights[0, 1] == 0
    assert (model.predict(with_column(APART, [-5000, 0.31, 5000]).inputs) == APART.labels).all()


@pytest.mark.parametrize("value", [1, -1, 2024])
def test_a_constant_column_stands_in_for_a_missing_bias(value):
    far = Dataset(APART.inputs + 50, APART.labels)
    trace = train(with_column(far, [value]), Settings(bias_mode="none"))
    assert (trace.stopped, trace.accuracy) == ("converged", 1)


def test_without_scaling_the_diagnosis_names_a_large_constant_column():
    trace = train(with_column(APART, [2024]), Settings(scale="none", epochs=20))
    diagnosis = diagnose(trace, 0, judge(trace.unit.neuron))
    assert diagnosis.sentence.startswith("“x2” is the same")
    assert diagnosis.cure == {"scale": "standard"}


@pytest.mark.parametrize(("unit", "shift"), [(1e-5, 5e-5), (1e-3, 0), (1e-19, 0), (1e-4, 12)])
def test_a_few_rows_of_tiny_values_are_scaled(unit, shift):
    rows = clouds(30, spread=0.2)
    assert train(Dataset(rows.inputs * unit + shift, rows.labels)).accuracy == 1


def test_short_decimals_are_still_followed_by_hand():
    assert train(Dataset([0.05, 0.1], [0, 1])).features.scaling == "none"


def side(equation, row):
    """Of the printed boundary, in exact fractions."""
    left, right = equation.replace("−", "-").split(" = ")
    terms = re.findall(r"([-+]?) ?(\d[\d.]*(?:e[-+]\d+)?)(?: × x(\d))?", left)
    net = sum(Fraction(sign + size) * (oracle.exact(row[int(j) - 1]) if j else 1) for sign, size, j in terms)
    return net - Fraction(right)


@pytest.mark.parametrize(
    ("unit", "shift"), [(1, 0), (60, 1.7e9), (100, 1.7e12), (1e-5, [48.858370, 2.294481])]
)
@pytest.mark.parametrize("options", [{}, {"dead_band": 0.4}, {"activation": "relu", "epochs": 5}])
def test_the_printed_boundary_classifies_the_rows_as_the_model_does(unit, shift, options):
    rows = clouds(200, spread=0.6)
    trace = train(Dataset(rows.inputs * unit + shift, rows.labels), Settings(**{"epochs": 20} | options))
    equation = narration.equation(trace)
    assert [side(equation, row) >= 0 for row in trace.dataset.inputs] == (trace.predicted == 1).tolist()
    assert trace.digits == 6 or shift


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "linear", "relu"])
@pytest.mark.parametrize("name", ["xor", "circle", "overlap", "moons"])
@pytest.mark.parametrize("rate", [0.1, 1])
def test_on_rows_that_no_line_separates_that_is_said_first(activation, name, rate):
    trace = train(Example(name).dataset, Settings(activation=activation, rate=rate, epochs=50))
    assert diagnose(trace, 0, judge(trace.unit.neuron)).sentence.startswith("No line can split the classes")


@pytest.mark.parametrize("rate", [1e13, 1e60])
def test_a_huge_rate_does_not_swallow_the_starting_weights(rate):
    trace = train(AND, Settings(rate=rate, weights=[0.3, -0.7], bias=0.2))
    first = trace[0]
    assert (first.weights_before, first.bias_before, first.net) == ((0.3, -0.7), 0.2, 0.2)
    assert (first.weights, first.bias) == ((0.3, -0.7), -rate)
    assert train(XOR, Settings(rate=rate, weights=[1, 1], bias=-0.5))[0].row == 4


def test_a_setting_s_words_are_read_in_any_case_and_with_any_blanks():
    typed = Settings(
        activation=" Sign", batch="All ", weights="ZEROS", lift="Squares; Sines", at_zero="Positive"
    )
    assert typed == Settings(
        activation="sign", batch="all", weights="zeros", lift="squares,sines", at_zero="positive"
    )
    assert Settings().changed(order="Random mistake", lift=["None"]) == Settings(order="random-mistake")
    assert preset("Li Hang") == preset("li-hang")
