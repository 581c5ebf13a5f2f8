"""Choosing an exercise, and filling it in."""

from dataclasses import replace
from typing import Any, Literal

from ... import practice
from ...export.formats import XLSX
from ..action import Download, Result, action, whole_number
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


@action()
def fill_in(work: Work, exercise: str, cell: str, text: str) -> Work:
    others = dict(work.practising.answers)
    typed = others.pop(exercise, {}) | {cell: text[:MOST_IN_CELL]}
    return _practising(work, answers=dict([*others.items(), (exercise, typed)][-MOST_EXERCISES:]))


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
