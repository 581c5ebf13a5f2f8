"""The training settings. Each control is made from the setting's own declaration."""

import base64
from functools import cache
from typing import Any

import numpy as np

from ..core.activations import ACTIVATIONS
from ..core.settings import SPECS, Settings
from ..library.presets import PRESETS
from ..views import narration
from ..work.action import call
from ..work.actions.settings import change_setting, choose_preset, open_preset_example
from ..work.state import Work
from . import inputs
from .markup import Child, Node, say, tag

RATES = [float(f"{digit}e{power}") for power in range(-4, 1) for digit in (1, 2, 5)] + [10.0]
FOLDED = ["weights", "epochs", "lift", "update", "batch", "reduce", "order", "at_zero", "dead_band"]
FOLDED += ["scale", "keep", "holdout", "seed"]

GLOSSES = {
    "weights": {"symmetric": "random, −1 to 1", "uniform": "random, 0 to 1", "normal": "random, bell curve"},
    "update": {"error": "η(t − y)x", "target": "±ηx on a mistake", "gradient": "η(t − y)f′(net)x"},
    "order": {"file": "top to bottom", "shuffle": "anew each epoch"},
    "at_zero": {"positive": "the upper class", "negative": "the lower class", "neither": "always wrong"},
    "scale": {"auto": "where it is needed", "standard": "mean 0, spread 1", "minmax": "a range of 1"},
    "keep": {"best": "the fewest wrong", "last": "where it stopped", "averaged": "over the run"},
}


def panel(work: Work) -> list[Child]:
    settings = work.bench.settings

    def control(name: str, **looks: Any) -> Node:
        return setting(name, settings, call(change_setting, name), **looks)

    usual_bias = "like the weights" if isinstance(settings.weights, str) else "0"
    bias = control("bias", named=False, placeholder=f"Starting bias: {usual_bias}")
    changed = [narration.setting_text(*item) for item in settings.differences().items() if item[0] in FOLDED]
    return [
        say("Activation", "heading"),
        control("activation"),
        say("Bias", "heading"),
        control("bias_mode"),
        None if settings.bias_mode == "none" else bias,
        say("Learning rate η", "heading"),
        control("rate", named=False),
        say(f"{narration.activation_formula(settings)}\n{narration.update_formula(settings)}", "formula"),
        inputs.fold(
            "More settings", *_presets(work), *(control(name) for name in FOLDED if _matters(name, settings))
        ),
        say(" · ".join(changed)[:200], "note.changed") if changed else None,
    ]


def _matters(name: str, settings: Settings) -> bool:
    if name == "reduce":
        return settings.batch != 1
    return settings.allows(
        name, {"at_zero": "neither", "dead_band": 1, "batch": 2}.get(name, getattr(settings, name))
    )


def setting(name: str, settings: Settings, action: str, **looks: Any) -> Node:
    """The control for one setting. It offers only the values that make sense beside the others."""
    spec = SPECS[name]
    value: Any = settings.tie if name == "at_zero" else getattr(settings, name)
    if name == "activation":
        return inputs.radios(
            spec.title, {each: _pictured(each) for each in ACTIVATIONS}, value, action, "tiles"
        )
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
    offered = [each for each in spec.choices if each == value or settings.allows(name, each)]
    titles = {each: f"{each}: {glosses[each]}" if each in glosses else each for each in offered}
    choice = inputs.select(spec.title, titles, value, action, help=spec.help, placeholder="as typed")
    if name != "weights":
        return choice
    typed = "" if isinstance(value, str) else _typed(value)
    return tag(
        "div.stack", choice, inputs.box(typed, action, "Typed weights", placeholder="Or type them: 0.5, 0.6")
    )


def _typed(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_typed, value))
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
