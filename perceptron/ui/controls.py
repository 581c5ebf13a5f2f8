"""The training settings. Each control is made from the setting's own declaration."""

import base64
import json
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from ..core.activations import ACTIVATIONS
from ..core.defaults import resolve
from ..core.settings import SPECS, Settings
from ..library.examples import Example
from ..library.presets import PRESETS
from ..views import narration
from ..work.action import call
from ..work.actions.network import shape_network
from ..work.actions.settings import change_setting, choose_preset, open_preset_example
from ..work.state import Work
from . import inputs
from .markup import Child, Node, say, tag

RATES = [float(f"{digit}e{power}") for power in range(-4, 1) for digit in (1, 2, 5)] + [10.0]
FOLDED = [
    "activation",
    "hidden",
    "weights",
    "epochs",
    "lift",
    "update",
    "batch",
    "reduce",
    "order",
    "at_zero",
]
FOLDED += [
    "dead_band",
    "optimizer",
    "momentum",
    "l1",
    "l2",
    "final_rate",
    "updates",
    "goal_loss",
    "scale",
    "keep",
]
FOLDED += ["holdout", "seed"]
TILES = ("step", "sign", "sigmoid", "tanh", "linear", "relu")
FIRST_LAYER = [4]
UNUSUAL = {
    "at_zero": "neither",
    "dead_band": 1,
    "batch": 2,
    "optimizer": "adam",
    "momentum": 0.5,
    "l1": 1,
    "l2": 1,
    "goal_loss": 1,
}

GLOSSES = {
    "weights": {"symmetric": "random, −1 to 1", "uniform": "random, 0 to 1", "normal": "random, bell curve"},
    "update": {"error": "η(t − y)x", "target": "±ηx on a mistake", "gradient": "η(t − y)f′(net)x"},
    "order": {"file": "top to bottom", "shuffle": "anew each epoch"},
    "at_zero": {"positive": "the upper class", "negative": "the lower class", "neither": "always wrong"},
    "scale": {"auto": "where it is needed", "standard": "mean 0, spread 1", "minmax": "a range of 1"},
    "optimizer": {"sgd": "plain gradient descent", "adam": "a step size for each weight"},
    "keep": {"best": "the fewest wrong", "last": "where it stopped", "averaged": "over the run"},
}


def panel(work: Work) -> list[Child]:
    """It shows the values in force, also those that a network chose for itself."""
    chosen, dataset = work.bench.settings, work.bench.dataset or Example().dataset
    settings = resolve(dataset, chosen)

    def control(name: str, **looks: Any) -> Node:
        return setting(name, settings, call(change_setting, name), **looks)

    in_sight = "hidden_activation" if settings.hidden else "activation"
    usual_bias = "like the weights" if isinstance(settings.weights, str) else "0"
    bias = control("bias", named=False, placeholder=f"Starting bias: {usual_bias}")
    folded = [name for name in FOLDED if _matters(name, settings)]
    shown = {"hidden", "activation"} if settings.hidden or settings.activation in TILES else {"hidden"}
    changed = [
        narration.setting_text(*item) for item in chosen.differences().items() if item[0] in {*folded} - shown
    ]
    layers = ("Back to one neuron", []) if settings.hidden else ("Add a hidden layer", FIRST_LAYER)
    return [
        say(SPECS[in_sight].title, "heading"),
        tiles(in_sight, settings, call(change_setting, in_sight)),
        say("Bias", "heading"),
        control("bias_mode"),
        None if settings.bias_mode == "none" else bias,
        say("Learning rate η", "heading"),
        control("rate", named=False),
        say(_formula(settings), "formula"),
        inputs.button(layers[0], call(shape_network, layers[1])),
        inputs.fold("More settings", *_presets(work), *map(control, folded)),
        say(" · ".join(changed)[:200], "note.changed") if changed else None,
    ]


def _formula(settings: Settings) -> str:
    layers = f"{settings.hidden_activation} inside, {settings.activation} at the output"
    output = layers if settings.hidden else narration.activation_formula(settings)
    return f"{output}\n{narration.update_formula(settings)}"


def _matters(name: str, settings: Settings) -> bool:
    if name in ("reduce", "hidden"):
        return bool(settings.hidden) if name == "hidden" else settings.batch != 1
    return settings.allows(name, UNUSUAL.get(name, getattr(settings, name)))


def _offered(name: str, settings: Settings, choices: Iterable[str]) -> list[str]:
    by_hand = settings.changed(epochs=0) if name.endswith("activation") else settings
    return [each for each in choices if each == getattr(settings, name) or by_hand.allows(name, each)]


def tiles(name: str, settings: Settings, action: str) -> Node:
    """The usual activations, each with its picture."""
    pictured = {each: _pictured(each) for each in _offered(name, settings, TILES)}
    return inputs.radios(SPECS[name].title, pictured, getattr(settings, name), action, "tiles")


def setting(name: str, settings: Settings, action: str, **looks: Any) -> Node:
    """The control for one setting. It offers only the values that make sense beside the others."""
    spec = SPECS[name]
    value: Any = settings.tie if name == "at_zero" else getattr(settings, name)
    if name == "bias_mode":
        return inputs.radios(spec.title, spec.choices, value, action)
    if name == "lift":
        return inputs.ticks(spec.title, spec.choices, value, action, spec.help)
    if name == "rate":
        nearest = int(np.abs(np.log(RATES) - np.log(value)).argmin())
        slider = inputs.notches("Smaller or larger steps", RATES, nearest, action)
        return tag("div.rate", inputs.text_box(spec.title, _typed(value), action, **looks), slider)
    if not spec.choices:
        return inputs.text_box(spec.title, _typed(value), action, help=spec.help, **looks)
    glosses = GLOSSES.get(name, {})
    titles = {
        each: f"{each}: {glosses[each]}" if each in glosses else each
        for each in _offered(name, settings, spec.choices)
    }
    title = "Output activation" if name == "activation" else spec.title
    choice = inputs.select(title, titles, value, action, help=spec.help, placeholder="as typed")
    if name != "weights":
        return choice
    typed = "" if isinstance(value, str) else _typed(value)
    return tag(
        "div.stack", choice, inputs.box(typed, action, "Typed weights", placeholder="Or type them: 0.5, 0.6")
    )


def _typed(value: object) -> str:
    if isinstance(value, tuple):
        return json.dumps(value) if value and isinstance(value[0], tuple) else ", ".join(map(_typed, value))
    return "" if value is None else str(value).removesuffix(".0")


@cache
def _pictured(name: str) -> Node:
    activation = ACTIVATIONS[name]
    nets = np.linspace(-1, 1, 61) * (5 if name == "sigmoid" else 3 if name == "tanh" else 1)
    outputs = activation.function()(nets)
    path = " ".join(f"{2 + i * 0.6:.1f},{11 - 9 * output:.1f}" for i, output in enumerate(outputs))
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 22" width="40" height="22" fill="none">'
        '<path d="M0 11h40M20 0v22" stroke="#8885"/>'
        f'<polyline points="{path}" stroke="#8572f0" stroke-width="2.4" stroke-linejoin="round"/></svg>'
    )
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"
    return tag("span", tag("img", src=source, alt=""), name)


def _presets(work: Work) -> list[Child]:
    settings = work.bench.settings
    matches = [name for name, each in PRESETS.items() if settings in (each.settings, each.example_settings)]
    name = work.preset if work.preset in matches else next(iter(matches), None)
    titles = {key: each.title for key, each in PRESETS.items()} | {"defaults": "Back to the defaults"}
    choice = inputs.select("Preset", titles, name, call(choose_preset), placeholder="A textbook's convention")
    if name is None:
        return [choice]
    return [
        choice,
        say(PRESETS[name].summary),
        inputs.button("Open its example", call(open_preset_example, name)),
    ]
