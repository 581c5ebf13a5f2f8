"""A network's diagram, and the sums of its updates."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from perceptron import Dataset, Settings
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment
from tests.browser.driver import PHONE
from tests.browser.screen import LAPTOP, bare_player, is_cut_off, load, run_of

XOR = Example("xor").dataset
PRINTED = {"scale": "none", "batch": 1, "optimizer": "sgd", "epochs": 1, "update": "gradient", "hidden": 2}
PRINTED |= {"hidden_activation": "sigmoid", "activation": "sigmoid"}
# Mazur, A Step by Step Backpropagation Example.
MAZUR = (
    Dataset([[0.05, 0.1]], [[0.01, 0.99]], task="regress", label=("a", "b")),
    Settings(
        **PRINTED,
        task="regress",
        rate=0.5,
        bias_mode="fixed",
        weights=[[[0.15, 0.2], [0.25, 0.3]], [[0.4, 0.45], [0.5, 0.55]]],
        bias=[[0.35, 0.35], [0.6, 0.6]],
    ),
)
# Han and Kamber, Data Mining.
HAN = (
    Dataset([[1, 0, 1]], [1], classes=(0, 1)),
    Settings(
        **PRINTED,
        rate=0.9,
        weights=[[[0.2, 0.4, -0.5], [-0.3, 0.1, 0.2]], [[-0.3, -0.2]]],
        bias=[[-0.4, 0.2], [0.1]],
    ),
)
# Lists what the diagram's latest frame has written.
READ_CANVAS = """() => {
  const context = document.querySelector(".pl-wiring canvas").getContext("2d");
  const { clearRect, fillText } = context;
  context.clearRect = (...box) => { window.written = []; clearRect.apply(context, box); };
  context.fillText = (...text) => { written.push(text[0]); fillText.apply(context, text); };
}"""


@pytest.fixture
def show(visit, tmp_path):
    def show(data, settings, screen=LAPTOP, **options):
        tab = bare_player(visit, tmp_path, screen, **options)
        load(tab, run=run_of(data, settings), canEdit=True)
        tab.page.evaluate(READ_CANVAS)
        return tab

    return show


def sums(tab):
    return tab.page.get_by_role("group", name="The sums")


def press(tab, *keys):
    for key in keys:
        tab.page.keyboard.press(key)


def sent(tab, name):
    return [value for each, value in tab.page.evaluate("sent") if each == name]


def cells(tab, column):
    return sums(tab).locator(f"td:nth-child({column})")


def diagram_says(tab, *texts):
    tab.page.wait_for_function("texts => texts.every((text) => window.written?.includes(text))", arg=texts)


def test_mazurs_example_comes_out_as_printed(show):
    tab = show(*MAZUR)
    tab.press("Next update")
    expect(cells(tab, 3)).to_have_text(["0.593269992", "0.596884378", "0.75136507", "0.772928465"])
    expect(sums(tab)).to_contain_text("0.298371109 before the update, 0.291027774 after")
    tab.press("Change")
    expect(sums(tab).locator("strong").first).to_have_text("≈ 0.35891648")
    tab.press("Neuron h₁")
    tab.page.get_by_label("Neuron or weight").select_option(index=1)
    expect(sums(tab).locator("strong").last).to_have_text("≈ 0.149780716")


def test_han_and_kambers_example_comes_out_as_printed(show):
    tab = show(*HAN)
    tab.press("Next update")
    diagram_says(tab, "0.332", "0.525", "0.474", "δ −0.0087", "δ −0.0065")
    # The book cuts this one to 0.1311, as it goes on from the rounded 0.474.
    expect(cells(tab, 5).last).to_have_text("0.131169078")
    tab.page.get_by_label("Decimals").select_option("3")
    expect(cells(tab, 3)).to_have_text(["0.332", "0.525", "0.474"])


def test_an_update_unfolds_in_step_with_the_diagram_and_the_code(show):
    tab = show(*HAN)
    tab.press("Next update", "Next stage")
    diagram_says(tab, "0.332", "−0.3")  # the weight as it was
    expect(tab["player"].get_by_role("status").last).to_contain_text("h₁: sigmoid(−0.7) ≈ 0.331812228")
    tab.press("See the code")
    marked = tab.page.locator(".pl-code [aria-current]")
    for code in ["net = x @", "delta = target", "delta = delta *", "blame = delta @ w", "step = rate * g"]:
        press(tab, "PageDown")
        expect(marked.first).to_contain_text(code)
        expect(marked.last).to_be_in_viewport()
    tab.press("See the code")
    diagram_says(tab, "−0.261")


def test_a_class_is_told_nothing_before_it_has_been_asked(show):
    tab = show(*HAN)
    tab.press("Present", "Predict, then reveal")
    answers = ["0.332", "0.474", "0.526", "0.131", "−0.0087", "−0.261"]
    tab.page.get_by_label("Decimals").evaluate(
        "list => list.dispatchEvent(new Event('change'), list.value = 3)"
    )
    for at, answer in enumerate(answers):
        press(tab, "PageDown")
        expect(sums(tab)).to_contain_text("= ?")
        tab.press("Neuron y, class 1")
        tab.page.wait_for_timeout(50)
        seen = tab["player"].text_content() + str(tab.page.evaluate("written"))
        assert [later for later in answers[at:] if later in seen] == []
        press(tab, "PageDown")
        expect(sums(tab)).to_contain_text(answer)


def test_quick_clicks_all_count(show):
    tab = show(XOR, Settings(hidden=2, epochs=1))
    more = "Add a neuron to hidden layer 1"
    tab.press(more, more)
    load(tab, run=run_of(XOR, Settings(hidden=3, epochs=1)), canEdit=True)
    tab.press(more, "Add a layer", "Remove a neuron from hidden layer 2")
    assert sent(tab, "hidden") == [[3], [4], [5], [5, 5], [5, 4]]
    expect(tab.button("Neuron h₂.₄")).to_be_visible()


def test_typing_goes_on_while_runs_arrive_and_counts_without_enter(show):
    by_hand = Settings(hidden=2, hidden_activation="step", activation="step", epochs=0, scale="none")
    tab = show(XOR, by_hand.changed(weights="zeros"))
    tab.page.get_by_role("textbox").first.focus()
    press(tab, "1", "Tab", "1", "/")
    typed = by_hand.changed(weights=[[[1, 0], [0, 0]], [[0, 0]]], bias=[[0, 0], [0]])
    load(tab, run=run_of(XOR, typed), canEdit=True)
    press(tab, "2", "Tab", *"-0,5", "Enter", "Tab", "7", "Escape")
    wanted = [(0, "1"), (1, "1/2"), (None, "-0,5")]
    assert sent(tab, "weight") == [
        {"layer": 0, "neuron": 0, "input": input, "text": text} for input, text in wanted
    ]


def test_the_keyboard_reaches_any_weight_of_a_wide_layer(show):
    tab = show(XOR, Settings(hidden=(40, 40), epochs=1))
    tab.press("Next update")
    tab.button("Neuron h₁.₁").focus()
    press(tab, "ArrowRight", *["ArrowDown"] * 45, "Enter")
    expect(tab.button("Neuron h₂.₄₀")).to_be_focused()
    tab.is_at(1)
    expect(sums(tab)).to_contain_text("32 more")
    tab.press("Show every term")
    assert sums(tab).locator(".pl-sum").first.text_content().count("×") >= 40
    tab.page.get_by_label("Neuron or weight").select_option(index=30)
    expect(tab.button("Neuron h₁.₃₀")).to_be_visible()


@pytest.mark.parametrize(("screen", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def test_every_stage_fits_and_is_accessible_and_names_stay_text(show, screen, scheme):
    spirals, markup = Example("spirals", 60).dataset, "<img src=x onerror=alert(1)>"
    data = Dataset(
        spirals.inputs, [markup if code else "b" for code in spirals.codes], features=(markup, "z")
    )
    tab = show(
        data, Settings(hidden=(8, 8), epochs=2, optimizer="adam", batch=4), screen, color_scheme=scheme
    )
    tab.press("Next update")
    for _ in range(8):
        tab.press("Next stage")
        assert not is_cut_off(sums(tab))
    tab.press("Neuron h₂.₁")
    assert not is_cut_off(sums(tab))
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(tab.page.locator("img")).to_have_count(0)
    found = Axe().run(tab.page, context=".pl-side").response["violations"]
    assert [fault["nodes"] for fault in found if fault["impact"] in ("serious", "critical")] == []


def test_xor_is_built_by_hand_in_the_app(visit):
    tab = visit(Experiment(Example("xor")), LAPTOP).ready()
    tab.press("Add a hidden layer", *["Remove a neuron from hidden layer 1"] * 2)
    tab.settle().choose("step")
    tab["player"].get_by_role("textbox").first.click()
    for weight in ["1", "1", "-0.5", "1", "1", "-1.5", "1", "-1", "-0.5"]:
        press(tab, *weight, "Tab")
    expect(tab["result"]).to_contain_text("100%")
    tab.settle().press(*["Next row"] * 4)
    expect(cells(tab, 2)).to_have_text(["1.5", "0.5", "−0.5"])
    expect(cells(tab, 3)).to_have_text(["1", "1", "0"])


def test_a_whole_update_lists_the_hidden_neurons_that_fit(show):
    tab = show(XOR, Settings(hidden=(5,), epochs=2, batch=1))
    tab.press("Next update")
    expect(cells(tab, 1)).to_have_text(["h₁", "h₂", "h₃", "h₄", "h₅", "y"])
    assert not is_cut_off(sums(tab))
    load(tab, run=run_of(XOR, Settings(hidden=(30,), epochs=2, batch=1)))
    tab.press("Next update")
    expect(sums(tab)).to_contain_text(f"…and {31 - cells(tab, 1).count()} more")
    assert not is_cut_off(sums(tab))


def test_short_names_are_written_by_the_inputs(show):
    tab = show(Dataset(XOR.inputs, XOR.codes, features=("area", "age")), Settings(hidden=(3,), epochs=2))
    tab.press("Next update")
    diagram_says(tab, "area", "age")


def test_one_rows_plot_holds_its_prediction_and_keeps_its_error_from_a_class(show):
    tab = show(*MAZUR)
    expect(tab["equation"]).to_contain_text("RMSE of a: 0.7414")
    low, high = tab.page.evaluate("player.viewer.picture.axes.at(-1).range")
    assert low < 0.01 < 0.7514 < high
    tab.page.evaluate("player.units.dispatchEvent(new Event('change'), player.units.value = 1)")
    expect(tab["equation"]).to_contain_text("RMSE of b: 0.2171")
    tab.press("Present", "Predict, then reveal")
    press(tab, "PageDown")
    expect(tab["equation"]).to_contain_text("RMSE of b: ?")


def test_adams_sums_and_the_help_for_drawing_fit_a_laptop(visit):
    tab = visit(Experiment(XOR, Settings(hidden=(5,), epochs=3, batch=1, optimizer="adam")), LAPTOP).ready()
    tab.press("Next update", "Change")
    expect(sums(tab).locator("b")).to_have_text(["pull", "m", "v", "m̂", "v̂", "change", "new"])
    assert not is_cut_off(sums(tab))
    tab.choose("Draw")
    tab.press("Clear")
    expect(sums(tab)).to_contain_text("The boundary appears")
    assert not is_cut_off(sums(tab))
