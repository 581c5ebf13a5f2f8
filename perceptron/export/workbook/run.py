"""The Run sheet: one row of formulas for each visit. Rows past the end of training stay blank."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core.arrays import Stream, random_stream
from ...core.neuron import ROUNDING
from ...core.training import OVERFLOW
from ..model import weight_names
from ..sheets import Formula, letter
from ..visits import rounded
from .data import FIRST, Data
from .layout import HEADER, LARGEST, NOISE, START, Layout

_CURVES = {  # the output, and its slope
    "sigmoid": ("(1+TANH({net}/2))/2", "{y}*(1-{y})"),  # 1 / (1 + EXP(-net)), without overflow
    "tanh": ("TANH({net})", "(1-{y}^2)"),
    "linear": ("{net}", "1"),
    "relu": ("MAX({net},0)", "IF({net}>=0,1,0)"),
}
_TITLES = {
    "updates": "updates so far",
    "weighted": "w·x",
    "noise": "its rounding",
    "doubt": "a tie within ±",
    "wrong": "rows wrong",
    "random": "random draw",
    "finite": "no overflow",
}
_POSITIVE = f"$B${LARGEST}"


def write_run(layout: Layout, data: Data) -> None:
    sheet, values = layout.run_sheet, _values(layout)
    _write_top(layout, data)
    draws = random_stream(layout.settings.seed, Stream.ORDER).random_sample(layout.length)
    for visit, place in enumerate(_places(layout)):
        row, rule = (
            START + 1 + visit,
            " rule" * (visit % layout.rows == 0 and visit < len(layout.visits.rows)),
        )
        for key, text in _formulas(layout, data, visit, place).items():
            value = values[key][visit] if visit < len(layout.visits.rows) else ""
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
    sheet, task, trace = layout.run_sheet, layout.run.task, layout.trace
    each = "pick of a wrong row" if layout.picks else "visit to a row"
    sheet.heading(
        "Run",
        f"One line for each {each}, with the weights after it; blue marks an update. "
        f"There are formulas for the first {layout.length:,}. The grey columns help the formulas.",
    )
    titles = _TITLES | dict(zip(layout.weights, weight_names(trace), strict=True))
    titles |= dict(zip(layout.inputs, trace.features.names, strict=True))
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
                f"MAX(MAX({data.input(column)}),-MIN({data.input(column)}))", task.largest[column]
            )
        step = f"learning_rate*{layout.cell(key, LARGEST)}" if task.neuron.learns[column] else "0"
        noise = f"{ROUNDING:G}*MAX(ABS({layout.cell(key, START)}),{step})"
        sheet.put(LARGEST, place, largest, "note")
        sheet.put(NOISE, place, Formula(noise, task.neuron.noise[column]), "note")
        sheet.put(START, place, task.start[column], "input")


def _places(layout: Layout) -> Iterator[int]:
    """The training row of each visit, where the order is known beforehand."""
    for epoch in range(layout.epochs):
        yield from layout.run.task.order(epoch + 1)[: layout.length - epoch * layout.rows].tolist()


def _formulas(layout: Layout, data: Data, visit: int, place: int) -> dict[str, str]:
    row = START + 1 + visit
    epoch = layout.epochs_sheet.ref(f"A{START + 1 + visit // layout.rows}")
    if layout.can_diverge:
        epoch = f'IF({layout.cell("finite", row - 1)}=1,{epoch},"")'
    where = None if layout.picks else place
    read = {"row": data.number(where), "target": data.label(where)}
    read |= {key: data.input(column, where) for column, key in enumerate(layout.inputs)}
    formulas = {"epoch": epoch}
    if layout.picks:
        formulas = _pick(layout, data, row, epoch)
        read = {key: f"INDEX({cells},{layout.cell('pick', row)})" for key, cells in read.items()}
    read["target"] = f"IF(EXACT({read['target']},{_POSITIVE}),1,{layout.run.task.neuron.activation.low:g})"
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
    """The net, the output and the error. Ties follow `core.neuron.settle`."""
    settings, slopes = layout.settings, layout.weights[: layout.width]
    net, output, target, error = (layout.cell(key, row) for key in ("net", "output", "target", "error"))
    inputs = layout.across(layout.inputs, row)
    product = f"SUMPRODUCT({inputs},{layout.across(slopes, row - 1)})"
    plus_bias, plus_bias_noise = _bias(layout, row)
    formulas = {"error": f"{target}-{output}"}
    if settings.smooth:
        curve, slope = (text.format(net=net, y=output) for text in _CURVES[settings.activation])
        formulas |= {"net": product + plus_bias, "output": curve, "signal": f"{error}*{slope}"}
    else:
        weighted, noise, doubt = (layout.cell(key, row) for key in ("weighted", "noise", "doubt"))
        low, tie = layout.run.task.neuron.output(np.array([-1.0, 0.0]))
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
    row, task, position = START + 1 + visit, layout.run.task, visit % layout.rows
    formulas = {key: layout.cell(key, row - 1) for key in (*layout.weights, "updates")}
    size = position % task.batch_size + 1
    if size == task.batch_size or position == layout.rows - 1:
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
        for weight, change, learns in zip(layout.weights, changes, task.neuron.learns, strict=False):
            formulas[weight] += f"+learning_rate*{change}" if learns else ""
    if layout.can_diverge:
        largest = layout.across(layout.weights, LARGEST, fixed=True)
        at_least_1 = f"{largest}*({largest}>1)+({largest}<=1)"
        size_of_net = f"SUMPRODUCT(ABS({layout.across(layout.weights, row)}),{at_least_1})"
        formulas["finite"] = f"IF(IFERROR({size_of_net}<{OVERFLOW:G},FALSE),1,0)"
    return formulas


def _pick(layout: Layout, data: Data, row: int, epoch: str) -> dict[str, str]:
    """Random-mistake order: score every row with the weights so far, and draw one of the wrong ones."""
    slopes = layout.weights[: layout.width]
    weighted = f"MMULT({data.inputs},TRANSPOSE({layout.across(slopes, row - 1)}))"
    noise = f"MMULT(ABS({data.inputs}),TRANSPOSE({layout.noise(slopes, layout.across(slopes, row - 1))}))"
    plus_bias, plus_bias_noise = _bias(layout, row)
    net = f"({weighted}*(ABS({weighted})>{noise}){plus_bias})"
    plus_band = "+dead_band" * bool(layout.settings.dead_band)
    doubt = f"({noise}*(ABS({weighted})>{noise}){plus_bias_noise}{plus_band})"
    positive = f'EXACT({data.label()}&"",{_POSITIVE}&"")'  # without the &"", LibreOffice reads one row only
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
    visits, task = layout.visits, layout.run.task
    noise, bias_noise = task.neuron.noises(visits.inputs, visits.before)
    has_weighted = np.abs(visits.weighted) > noise
    values = {
        "epoch": visits.epochs,
        "row": task.row_numbers[visits.rows],
        "target": visits.targets,
        "net": rounded(visits.nets()),
        "output": visits.outputs,
        "error": visits.targets - visits.outputs,
        "signal": task.neuron.rule(np)(visits.nets(layout.settings.dead_band), visits.targets),
        "updates": visits.updates,
        "weighted": rounded(visits.weighted * has_weighted),
        "noise": noise,
        "doubt": noise * has_weighted + bias_noise * (np.abs(visits.before[:, -1]) > bias_noise),
        "finite": np.ones(len(visits.rows)),
        **dict(zip(layout.inputs, visits.inputs.T, strict=False)),
        **dict(zip(layout.weights, visits.tidy(visits.after).T, strict=False)),
    }
    if layout.picks:
        values |= {"wrong": (~task.correct(visits.before)).sum(axis=1), "pick": visits.rows + 1}
    return {key: (column + 0).tolist() for key, column in values.items()}
