import numpy as np
import pytest

from perceptron import Dataset, InputError, Settings, train
from perceptron.export.support import refusal
from perceptron.export.workbook import workbook
from perceptron.export.workbook.network import layout
from perceptron.library.examples import Example
from tests.core.test_network_examples import KNOWN, trained
from tests.export.cases import GATE, XOR, random_network, special_networks
from tests.export.office import convert
from tests.export.test_workbook import alike, edited, read, without_saved_values

SEEDS = range(24)
NAMES = [*SEEDS, *special_networks(), *KNOWN]
TYPED = Settings(hidden=2, weights=[[[0.1, 0.2], [-0.3, 0.4]], [[0.5, -0.6]]], rate=0.5, epochs=3)
LINE = Settings(task="regress", scale="standard", rate=0.1, epochs=3)
# What was exported, the cells then changed, and what the workbook should now have trained.
EDITS = {
    "rate": ((XOR, TYPED), {"Summary!B4": 0.07}, (XOR, TYPED.changed(rate=0.07))),
    "epochs": ((XOR, TYPED), {"Summary!B5": 11}, (XOR, TYPED.changed(epochs=11))),
    "start": (
        (XOR, TYPED),
        {"Summary!C14": 2},
        (XOR, TYPED.changed(weights=[[[0.1, 2], [-0.3, 0.4]], [[0.5, -0.6]]])),
    ),
    "label": ((XOR, TYPED), {"Data!D10": 1}, (Dataset(GATE, [0, 1, 1, 1]), TYPED)),
    "scaled target": (
        (Dataset([1, 2, 4], [10, 30, 35], task="regress"), LINE),
        {"Data!C9": 90},
        (Dataset([1, 2, 4], [10, 30, 90], task="regress"), LINE),
    ),
}


@pytest.fixture(scope="module")
def runs():
    return (
        {seed: random_network(seed) for seed in SEEDS} | special_networks() | {n: trained(n) for n in KNOWN}
    )


@pytest.fixture(scope="module")
def books(runs):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "SPARE_EPOCHS", 2)
        made = {name: workbook(trace) for name, trace in runs.items()}
        patch.setattr(layout, "MAX_VISITS", 8)
        return made | {"long": workbook(train(XOR, TYPED))}


@pytest.fixture(scope="module")
def calculated(books, tmp_path_factory):
    blank = {name: without_saved_values(content) for name, content in books.items()}
    blank |= {name: edited(workbook(train(*before)), cells) for name, (before, cells, _) in EDITS.items()}
    return {
        name: read(path.read_bytes())
        for name, path in convert(blank, tmp_path_factory.mktemp("books")).items()
    }


def lines_of(sheet):
    return [dict(zip(sheet[4], line, strict=True)) for line in sheet[5:] if line[0] not in ("", "start")]


def result(sheets):
    return {line[0].partition(" (")[0]: line[1] for line in sheets["Summary"]}


def last_weights(sheets, trace):
    """From the Summary: a list of layers, each a list of neurons that end with their bias."""
    lines = sheets["Summary"]
    row, layers = next(place for place, line in enumerate(lines) if line[0].startswith("Last weights")), []
    for layer in trace.layers:
        neurons, inputs = layer.weights.shape
        layers.append(np.array([line[1 : inputs + 2] for line in lines[row + 1 : row + 1 + neurons]]))
        row += 1 + neurons
    return layers


def check(sheets, trace):
    def near(numbers):
        return pytest.approx(np.ravel(numbers), rel=1e-7, abs=1e-10)

    found, network, lines = result(sheets), trace.unit.learner, iter(lines_of(sheets["Run"]))
    assert [found["Epochs"], found["Updates"], found["Stopped"]] == [
        trace.epochs,
        trace.updates,
        trace.stopped,
    ]
    assert [found["Loss"]] == near(trace.loss)
    for layer, wanted in zip(last_weights(sheets, trace), trace.layers, strict=True):
        assert layer.ravel() == near(np.column_stack(wanted))
    for update in trace.unit.replay():
        for place, row in enumerate(update.rows):
            line = next(lines)
            assert (line["epoch"], line["row"]) == (update.epoch, network.row_numbers[row])
            for names, layer in zip(network.neuron_names[1:], update.layers, strict=True):
                for what, wanted in (("net", layer.nets), ("output", layer.outputs), ("δ", layer.deltas)):
                    assert [line[f"{what}[{name}]"] for name in names] == near(wanted[place])
        steps_and_weights = list(line.values())[-1 - 2 * len(update.after) : -1]
        assert steps_and_weights == near([update.new.step, update.after])
    assert trace.stopped == "diverged" or not list(lines)


@pytest.mark.parametrize("name", NAMES)
def test_the_saved_values_are_the_trace(name, runs, books):
    check(read(books[name]), runs[name])


@pytest.mark.parametrize("name", NAMES)
def test_the_formulas_calculate_the_trace(name, runs, calculated):
    check(calculated[name], runs[name])


@pytest.mark.parametrize("name", SEEDS)
def test_every_saved_value_is_what_its_formula_gives(name, books, calculated):
    for title, sheet in read(books[name]).items():
        for saved, line in zip(sheet, calculated[name][title], strict=False):
            assert saved == alike(line[: len(saved)]), title


@pytest.mark.parametrize("name", KNOWN)
def test_printed_examples_come_out_digit_for_digit(name, runs, calculated):
    layers, digits = last_weights(calculated[name], runs[name]), 10 if name == "brownlee" else 9
    assert [layer[:, :-1].round(digits).tolist() for layer in layers] == KNOWN[name]["weights"]
    assert [layer[:, -1].round(9).tolist() for layer in layers] == KNOWN[name]["bias"]


def test_the_printed_outputs_losses_and_deltas_are_there(calculated):
    (mazur,), (han,) = (lines_of(calculated[name]["Run"]) for name in ("mazur", "han"))
    found = [mazur["output[y1]"], mazur["output[y2]"], mazur["loss"], result(calculated["mazur"])["Loss"]]
    assert np.round(found, 9).tolist() == [0.75136507, 0.772928465, 0.298371109, 0.291027774]
    assert [round(han[f"output[{name}]"], 3) for name in ("h1", "h2", "y")] == [0.332, 0.525, 0.474]
    assert [round(han[f"δ[{name}]"], 4) for name in ("h1", "h2")] == [-0.0087, -0.0065]


def test_step_units_set_by_hand_compute_xor_with_ties_as_on_paper(calculated):
    assert [line["output[y]"] for line in lines_of(calculated["xor by hand"]["Forward"])] == [0, 1, 1, 0]


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_retrains_it(name, calculated):
    before, _, after = EDITS[name]
    assert train(*before).loss != train(*after).loss
    check(calculated[name], train(*after))


def test_a_long_run_has_formulas_for_its_start_and_values_for_each_epoch(books, calculated):
    for sheets in (read(books["long"]), calculated["long"]):
        assert (result(sheets)["Updates"], result(sheets)["Stopped"]) == (8, "formulas end")
        assert sheets["Whole run"][-1][3:] == pytest.approx(train(XOR, TYPED).unit.last)


@pytest.mark.parametrize(
    ("dataset", "hidden", "reason"),
    [
        (XOR, (16, 16), "110 weights and biases, but this one has 337"),
        (Example("spirals").dataset, 2, "200 training rows"),
    ],
)
def test_a_network_past_the_limits_is_refused_with_a_way_out(dataset, hidden, reason):
    settings = Settings(hidden=hidden, epochs=0)
    assert reason in refusal(".xlsx", dataset, settings)
    assert refusal(".py", dataset, settings) is None
    with pytest.raises(InputError, match=r"\.py or \.csv"):
        workbook(train(dataset, settings))
