"""The training settings. Each widget is made from the setting's own declaration."""

import base64
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import streamlit as st

from ..core.activations import ACTIVATIONS
from ..core.settings import DEFAULTS, SPECS, Settings
from ..library.examples import Example
from ..library.presets import PRESETS
from ..views import narration
from . import shell, state
from .widgets import bound, say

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

Apply = Callable[[Any], Any]


def panel() -> None:
    settings = state.current().settings

    def control(name: str, place: str = "settings", **options: Any) -> None:
        setting(name, settings, lambda value: state.change_settings(place, **{name: value}), **options)

    say("Activation", "heading")
    control("activation", label_visibility="collapsed")
    say("Bias", "heading")
    control("bias_mode", label_visibility="collapsed")
    if settings.bias_mode != "none":
        usual = "like the weights" if isinstance(settings.weights, str) else "0"
        control("bias", label_visibility="collapsed", placeholder=f"Starting bias: {usual}")
    say("Learning rate η", "heading")
    control("rate", label_visibility="collapsed")
    shell.problem("settings")
    say(f"{narration.activation_formula(settings)}\n{narration.update_formula(settings)}", "formula")

    changed = [narration.setting_text(*item) for item in settings.differences().items() if item[0] in FOLDED]
    more = st.expander("More settings", key="more", on_change="rerun")
    with more:
        if more.open:
            _presets(settings)
            for name in FOLDED:
                if _matters(name, settings):
                    control(name, place=name)
                    shell.problem(name)
    if changed and not more.open:
        say(" · ".join(changed)[:200])


def _matters(name: str, settings: Settings) -> bool:
    if name == "reduce":
        return settings.batch != 1
    return settings.allows(
        name, {"at_zero": "neither", "dead_band": 1, "batch": 2}.get(name, getattr(settings, name))
    )


def setting(name: str, settings: Settings, apply: Apply, prefix: str = "", **options: Any) -> None:
    """The widget for one setting. It offers only the values that make sense beside the others."""
    spec, key = SPECS[name], prefix + name
    value: Any = settings.tie if name == "at_zero" else getattr(settings, name)
    options.setdefault("help", None if "label_visibility" in options else spec.help)

    def explained(choice: str) -> str:
        return f"{choice}: {GLOSSES[name][choice]}" if choice in GLOSSES.get(name, ()) else choice

    if name in ("activation", "bias_mode"):
        shown = _with_picture if name == "activation" else str
        options |= {"options": spec.choices, "format_func": shown, "required": True, "width": "stretch"}
        bound(st.segmented_control, spec.title, key, value, apply, **options)
    elif name == "lift":
        bound(
            st.pills,
            spec.title,
            key,
            list(value),
            apply,
            options=spec.choices,
            selection_mode="multi",
            **options,
        )
    elif name == "weights":
        choices = [*spec.choices, *([] if isinstance(value, str) else [_typed(value)])]
        options |= {"options": choices, "accept_new_options": True, "placeholder": "Choose, or type 0.5, 0.6"}
        options["format_func"] = explained
        bound(st.selectbox, spec.title, key, _typed(value), lambda v: apply(v or DEFAULTS[name]), **options)
    elif spec.choices:
        choices = [choice for choice in spec.choices if choice == value or settings.allows(name, choice)]
        bound(st.selectbox, spec.title, key, value, apply, options=choices, format_func=explained, **options)
    else:
        with st.container(horizontal=True, vertical_alignment="bottom", gap="small", wrap=False):
            options |= {"width": 84} if name == "rate" else {}
            bound(
                st.text_input,
                spec.title,
                key,
                _typed(value),
                lambda v: apply(v.strip() or DEFAULTS[name]),
                **options,
            )
            if name == "rate":
                nearest = min(RATES, key=lambda rate: abs(np.log(rate) - np.log(value)))
                slider = {"options": RATES, "label_visibility": "collapsed", "format_func": "{:g}".format}
                bound(st.select_slider, "Smaller or larger steps", f"{key}-slider", nearest, apply, **slider)


def _typed(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_typed, value))
    return "" if value is None else str(value).removesuffix(".0")


@cache
def _with_picture(name: str) -> str:
    activation = ACTIVATIONS[name]
    nets = np.linspace(-1, 1, 61) * (5 if name == "sigmoid" else 3 if name == "tanh" else 1)
    outputs = activation.function()(nets)
    path = " ".join(f"{2 + i * 0.6:.1f},{11 - 9 * output:.1f}" for i, output in enumerate(outputs))
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 22" width="40" height="22" fill="none">'
        '<path d="M0 11h40M20 0v22" stroke="#8885"/>'
        f'<polyline points="{path}" stroke="#8572f0" stroke-width="2.4" stroke-linejoin="round"/></svg>'
    )
    return f"![](data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}) {name}"


def _presets(settings: Settings) -> None:
    matches = [name for name, each in PRESETS.items() if settings in (each.settings, each.example_settings)]
    remembered = state.page_value("preset", "")  # two books may share one convention
    name = remembered if remembered in matches else next(iter(matches), None)

    def choose(chosen: str | None) -> None:
        state.keep(preset=chosen)
        state.change(settings=PRESETS[chosen].settings if chosen in PRESETS else Settings())

    bound(
        st.selectbox,
        "Preset",
        "preset",
        name,
        choose,
        options=[*PRESETS, "defaults"],
        format_func=lambda key: PRESETS[key].title if key in PRESETS else "Back to the defaults",
        placeholder="A textbook's convention",
    )
    if name:
        preset = PRESETS[name]
        say(preset.summary)
        example = {
            "source": "Example",
            "example": Example(preset.example),
            "settings": preset.example_settings,
        }
        st.button("Open its example", on_click=state.change, kwargs=example, width="stretch")
