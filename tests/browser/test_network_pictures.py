"""A network in the player, against Python's own numbers."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron import Dataset, Settings, train
from perceptron.export.html import page
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment, Moment
from perceptron.views.network import detail
from perceptron.views.payload import payload
from tests.browser.screen import LAPTOP, bare_player, load, run_of

SPIRALS = Example("spirals", 200).dataset
LONG = Settings(hidden=(8, 8), epochs=300)
IMPORT_LENS = "const { chooseLens } = await import('lab/network/pictures/lens.js');"


@pytest.fixture
def tab(visit, tmp_path):
    return bare_player(visit, tmp_path)


def cloud(columns, classes):
    inputs = np.random.RandomState(0).normal(size=(60, columns)) * 40 + 100
    return Dataset(inputs, np.arange(60) % classes)


def open_at_end(tab, trace):
    load(tab, run=json.dumps(payload(trace)))
    tab.page.evaluate("player.transport.jump(Infinity)")


def test_the_grid_and_the_rings_are_pythons_for_every_activation(tab):
    cases = [{"hidden_activation": name} for name in ("tanh", "relu", "sigmoid", "bipolar-sigmoid", "linear")]
    cases += [{"hidden_activation": name, "epochs": 0} for name in ("step", "sign")]
    cases += [{"lift": ("squares", "products", "sines", "radius")}, {"activation": "softmax"}]
    for classes, case in [(2, case) for case in cases] + [(4, {})]:
        trace = train(cloud(2, classes), Settings(**{"hidden": (5, 3), "epochs": 3, **case}))
        open_at_end(tab, trace)
        found = tab.page.evaluate("""() => {
          const { run } = player, weights = run.weightsAt(run.count);
          const { width, outputs } = run.responses(weights);
          const { ranges } = run.payload.network.plane;
          const columns = outputs.at(-1).map((column) => [...column]);
          return { width, ranges, outputs: columns, wrong: run.wrong(weights) };
        }""")
        xs, ys = np.meshgrid(*(np.linspace(*span, found["width"]) for span in found["ranges"]))
        wanted = trace.model.outputs(np.column_stack([xs.ravel(), ys.ravel()]))
        assert np.transpose(found["outputs"]) == pytest.approx(wanted, abs=1e-9), case
        assert found["wrong"] == np.flatnonzero(trace.predicted != trace.dataset.codes).tolist(), case


def test_in_hidden_space_every_point_lies_in_the_region_of_its_predicted_class(tab):
    shapes = [
        (2, 1, 2),
        (2, 2, 2),
        (2, 6, 2),
        (2, 6, 3),
        (3, 6, 2),
        (3, 6, 3),
        (4, 3, 3),
        (7, 2, 2),
        (7, 6, 2),
    ]
    for classes, width, axes in shapes:
        trace = train(cloud(5, classes), Settings(hidden=(4, width), epochs=20))
        open_at_end(tab, trace)
        regions, across = tab.page.evaluate(
            f"""async (axes) => {{
              {IMPORT_LENS}
              const {{ run }} = player, weights = run.weightsAt(run.count), lens = chooseLens(run, axes);
              const columns = lens.place(run.points.under(weights), weights);
              const scores = run.plotted.map((row) =>
                lens.scores(weights).map((score) => score(columns.map((column) => column[row]))));
              return [scores.map((each) => each.indexOf(Math.max(...each))), [...columns[0]]];
            }}""",
            axes,
        )
        assert regions == trace.predicted.tolist(), (classes, width, axes)
        if classes == 2 and width > axes:
            (first, second, (w, b)), hidden = trace.model.layers, trace.dataset.inputs
            for layer in (first, second):
                hidden = np.tanh(hidden @ layer.weights.T + layer.bias)
            assert across == pytest.approx((hidden @ w[0] + b[0]) / np.linalg.norm(w), abs=1e-9)


def test_every_picture_is_drawn_and_saved(tab):
    regress = {"task": "regress", "hidden": (4,)}
    runs = [(cloud(1, 3), {"hidden": (2,)}), (SPIRALS, {"hidden": (4, 4)}), (cloud(3, 3), {"hidden": (3,)})]
    runs += [(Example("wave").dataset, regress), (Example("hills").dataset, regress)]
    inked = """() => { const { canvas } = player.viewer.plot;
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, i) => i % 4 === 3 && value).length > 2000; }"""
    for data, settings in runs:
        trace = train(data, Settings(epochs=5, holdout=0.2, **settings))
        open_at_end(tab, trace)
        for picture in payload(trace)["pictures"]:
            tab.press(picture["title"])
            tab.page.wait_for_function("player.viewer.plot.graph.layout")
            tab.page.wait_for_function(inked)
    with tab.page.expect_download() as download:
        tab.press("Save this picture as a PNG")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_step_waits_for_the_exact_update_and_shows_pythons_numbers(tab):
    trace = train(SPIRALS, LONG)
    options = {"run": json.dumps(payload(trace)), "canDetail": True}
    load(tab, **options)
    wanted = tab.page.evaluate("""() => { const { run } = player;
      for (let frame = run.count - 5; ; frame--)
        if (run.updateAt(frame) - run.updateAt(frame - 1) > 2) return run.updateAt(frame) - 1; }""")
    tab.page.get_by_label("Update", exact=True).fill(str(wanted))
    tab.page.wait_for_function("sent.length")
    assert tab.page.evaluate("sent") == [["detail", wanted]]
    load(tab, **options, detail=json.dumps(detail(trace, wanted)))
    expect(tab["player"]).to_have_attribute("data-step", str(wanted))

    found = tab.page.evaluate("""() => { const { run, timeline } = player;
      const { exact, rows, values, after } = run.moment(timeline.frame, 0);
      return { exact, row: run.rows.numbers[rows[0]], bias: after.at(-1),
        nets: values[0].layers.flatMap(({ net }) => [...net]),
        deltas: values[0].layers.flatMap(({ delta }) => [...delta]) }; }""")
    update = trace.unit.update(wanted)
    assert found["exact"]
    assert found["row"] == trace.unit.learner.row_numbers[update.rows[0]]
    assert found["bias"] == update.layers[-1].after.bias[0]
    assert found["deltas"] == [delta for layer in update.layers for delta in layer.deltas[0]]
    assert found["nets"] == pytest.approx(
        [net for layer in update.layers for net in layer.nets[0]], abs=1e-12
    )

    end = (wanted // 7 - 20) * 7  # seven batches make an epoch
    for _ in range(21 - (wanted % 7 == 0)):
        tab.page.evaluate("player.transport.step('epoch', -1)")
    tab.page.wait_for_function(f"sent.at(-1)[1] === {end}")
    load(tab, **options, detail=json.dumps(detail(trace, end)))
    expect(tab["player"]).to_have_attribute("data-step", str(end))


def test_the_offline_page_opens_at_its_exact_moment_with_the_plot_largest(visit, tmp_path):
    trace, file = train(SPIRALS, LONG), tmp_path / "run.html"
    file.write_text(page(Experiment(SPIRALS, LONG, Moment(step=1999, picture="hidden")), trace), "utf-8")
    tab = visit(file.as_uri(), LAPTOP)
    expect(tab["player"]).to_have_attribute("data-step", "1999")
    expect(tab["player"]).to_have_attribute("data-picture", "hidden")
    areas = tab.page.locator(".pl-card").evaluate_all("all => all.map(e => e.clientWidth * e.clientHeight)")
    assert areas[0] == max(areas)
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_fitted_line_is_written_in_the_users_units(tab):
    data = Dataset([[100], [200], [300], [400]], [1250, 1500, 1750, 2000], task="regress", label="rent")
    open_at_end(tab, train(data, Settings(task="regress", rate=0.1, epochs=300)))
    expect(tab["equation"]).to_contain_text("rent = 2.5·x1 + 1000")


def test_a_network_is_compared_with_a_perceptron(tab):
    data = Example("xor").dataset
    settings = [Settings(epochs=5), Settings(hidden=(4,))]
    runs = [{"run": run_of(data, each), "name": "", "pinned": True, "id": ""} for each in settings]
    tab.page.evaluate(
        """async (runs) => { const { Comparison } = await import("lab/compare/comparison.js");
          player.close();
          new Comparison(document.querySelector("main"), () => 0).load({ runs, unit: 0 }); }""",
        runs,
    )
    tab.press("Last")
    updates = train(data, settings[1]).updates
    expect(tab.page.locator(".pl-caption").last).to_have_text(f"Update {updates:,} of {updates:,} · 0 wrong")


def test_step_units_have_straight_boundaries(tab):
    by_hand = {"weights": [[[1, 1], [1, 1]], [[1, -1]]], "bias": [[-0.5, -1.5], [-0.5]], "scale": "none"}
    settings = Settings(hidden=2, hidden_activation="step", epochs=0, **by_hand)
    open_at_end(tab, train(Example("xor").dataset, settings))
    lines = tab.page.evaluate("""async () => {
      const { boundaryLines, inRanges } = await import('lab/network/pictures/marks.js');
      const { run } = player, ranges = [[-1, 2], [-0.9, 2.3]];
      const lines = boundaryLines(run, run.lattice(ranges, 31).under(run.start), 31);
      return lines.map((line) => line.map(inRanges(ranges, 31)));
    }""")
    lower, upper = sorted((np.sum(line, axis=1) for line in lines), key=np.mean)
    assert lower == pytest.approx(0.5, abs=0.002)
    assert upper == pytest.approx(1.5, abs=0.002)


def test_compared_regressions_have_a_logarithmic_loss(tab):
    data = Dataset([[0], [1], [2]], [1, 3, 5], task="regress")
    settings = [Settings(task="regress", rate=rate, epochs=30) for rate in (0.05, 0.1)]
    runs = [{"run": run_of(data, each), "name": "", "pinned": True, "id": ""} for each in settings]
    tab.page.evaluate(
        """async (runs) => { const { Comparison } = await import("lab/compare/comparison.js");
          player.close();
          const comparison = new Comparison(document.querySelector("main"), () => 0);
          window.written = [];
          comparison.chart.canvas.getContext("2d").fillText = (text) => written.push(text);
          comparison.load({ runs, unit: 0 }); }""",
        runs,
    )
    tab.page.wait_for_function("written.includes('log')", timeout=10_000)
