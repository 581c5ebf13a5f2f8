"""A network's trace as the browser replays it. Softmax and regression count, even with no hidden layer."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from ..core.arrays import Ints, spread
from ..core.network import Network
from ..core.network_run import NetworkRun
from ..core.trace import Trace
from . import narration
from .common import data_notes, heading, run_id, sample
from .network_frames import Block, around, blocks, flat
from .network_pictures import own_axes, pictures, plane, stages
from .packing import Json, pack
from .pictures import Layout
from .sums import sums

MOST_CELLS = 120_000  # of the plotted rows
MOST_WORK = 15_000_000  # plotted rows × weights: the player evaluates them all on every frame
MOST_EPOCHS = 1001


def network_payload(trace: Trace, ranges: Sequence[Sequence[float]] = ()) -> Json:
    dataset, run = trace.dataset, cast(NetworkRun, trace.unit)
    layout, network, held = Layout(trace, trace.features(dataset.inputs), ranges), run.learner, blocks(run)
    shown = sample(dataset, max(50, min(MOST_CELLS // network.sizes[0], MOST_WORK // len(run.last))))
    rows, place = _rows(trace, held, shown)
    features = trace.features
    return heading(trace) | {
        "rule": _rule(network),
        "rows": rows | {"total": len(dataset), "shown": len(shown), "training": len(network.x)},
        "terms": layout.terms(),
        "pictures": pictures(layout, run),
        "network": {
            "layers": _layers(network),
            "regresses": not dataset.classes,
            "outputNames": network.output_names,
            "targets": [
                {"centre": float(centre), "scale": float(scale)}
                for centre, scale in zip(*network.target_scale, strict=True)
            ],
            "features": {
                "extras": features.extras,
                "centre": pack(features.centre),
                "scale": pack(features.scale),
                "ignored": pack(features.ignored, "u1"),
            },
            "own": own_axes(layout),
            "plane": plane(layout),
            "stages": stages(layout, run),
        },
        "units": [
            {
                "start": pack(flat(network.layers(network.start))),
                "kept": pack(flat(network.layers(run.kept))) if (run.kept != run.last).any() else None,
                "updates": run.updates,
                "epochs": run.epochs,
                "stopped": run.stopped,
                "result": narration.result(trace),
                "notes": [*narration.network_notes(trace), *data_notes(layout, len(shown))],
                "frames": {
                    "looksPerEpoch": network.looks_per_epoch,
                    "blocks": [block.payload(place) for block in held],
                },
                "table": _epoch_table(run),
            }
        ],
    }


def detail(trace: Trace, update: int) -> Json:
    """The exact updates around one that the payload may not hold."""
    block = around(cast(NetworkRun, trace.unit), update)
    rows, place = _rows(trace, [block], np.arange(0))
    return {"id": run_id(trace.dataset, trace.settings), "rows": rows, "block": block.payload(place)}


def _rows(trace: Trace, held: list[Block], shown: Ints) -> tuple[Json, Ints]:
    """The plotted rows, then the others that these updates list; and each training row's place among them."""
    dataset, network = trace.dataset, cast(Network, trace.unit.learner)
    training = np.flatnonzero(~trace.held_out)
    listed = np.concatenate([block.rows.ravel() for block in held])
    sent = np.concatenate([shown, np.setdiff1d(training[listed[listed >= 0]], shown)])
    place, targets = np.full(len(dataset), -1), np.empty((len(dataset), network.sizes[-1]))
    place[sent], targets[training] = np.arange(len(sent)), network.targets
    if network.held_out:
        targets[trace.held_out] = network.held_out.targets
    columns = {
        "inputs": pack(trace.features(dataset.inputs[sent])),
        "targets": pack(targets[sent], "f4" if dataset.classes else "f8"),
        "codes": pack(dataset.codes[sent], "u1"),
        "numbers": pack(dataset.row_numbers[sent]),
        "heldOut": pack(trace.held_out[sent], "u1"),
    }
    return columns, place[training]


def _layers(network: Network) -> list[Json]:
    layers, start, first, settings = [], 0, 0, network.settings
    for depth, (name, activation) in enumerate(
        zip(network.activation_names, network.activations, strict=True)
    ):
        inputs, size = network.sizes[depth : depth + 2]
        low, high = {"linear": (None, None), "relu": (0.0, None)}.get(name, (activation.low, 1.0))
        layers.append(
            {"size": size, "inputs": inputs, "activation": name, "low": low, "high": high}
            | {"tie": activation.at_tie(settings.tie), "start": start, "first": first}
            | {"deadBand": 0.0 if activation.smooth else settings.dead_band}
        )
        start, first = start + size * (inputs + 1), first + size
    return layers


def _rule(network: Network) -> Json:
    settings = network.settings
    return {
        "activation": settings.activation,
        "hiddenActivation": settings.hidden_activation,
        "low": network.activation.low,
        "cut": network.activation.cut,
        "tie": settings.tie,
        "update": settings.update,
        "optimizer": settings.optimizer,
        "momentum": settings.momentum,
        "l1": settings.l1,
        "l2": settings.l2,
        "rate": settings.rate,
        "batch": network.batch_size,
        "combine": settings.reduce if network.batch_size > 1 else None,
        "biasMode": settings.bias_mode,
        "keep": settings.keep,
        "lossName": network.loss_name,
        "formula": narration.update_formula(settings),
        "sums": sums(network),
    }


def _epoch_table(run: NetworkRun) -> Json:
    """The start and each epoch's end, or an even sample of them."""
    epochs = spread(run.epochs + 1, MOST_EPOCHS)
    scores = {"values": run.losses, "heldOutValues": run.held_out_losses}
    scores |= {"accuracy": run.accuracies, "heldOutAccuracy": run.held_out_accuracies}
    return {
        "numbers": pack(epochs, "i4"),
        "ends": pack(run.epoch_ends[epochs], "i4"),
        "measure": "Loss",
        **{name: None if values is None else pack(values[epochs]) for name, values in scores.items()},
    }
