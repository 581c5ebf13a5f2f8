"""The whole player as one HTML file that works offline."""

import base64
import html
import json
import posixpath
import re
from dataclasses import asdict
from functools import cache, partial

from ..analysis.separability import judge
from ..core.trace import Trace
from ..library.experiment import Experiment
from ..paths import WEB, plotly_folder
from ..views.insight import has_insight, insight
from ..views.network import detail
from ..views.payload import payload

MOST_JUDGED_CELLS = 2_000_000  # over all units; past it, only the unit in view gets its proof

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
body {{ --pl-height: calc(100dvh - 24px); margin: 12px; background: light-dark(#fff, #12151e); }}
{style}
</style>
<script type="importmap">{modules}</script>
</head>
<body>
<main></main>
<script type="application/json" id="run">{data}</script>
<script>{plotly}</script>
<script type="module">
import {{ Player }} from "lab/player/player.js";
const {{ options, insights }} = JSON.parse(document.getElementById("run").textContent);
const player = new Player(document.querySelector("main"));
player.load(options);
for (const insight of insights) player.addInsight(insight);
</script>
</body>
</html>
"""


def page(experiment: Experiment, trace: Trace) -> str:
    run = payload(trace, experiment.board)
    moment = asdict(experiment.moment)
    small = len(trace.units) * trace.dataset.inputs.size <= MOST_JUDGED_CELLS
    units = range(len(trace.units)) if small else [min(experiment.moment.unit, len(trace.units) - 1)]
    units = units if has_insight(trace) else []
    data = {
        "options": {
            "run": json.dumps(run),
            "moment": {"id": f"{run['id']}{moment}", **moment},
            "detail": json.dumps(detail(trace, moment["step"]))
            if trace.settings.network and moment["step"]
            else None,
            "title": experiment.title,
            "note": experiment.note,
        },
        "insights": [json.dumps(insight(trace, unit, judge(trace.units[unit].neuron))) for unit in units],
    }
    return _PAGE.format(
        title=html.escape(experiment.title or "Perceptron Lab"),
        style=(WEB / "style.css").read_text("utf-8"),
        modules=_import_map(),
        data=json.dumps(data).replace("<", "\\u003c"),
        plotly=(plotly_folder() / "plotly.min.js").read_text("utf-8"),
    )


@cache
def _import_map() -> str:
    """Each module as a data address, so that they import one another with no server and no bundler."""
    imports = {}
    for path in sorted(WEB.glob("*/**/*.js")):
        name = f"lab/{path.relative_to(WEB).as_posix()}"
        if not name.startswith("lab/page/"):  # which only the app needs
            source = re.sub(r'(?<=from ")\.[^"]+', partial(_beside, name), path.read_text("utf-8"))
            imports[name] = f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
    return json.dumps({"imports": imports})


def _beside(module: str, relative: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), relative[0]))
