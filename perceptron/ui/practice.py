"""The Practice page: an exercise to do by hand, marked as it is filled in."""

import streamlit as st

from .. import practice
from ..core.errors import InputError
from ..library.presets import PRESETS
from ..work import results
from ..work.action import call
from ..work.actions import practising
from ..work.state import Practising, Work
from . import inputs
from .markup import Node, row, say, show, tag
from .progress import trained
from .streamlit_insides import mount

OWN = "current data"


def body(work: Work) -> None:
    with st.container(key="practice-page", gap="xsmall"):
        chosen = work.practising
        try:
            exercise = _exercise(work)
        except InputError as error:
            return show("exercise", _choices(chosen), say(str(error), "hint"))
        name = practising.exercise_id(work)
        cells, columns = work.bench.answers.get(name, {}), range(len(exercise.answer_columns))
        typed = [
            [cells.get(f"{line} {column}", "") for column in columns] for line in range(len(exercise.answers))
        ]
        marking = practice.mark(exercise, typed)
        mood = "praise" if marking.done else "error" if marking.wrong else "formula"
        show(
            "exercise",
            _choices(chosen),
            say("\n".join(exercise.statement), "statement"),
            _table(exercise, typed, marking),
            tag("div.marking", say(marking.message, mood)),
            inputs.tick("Watch the solution", chosen.solution == name, call(practising.show_solution, name)),
        )
        if chosen.solution == name:
            run = results.payload_of(trained(exercise.dataset, exercise.settings))
            mount("player", {"run": run, "slot": f"practice:{name}"}, key="practice-player")
    return None


def _exercise(work: Work) -> practice.Exercise:
    if work.practising.preset in PRESETS:
        return practice.make_exercise(work.practising.preset, work.practising.seed)
    return practice.exercise_from(work.bench.experiment.dataset, work.bench.settings)


def _choices(chosen: Practising) -> Node:
    titles = {name: preset.title for name, preset in PRESETS.items()} | {OWN: "My data and settings"}
    convention = inputs.select("Convention", titles, chosen.preset, call(practising.choose_convention))
    if chosen.preset not in PRESETS:
        return row(convention)
    typing = call(practising.type_worksheet_count)
    worksheets = inputs.fold(
        "Worksheets to print",
        inputs.number_box("Different exercises", chosen.worksheets, typing, 1, practice.MAX_WORKSHEETS),
        say(f"They start at exercise {chosen.seed:,}. Each page shows its number, for checking it here."),
        row(
            inputs.download_button("Worksheets", call(practising.print_worksheets, "worksheets")),
            inputs.download_button("Answer key", call(practising.print_worksheets, "answer-key")),
        ),
        kind="menu",
    )
    seed = inputs.number_box(
        "Exercise (seed)", chosen.seed, call(practising.choose_exercise), 0, practice.MAX_SEED
    )
    return row(convention, seed, worksheets)


def _table(exercise: practice.Exercise, typed: list[list[str]], marking: practice.Marking) -> Node:
    def cell(line: int, column: int) -> Node:
        title, is_asked = exercise.answer_columns[column], exercise.answers[line][column] is not None
        box = inputs.box(
            typed[line][column],
            call(practising.fill_in, f"{line} {column}"),
            f"{title}, row {line + 1}",
            placeholder=title * (line > 0) if is_asked else "–",
            disabled=not is_asked,
            maxlength=practising.MOST_IN_CELL,
            data_mark="wrong"
            if marking.wrong == (line, column)
            else "right" * ((line, column) in marking.right),
        )
        return tag("label", None if line else tag("b", title), box)

    visits = (
        tag(
            "div.visit",
            say(f"{line + 1}. Epoch {epoch}: x = ({', '.join(given)}), target {target}", "given"),
            *(cell(line, column) for column in range(len(exercise.answer_columns))),
        )
        for line, (epoch, *given, target) in enumerate(exercise.given)
    )
    return tag("div.stack.exercise", *visits)
