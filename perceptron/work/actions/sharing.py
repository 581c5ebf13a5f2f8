"""Links that open, and the Share dialog."""

from dataclasses import replace

from ...export.formats import FORMATS
from ...export.link import read_token
from ...library.experiment import MAX_NOTE, MAX_TITLE, Experiment, Moment
from ..action import Download, Result, action, on_bench
from ..results import trace_of
from ..state import Work


@action("open a link")
def open_link(work: Work, token: str) -> Work:
    bench = work.bench.opening(read_token(token), "Shared data", work.clock)
    return replace(work, bench=bench, dialog="")


@action("show the controls")
def show_controls(work: Work) -> Work:
    return on_bench(work, hide_controls=False)


@action()
def open_share_dialog(work: Work, moment: Moment) -> Work:
    return share_moment(replace(work, dialog="share"), moment)


@action()
def share_moment(work: Work, moment: Moment) -> Work:
    """The run may change after the click on Share, through a setting that was typed just before."""
    return replace(work, sharing=replace(work.sharing, moment=moment))


@action()
def close_dialog(work: Work) -> Work:
    return replace(work, dialog="")


@action("type a title", gradual=True)
def type_title(work: Work, title: str) -> Work:
    return on_bench(work, title=title[:MAX_TITLE])


@action("type a note", gradual=True)
def type_note(work: Work, note: str) -> Work:
    return on_bench(work, note=note[:MAX_NOTE])


@action()
def hide_controls_in_link(work: Work, hide: bool) -> Work:
    return replace(work, sharing=replace(work.sharing, hide_controls=hide))


def shared(work: Work) -> Experiment:
    return replace(
        work.bench.experiment, moment=work.sharing.moment, hide_controls=work.sharing.hide_controls
    )


@action()
def export(work: Work, suffix: str) -> Result:
    experiment, kind = shared(work), FORMATS[suffix]
    return work, Download(
        f"perceptron{suffix}",
        kind.mime,
        lambda progress: kind.build(experiment, trace_of(experiment.dataset, experiment.settings, progress)),
    )
