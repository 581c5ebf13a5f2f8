"""Choosing an exercise, and filling it in."""

from dataclasses import replace
from typing import Any, Literal

from ... import practice
from ...export.formats import XLSX
from ...library.presets import PRESETS
from ...views.payload import run_id
from ..action import Download, Result, action, on_bench, whole_number
from ..state import Work

MOST_EXERCISES = 50  # whose answers are remembered
MOST_IN_CELL = 24


def _practising(work: Work, **changes: Any) -> Work:
    return replace(work, practising=replace(work.practising, **changes))


@action()
def choose_convention(work: Work, preset: str) -> Work:
    return _practising(work, preset=preset)


@action()
def choose_exercise(work: Work, seed: str) -> Work:
    return _practising(work, seed=whole_number(seed, "The exercise's number", 0, practice.MAX_SEED))


def exercise_id(work: Work) -> str:
    chosen, bench = work.practising, work.bench
    return (
        f"{chosen.preset} {chosen.seed}"
        if chosen.preset in PRESETS
        else run_id(bench.experiment.dataset, bench.settings)
    )


@action("fill in an answer")
def fill_in(work: Work, cell: str, text: str) -> Work:
    """In the exercise that was last chosen, even if the screen hasn't caught up."""
    name, others = exercise_id(work), dict(work.bench.answers)
    typed = others.pop(name, {}) | {cell: text[:MOST_IN_CELL]}
    return on_bench(work, answers=dict([*others.items(), (name, typed)][-MOST_EXERCISES:]))


@action()
def show_solution(work: Work, exercise: str, shown: bool) -> Work:
    return _practising(work, solution=exercise * shown)


@action()
def type_worksheet_count(work: Work, count: str) -> Work:
    return _practising(work, worksheets=count[:12])


@action()
def print_worksheets(work: Work, part: Literal["worksheets", "answer-key"]) -> Result:
    chosen, build = work.practising, practice.worksheets if part == "worksheets" else practice.answer_key
    count = whole_number(chosen.worksheets, "The number of exercises", 1, practice.MAX_WORKSHEETS)
    return work, Download(f"{part}.xlsx", XLSX, lambda _: build(chosen.preset, count, chosen.seed))
