"""Which settings have a meaning together. Each function takes all the settings' values, by name."""

from collections.abc import Mapping
from typing import Any

from .typed import depth

Values = Mapping[str, Any]
THRESHOLDS = ("step", "sign")


def is_network(values: Values) -> bool:
    return bool(values["hidden"]) or values["activation"] == "softmax" or values["task"] == "regress"


def needs_tuning(values: Values) -> bool:
    """Whether a change is anything but η × δ × input, with one η throughout."""
    extras = values["momentum"] or values["l1"] or values["l2"] or values["optimizer"] == "adam"
    return bool(extras) or values["final_rate"] is not None


def threshold_of(values: Values) -> str | None:
    """Step or sign, if the output uses it, or else the hidden layers."""
    used = (values["activation"], values["hidden"] and values["hidden_activation"])
    return next((name for name in used if name in THRESHOLDS), None)


def conflicts(values: Values) -> dict[str, str]:
    """The settings that have no meaning beside the others, each with the reason."""
    checks = (*(_of_a_network if is_network(values) else _of_a_unit)(values), *_of_any_model(values))
    return {setting: reason for setting, clashes, reason in checks if clashes}


def _of_any_model(values: Values) -> list[tuple[str, object, str]]:
    name, smooth = values["activation"], not threshold_of(values)
    only_jumps = f"is for step and sign, but {name or 'this model'} is smooth."
    return [
        ("at_zero", smooth and values["at_zero"], f"The rule at zero {only_jumps}"),
        ("dead_band", smooth and values["dead_band"], f"A dead band {only_jumps}"),
        ("update", smooth and values["update"] == "target", f"The target update {only_jumps}"),
        ("order", smooth and values["order"] == "random-mistake", f"The random-mistake order {only_jumps}"),
        (
            "update",
            name in THRESHOLDS and values["update"] == "gradient",
            f"The gradient update needs a smooth activation: the slope of {name} is 0, so nothing moves.",
        ),
        (
            "bias",
            values["bias_mode"] == "none" and _any(values["bias"]),
            "A starting bias has no meaning when the bias mode is none.",
        ),
        (
            "hidden_activation",
            not values["hidden"] and values["hidden_activation"] != "tanh",
            "A hidden activation needs a hidden layer.",
        ),
        (
            "momentum",
            values["momentum"] and values["optimizer"] == "adam",
            "Momentum is for sgd: adam has its own.",
        ),
    ]


def _of_a_unit(values: Values) -> list[tuple[str, object, str]]:
    jumps = values["activation"] in THRESHOLDS
    only_smooth = (
        f"needs a smooth activation, such as sigmoid: {values['activation']} moves only on a mistake."
    )
    only_networks = "are for a network. One unit takes"
    return [
        (
            "batch",
            jumps and values["order"] == "random-mistake" and values["batch"] != 1,
            "The random-mistake order picks one row at a time, so it can't be used with a batch.",
        ),
        ("optimizer", jumps and values["optimizer"] == "adam", f"Adam {only_smooth}"),
        ("momentum", jumps and values["momentum"], f"Momentum {only_smooth}"),
        ("l1", jumps and values["l1"], f"An L1 penalty {only_smooth}"),
        ("l2", jumps and values["l2"], f"An L2 penalty {only_smooth}"),
        (
            "goal_loss",
            jumps and values["goal_loss"] is not None,
            f"A goal loss needs a smooth activation, such as sigmoid: the loss of {values['activation']} "
            "can be near 0 while every row is wrong.",
        ),
        (
            "weights",
            depth(values["weights"]) > 1,
            f"Lists of weights {only_networks} one number per feature.",
        ),
        ("bias", depth(values["bias"]), f"Lists of biases {only_networks} one number."),
    ]


def _of_a_network(values: Values) -> list[tuple[str, object, str]]:
    name, hidden, trains = values["activation"], values["hidden_activation"], values["epochs"] != 0
    no_slope = "can't learn in a network: its slope is 0. Choose a smooth one, or 0 epochs to set it by hand."
    return [
        ("hidden_activation", trains and hidden in THRESHOLDS, f"A hidden {hidden} {no_slope}"),
        ("activation", trains and name in THRESHOLDS, f"The {name} activation {no_slope}"),
        (
            "activation",
            values["task"] == "regress" and name in (*THRESHOLDS, "softmax"),
            f"The {name} activation tells classes apart, so it can't predict a number. Choose linear.",
        ),
        (
            "update",
            name == "softmax" and values["update"] == "gradient",
            "Softmax learns by the error update: each output depends on every net, so it has no one slope.",
        ),
        ("update", values["update"] == "target", "The target update is for a single step or sign unit."),
        (
            "order",
            values["order"] == "random-mistake",
            "The random-mistake order is for a single step or sign unit.",
        ),
    ]


def _any(numbers: object) -> bool:
    return any(map(_any, numbers)) if isinstance(numbers, tuple) else bool(numbers)
