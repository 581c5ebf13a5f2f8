import io
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from perceptron import Dataset, InputError, Settings, train
from perceptron.export.workbook import workbook
from tests.core import samples
from tests.export.cases import (
    AND,
    BY_HAND,
    GATE,
    NASTY,
    close,
    random_run,
    random_tuned,
    special_runs,
    weights_of,
)
from tests.export.office import convert

SEEDS = range(40)
TUNED = {f"tuned {seed}": seed for seed in range(40, 64)}
RAW = Dataset([[100, 5], [130, 9], [170, 4], [200, 8], [150, 1]], [0, 0, 1, 1, 1])
RAW_EDITED = Dataset([[100, 5], [130, 9], [170, 4], [200, 8], [90, 1]], [0, 0, 1, 1, 1])
CURVED = Settings(scale="standard", lift="squares")
PICKS = BY_HAND.changed(order="random-mistake", weights=(0.5, -0.7))
TYPED = Settings(weights=(0.9, -0.4), rate=0.5)
EXPLODING = Settings(activation="linear", rate=1e9, epochs=15)
# What was exported, the cells then changed, and what the workbook should now have trained.
EDITS = {
    "rate": ((AND, TYPED), {"Summary!B4": 0.07}, (AND, TYPED.changed(rate=0.07))),
    "epochs": ((AND, BY_HAND.changed(epochs=2)), {"Summary!B5": 50}, (AND, BY_HAND)),
    "start": ((AND, TYPED), {"Run!I6": -2}, (AND, TYPED.changed(weights=(-2, -0.4)))),
    "labels": (
        (AND, BY_HAND),
        {"Data!D8": 1, "Data!D9": 1, "Data!D10": 0},
        (Dataset(GATE, [0, 1, 1, 0]), BY_HAND),
    ),
    "scaled input": ((RAW, CURVED), {"Data!B11": 90}, (RAW_EDITED, CURVED)),
    "picks": ((AND, PICKS), {"Summary!B4": 0.3}, (AND, PICKS.changed(rate=0.3))),
    "cured": ((AND, EXPLODING), {"Summary!B4": 0.1}, (AND, EXPLODING.changed(rate=0.1))),
}


def without_saved_values(content):
    """So that LibreOffice has to calculate every formula."""
    stripped = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(stripped, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb'( t="str")?(><f[^<]*</f>)<v>[^<]*</v>', rb"\2", old.read(name)))
    return stripped.getvalue()


def edited(content, cells):
    book, saved = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    for place, value in cells.items():
        sheet, cell = place.split("!")
        book[sheet][cell] = value
    book.save(saved)  # which drops the saved values
    return saved.getvalue()


def read(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        for name in book.sheet_names
    }


def alike(cells):
    return [cell if isinstance(cell, str) else pytest.approx(cell, rel=1e-7, abs=1e-9) for cell in cells]


def long_run(order):
    random = np.random.RandomState(1)
    data = Dataset(random.randint(-9, 9, (700, 2)), random.randint(0, 2, 700))
    return train(data, Settings(epochs=12, order=order))


@pytest.fixture(scope="module")
def runs():
    longs = {order: long_run(order) for order in ("shuffle", "random-mistake")}
    tuned = {name: random_tuned(seed) for name, seed in TUNED.items()}
    return {seed: random_run(seed) for seed in SEEDS} | tuned | special_runs() | longs


@pytest.fixture(scope="module")
def books(runs):
    return {name: workbook(trace) for name, trace in runs.items()}


@pytest.fixture(scope="module")
def calculated(books, tmp_path_factory):
    blank = {name: without_saved_values(content) for name, content in books.items()}
    blank |= {name: edited(workbook(train(*before)), cells) for name, (before, cells, _) in EDITS.items()}
    paths = convert(blank, tmp_path_factory.mktemp("workbooks"))
    return {name: read(path.read_bytes()) for name, path in paths.items()}


def check_visits(sheets, trace):
    """Compares each Run sheet with the trace's steps. Returns how many visits there were to compare."""
    compared = 0
    for unit, run in enumerate(trace.units, 1):
        rows = sheets[f"Run {unit}" if len(trace.units) > 1 else "Run"]
        header, lines = rows[4], [line for line in rows[6:] if line[0] != ""]
        width, weights = len(trace.features.names), header.index("error") + 1 + ("signal" in header)
        steps = run.steps(unchanged=trace.settings.order != "random-mistake")
        visits = [(step, visit) for step in steps for visit in samples.visits(step)]
        if run.stopped == "diverged":  # the sheet also shows the update that overflows
            lines = lines[: len(visits)]
        assert len(lines) == len(visits) or "Whole run" in sheets
        for line, (step, visit) in zip(lines, visits, strict=False):
            assert line[:2] == [step.epoch, visit.row]
            assert line[2 : 2 + width] == pytest.approx(visit.inputs, rel=1e-9, abs=1e-14)
            wanted = [visit.target, visit.net, visit.output, visit.error]
            assert line[2 + width : 6 + width] == pytest.approx(wanted, rel=1e-7, abs=1e-9)
            after = (
                (*step.weights, step.bias)
                if visit == samples.visits(step)[-1]
                else (*step.weights_before, step.bias_before)
            )
            assert close(line[weights : header.index("updates so far")], np.array(after), run)
            compared += 1
    return compared


def results(sheets):
    lines = sheets["Summary"]
    tops = [place for place, line in enumerate(lines) if line[0].startswith("Result for")]
    return [
        ([cell for cell in lines[top + 1][1:] if cell != ""], *(line[1] for line in lines[top + 2 : top + 5]))
        for top in tops
    ]


def check_results(sheets, trace):
    for (weights, *counts), run in zip(results(sheets), trace.units, strict=True):
        assert counts == [run.epochs, run.updates, run.stopped]
        assert len(weights) >= len(run.weights)
        assert close(weights, weights_of(run), run)


@pytest.mark.parametrize("name", [*SEEDS, *TUNED, *special_runs()])
def test_the_saved_values_are_the_trace(name, runs, books):
    check_visits(read(books[name]), runs[name])
    check_results(read(books[name]), runs[name])


@pytest.mark.parametrize("name", [*SEEDS, *TUNED, *special_runs()])
def test_the_formulas_calculate_the_trace(name, runs, calculated):
    check_visits(calculated[name], runs[name])
    check_results(calculated[name], runs[name])


@pytest.mark.parametrize("name", TUNED)
def test_the_optimizer_s_saved_values_and_the_loss_are_what_their_formulas_give(name, books, calculated):
    for title, sheet in read(books[name]).items():
        if title.startswith(("Run", "Epochs")):
            for column, heading in enumerate(sheet[4]):
                if heading == "loss" or heading.startswith(("g of", "m of", "v of", "Δ")):
                    saved, found = (
                        [line[column] for line in each[5:]] for each in (sheet, calculated[name][title])
                    )
                    assert saved == alike(found[: len(saved)])


def test_ties_come_out_as_on_paper(calculated):
    ((weights, *counts),) = results(calculated["and"])
    assert (weights, counts) == (pytest.approx([0.2, 0.1, -0.3]), [6, 11, "converged"])


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_retrains_it(name, calculated):
    before, _, after = EDITS[name]
    assert weights_of(train(*before).unit).tolist() != weights_of(train(*after).unit).tolist()
    check_visits(calculated[name], train(*after))
    check_results(calculated[name], train(*after))


@pytest.mark.parametrize("order", ["shuffle", "random-mistake"])
def test_a_long_run_has_formulas_for_its_start_and_values_for_each_epoch(order, runs, books, calculated):
    trace, saved = runs[order], read(books[order])
    for sheets in (saved, calculated[order]):
        assert f"first {check_visits(sheets, trace):,}." in sheets["Run"][1][0]
        assert results(sheets)[0][1:] == (*results(saved)[0][1:3], "formulas end")
    assert [line[1] for line in saved["Whole run"][5:]] == list(range(13))
    assert saved["Whole run"][-1][3:] == pytest.approx(weights_of(trace.unit))


def test_names_stay_text(books, calculated):
    printable = [name for name in NASTY if name.isprintable()]
    for sheets in (read(books["nasty names"]), calculated["nasty names"]):
        assert {*printable} < {*sheets["Data"][5]}
        assert {*printable} < {line[-1] for line in sheets["Data"][6:]}


def test_too_much_data_is_refused_with_a_way_out():
    data = Dataset(np.arange(600_000).reshape(-1, 100), np.arange(6000) % 2)
    with pytest.raises(InputError, match=r"\.py or \.csv"):
        workbook(train(data, Settings(epochs=0)))
