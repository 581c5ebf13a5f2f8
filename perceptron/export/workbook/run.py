"""The Run sheet: one row of formulas for each visit. Rows past the end of training stay blank."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core.arrays import Floats, Stream, random_stream
from ...core.descent import State, descend
from ...core.rounding import ROUNDING, on_paper, tidy
from ...core.training import OVERFLOW
from ..sheets import Formula, letter
from . import descent
from .data import FIRST, Data
from .layout import HEADER, LARGEST, NOISE, POSITIVE, START, Layout

_TITLES = {
    "updates": "updates so far",
    "weighted": "w·x",
    "noise": "its rounding",
    "doubt": "a tie within ±",
    "wrong": "rows wrong",
    "random": "random draw",
    "finite": "no overflow",
}


def write_run(layout: Layout, data: Data) -> None:
    sheet, values = layout.run_sheet, _values(layout)
    _write_top(layout, data)
    draws = random_stream(layout.settings.seed, Stream.ORDER).random_sample(layout.length)
    for visit, place in enumerate(_places(layout)):
        row, rule = (
            START + 1 + visit,
            " rule" * (visit % layout.rows == 0 and visit < layout.filled),
        )
        for key, text in _formulas(layout, data, visit, place).items():
            value = values[key][visit] if visit < layout.filled else ""
            if key not in ("epoch", "wrong"):
                text = f'IF($A{row}="","",{text})'
            style = "note" if key in layout.asides else ""
            sheet.put(row, layout.columns[key], Formula(text, value, key in ("wrong", "pick")), style + rule)
        if layout.picks:
            sheet.put(row, layout.columns["random"], draws[visit], "note")

    first, weight = START + 1, layout.weights[0]
    cells = f"{layout.cell(weight, first)}:{layout.cell(layout.weights[-1], START + layout.length)}"
    updates, corner = letter(layout.columns["updates"]), layout.cell(weight, first)
    column = letter(layout.columns[weight])
    dust = f"AND(ABS(N({corner}))<={column}${NOISE},{corner}<>{column}${START})"
    changed = f"N(${updates}{first})>N(${updates}{START})"
    for condition, style in (
        (f"AND({dust},{changed})", "zero changed"),
        (dust, "zero"),
        (changed, "changed"),
    ):
        sheet.style_where(cells, condition, style)  # LibreOffice applies only the first that holds


def _write_top(layout: Layout, data: Data) -> None:
    sheet, neuron, trace = layout.run_sheet, layout.run.neuron, layout.trace
    each = "pick of a wrong row" if layout.picks else "visit to a row"
    sheet.heading(
        "Run",
        f"One line for each {each}, with the weights after it; blue marks an update. "
        f"There are formulas for the first {layout.length:,}. The grey columns help the formulas.",
    )
    titles = _TITLES | dict(zip(layout.weights, layout.weight_names, strict=True))
    titles |= dict(zip(layout.inputs, trace.features.names, strict=True))
    for stage in layout.stages:
        titles |= {f"{stage} {key}": descent.title(stage, titles[key]) for key in layout.weights}
    sheet.header(HEADER, [titles.get(key, key) for key in layout.shown])
    sheet.header(HEADER, [titles.get(key, key) for key in layout.asides], "aside", len(layout.shown))
    sheet.put_row(LARGEST, ["positive:", layout.positive], "note right")
    before_weights = layout.columns[layout.weights[0]] - 1
    sheet.put(LARGEST, before_weights, "largest input", "note right")
    sheet.put(NOISE, before_weights, "rounding", "note right")
    sheet.put(START, 0, "start", "right")
    for key, value in (("updates", 0), ("finite", 1)):
        if key in layout.columns:
            sheet.put(START, layout.columns[key], value, "note")
    for column, key in enumerate(layout.weights):
        place, largest = layout.columns[key], Formula("1", 1)
        if column < layout.width:
            largest = Formula(
                f"MAX(MAX({data.input(column)}),-MIN({data.input(column)}))", neuron.largest[column]
            )
        step = f"learning_rate*{layout.cell(key, LARGEST)}" if neuron.learns[column] else "0"
        noise = f"{ROUNDING:G}*MAX(ABS({layout.cell(key, START)}),{step})"
        sheet.put(LARGEST, place, largest, "note")
        sheet.put(NOISE, place, Formula(noise, neuron.most_rounding[column]), "note")
        sheet.put(START, place, neuron.start[column], "input")


def _places(layout: Layout) -> Iterator[int]:
    """The training row of each visit, where the order is known beforehand."""
    for epoch, order in enumerate(layout.run.learner.orders(range(1, layout.epochs + 1))):
        yield from order[: layout.length - epoch * layout.rows].tolist()


def _formulas(layout: Layout, data: Data, visit: int, place: int) -> dict[str, str]:
    row = START + 1 + visit
    epoch = layout.epochs_sheet.ref(f"A{START + 1 + visit // layout.rows}")
    if layout.can_diverge:
        epoch = f'IF({layout.cell("finite", row - 1)}=1,{epoch},"")'
    if layout.settings.updates:
        epoch = f'IF(N({layout.cell("updates", row - 1)})<most_updates,IF(A{row - 1}="","",{epoch}),"")'
    where = None if layout.picks else place
    read = {"row": data.number(where), "target": data.label(where)}
    read |= {key: data.input(column, where) for column, key in enumerate(layout.inputs)}
    formulas = {"epoch": epoch}
    if layout.picks:
        formulas = _pick(layout, data, row, epoch)
        read = {key: f"INDEX({cells},{layout.cell('pick', row)})" for key, cells in read.items()}
    read["target"] = f"IF(EXACT({read['target']},{POSITIVE}),1,{layout.run.neuron.activation.low:g})"
    return formulas | read | _answer(layout, row) | _update(layout, visit)


def _bias(layout: Layout, row: int) -> tuple[str, str]:
    """The terms that add the bias to w·x, and its rounding error to a tie's width."""
    if len(layout.weights) == layout.width:
        return "", ""
    bias = layout.cell(layout.weights[-1], row - 1)
    if layout.settings.smooth:
        return f"+{bias}", ""
    noise = layout.noise(layout.weights[-1:], bias)
    return f"+IF(ABS({bias})>{noise},{bias},0)", f"+IF(ABS({bias})>{noise},{noise},0)"


def _answer(layout: Layout, row: int) -> dict[str, str]:
    """The net, the output and the error. Ties follow `core.rounding.on_paper`."""
    settings, activation, slopes = (
        layout.settings,
        layout.run.learner.activation,
        layout.weights[: layout.width],
    )
    net, output, target, error = (layout.cell(key, row) for key in ("net", "output", "target", "error"))
    inputs = layout.across(layout.inputs, row)
    product = f"SUMPRODUCT({inputs},{layout.across(slopes, row - 1)})"
    plus_bias, plus_bias_noise = _bias(layout, row)
    formulas = {"error": f"{target}-{output}"}
    if activation.curve and activation.slope:
        curve, slope = (
            each.cell.format(net=net, output=output) for each in (activation.curve, activation.slope)
        )
        formulas |= {"net": product + plus_bias, "output": curve, "signal": f"{error}*{slope}"}
    else:
        weighted, noise, doubt = (layout.cell(key, row) for key in ("weighted", "noise", "doubt"))
        low, tie = activation.low, settings.output_at_tie
        is_tie = f"ABS({net})<=dead_band+{doubt}" if settings.dead_band else f"{net}=0"
        formulas |= {
            "noise": f"SUMPRODUCT(ABS({inputs}),{layout.noise(slopes, layout.across(slopes, row - 1))})",
            "weighted": f"IF(ABS({product})>{noise},{product},0)",
            "doubt": f"IF({weighted}=0,0,{noise}){plus_bias_noise}",
            "net": f"IF(ABS({weighted}{plus_bias})>{doubt},{weighted}{plus_bias},0)",
            "output": f"IF({is_tie},{tie:g},IF({net}>0,1,{low:g}))",
            "signal": f"SIGN({error})",
        }
    return {key: text for key, text in formulas.items() if key in layout.columns}


def _update(layout: Layout, visit: int) -> dict[str, str]:
    """The weights after a visit. They change at a batch's last row."""
    row, neuron, position = START + 1 + visit, layout.run.neuron, visit % layout.rows
    formulas = {key: layout.cell(key, row - 1) for key in (*layout.weights, "updates")}
    size = position % neuron.batch_size + 1
    if size == neuron.batch_size or position == layout.rows - 1:
        key = "signal" if "signal" in layout.columns else "error"
        if size == 1:
            signal = layout.cell(key, row)
            changes = [*(f"{signal}*{layout.cell(x, row)}" for x in layout.inputs), signal]
            formulas["updates"] += f"+IF({signal}=0,0,1)"
        else:
            signal, *inputs = (layout.down(each, row - size + 1, row) for each in (key, *layout.inputs))
            mean = f"/{size}" * (layout.settings.reduce == "mean")
            changes = [*(f"SUMPRODUCT({signal},{x}){mean}" for x in inputs), f"SUM({signal}){mean}"]
            formulas["updates"] += f"+SIGN(SUMPRODUCT(ABS({signal})))"
        if layout.settings.model == "tuned" and layout.settings.smooth:  # it moves even where δ is 0
            formulas["updates"] = layout.cell("updates", row - 1) + "+1"
        epoch = visit // layout.rows + 1
        for weight, change, learns in zip(layout.weights, changes, neuron.learns, strict=False):
            if layout.stages:
                formulas |= _descend(layout, weight, change if learns else "0", epoch, row, row - size)
            elif learns:
                formulas[weight] += f"+{descent.rate(layout.settings, epoch)}*{change}"
    if layout.can_diverge:
        largest = layout.across(layout.weights, LARGEST, fixed=True)
        at_least_1 = f"{largest}*({largest}>1)+({largest}<=1)"
        size_of_net = f"SUMPRODUCT(ABS({layout.across(layout.weights, row)}),{at_least_1})"
        formulas["finite"] = f"IF(IFERROR({size_of_net}<{OVERFLOW:G},FALSE),1,0)"
    return formulas


def _descend(layout: Layout, weight: str, pull: str, epoch: int, row: int, before: int) -> dict[str, str]:
    """One weight's cells under momentum, Adam or a penalty. `before` is the line of the previous update."""
    keys = {stage: f"{stage} {weight}" for stage in layout.stages} | {"weight": weight}
    now, earlier = ({stage: layout.cell(key, line) for stage, key in keys.items()} for line in (row, before))
    count, is_weight = layout.cell("updates", row), weight in layout.weights[: layout.width]
    found = descent.descend(
        layout.settings, pull, now, earlier, epoch=epoch, updates=count, is_weight=is_weight
    )
    return {keys[stage]: text for stage, text in found.items()}


def _pick(layout: Layout, data: Data, row: int, epoch: str) -> dict[str, str]:
    """Random-mistake order: score every row with the weights so far, and draw one of the wrong ones."""
    slopes = layout.weights[: layout.width]
    weighted = f"MMULT({data.inputs},TRANSPOSE({layout.across(slopes, row - 1)}))"
    noise = f"MMULT(ABS({data.inputs}),TRANSPOSE({layout.noise(slopes, layout.across(slopes, row - 1))}))"
    plus_bias, plus_bias_noise = _bias(layout, row)
    net = f"({weighted}*(ABS({weighted})>{noise}){plus_bias})"
    plus_band = "+dead_band" * bool(layout.settings.dead_band)
    doubt = f"({noise}*(ABS({weighted})>{noise}){plus_bias_noise}{plus_band})"
    positive = f'EXACT({data.label()}&"",{POSITIVE}&"")'  # without the &"", LibreOffice reads one row only
    is_wrong = {
        "positive": f"({net}>=-{doubt})<>{positive}",
        "negative": f"({net}>{doubt})<>{positive}",
        "neither": f"(2*{positive}-1)*{net}<={doubt}",
    }[str(layout.settings.tie)]
    wrong, draw = layout.cell("wrong", row), layout.cell("random", row)
    return {
        "wrong": f'IF(OR({epoch}="",A{row - 1}=""),"",SUM(IF({is_wrong},1,0)))',
        "epoch": f'IF(N({wrong})>0,{epoch},"")',
        "pick": f"SMALL(IF({is_wrong},ROW({data.label()})-{FIRST - 1}),INT({draw}*{wrong})+1)",
    }


def _values(layout: Layout) -> dict[str, list[Any]]:
    """What the trace has in each column."""
    table, neuron, rows = layout.table, layout.run.neuron, layout.table.by_row
    x, before = neuron.inputs[table.rows], table.before[table.owner]
    rounding, no_bias = neuron.rounding(before), np.append(np.ones(layout.width), 0)
    values = {key: rows[key] for key in ("epoch", "row", "updates", *neuron.columns)} | {
        "signal": rows["delta"],
        "weighted": tidy(*on_paper(before * no_bias, x, rounding, 0)),
        "noise": (np.abs(x) * rounding) @ no_bias,
        "doubt": on_paper(before, x, rounding, 0)[1],
        "finite": np.ones(len(x)),
        **dict(zip(layout.inputs, x.T, strict=False)),
        **dict(zip(layout.weights, rows["weights"].T, strict=False)),
    }
    if layout.picks:
        values |= {"wrong": (~neuron.correct(before)).sum(axis=1), "pick": table.rows + 1}
    if layout.stages:
        values |= _stage_values(layout)
    return {key: column[: layout.filled].tolist() for key, column in values.items()}


def _stage_values(layout: Layout) -> dict[str, Floats]:
    """The trace keeps only the changes, so the optimizer's own numbers are worked out again."""
    table, neuron, settings = layout.table, layout.run.neuron, layout.settings
    pulls, is_weight = np.zeros_like(table.before), np.append(np.ones(layout.width), 0)
    np.add.at(pulls, table.owner, table.values["delta"][:, None] * neuron.inputs[table.rows] * neuron.learns)
    pulls /= table.sizes[:, None] if settings.reduce == "mean" else 1
    found, state = {stage: np.zeros_like(pulls) for stage in descent.TITLES}, State(neuron.start)
    for look, (pull, before, epoch) in enumerate(zip(pulls, table.before, table.epochs, strict=True)):
        state = descend(settings, state._replace(w=before), pull, settings.rate_in(epoch), is_weight)
        found["pull"][look] = pull - settings.l2 * before * is_weight
        found["mean"][look], found["square"][look], found["step"][look] = state.mean, state.square, state.step
    return {
        f"{stage} {weight}": found[stage][table.owner, column]
        for stage in layout.stages
        for column, weight in enumerate(layout.weights)
    }
