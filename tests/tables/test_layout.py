"""Finding the table on a sheet. Each case is read as csv and as xlsx."""

import pytest

from tests.tables.sheets import CODED, NAMES, ROWS, assert_is_the_table, reading, refusal, skipped, text, xlsx

PUPILS = ["Al", "Bo", "Cy", "Di", "Ed", "Max"]
NAMED = [["name", *NAMES], *([pupil, *row] for pupil, row in zip(PUPILS, CODED, strict=True))]


@pytest.fixture(params=[text, xlsx])
def save(request):
    return request.param


@pytest.mark.parametrize(
    ("above", "header"),
    [
        ([["Class 7b"]], 2),
        ([["Class 7b"], [], ["Marks out of 100"], []], 5),
        ([["Teacher", "Ms Smith"], ["Year", 2024]], 3),
        ([["Name:", "Ann", "Date:", 2024]], 2),
        ([["Inputs", None, "Output"]], 2),
    ],
)
def test_titles_and_notes_above(save, above, header):
    result = reading(save([*above, NAMES, *ROWS]))
    assert_is_the_table(result)
    assert f"header in row {header}" in result.summary
    assert result.dataset.row_numbers.tolist() == list(range(header + 1, header + 7))


@pytest.mark.parametrize("above", [[], [["Class 7b"]], [["@attribute c {no", "yes}"], ["@data"]]])
def test_without_a_header_the_first_row_is_data(above):
    assert_is_the_table(reading(text([*above, *CODED])), ["x1", "x2", "x3"])


def test_a_row_of_units(save):
    result = reading(save([NAMES, ["h", "%", None], *ROWS]))
    assert_is_the_table(result)
    assert "units in row 2" in result.summary


def test_a_header_in_two_rows(save):
    result = reading(save([["name", "Marks", None, "passed"], [None, "hours", "score", None], *NAMED[1:]]))
    assert_is_the_table(result)
    assert "header in rows 1 and 2" in result.summary


def test_a_table_at_c5_with_empty_rows_and_columns(save):
    rows = [[None, None, a, None, b, c] for a, b, c in [NAMES, *ROWS]]
    result = reading(save([[]] * 4 + rows[:3] + [[None] * 6] + rows[3:]))
    assert_is_the_table(result)
    assert result.dataset.row_numbers.tolist() == [6, 7, 9, 10, 11, 12]
    assert not result.skipped and not result.left_out


def test_repeated_names_are_told_apart():
    assert_is_the_table(reading(text([["a", "a", "y"], *ROWS])), ["a", "a (2)", "y"])


def test_years_can_be_names():
    names = ["2023", "2024", "output"]
    assert_is_the_table(reading(text([names, *CODED])), names)


def test_r_gives_its_row_names_no_header():
    assert_is_the_table(reading(text([NAMES, *([f'"{i}"', *row] for i, row in enumerate(ROWS, 1))], " ")))


def test_the_header_can_be_chosen():
    content = text([[10, 20, 30], *CODED])
    assert_is_the_table(reading(content, header=1), ["10", "20", "30"])
    assert len(reading(content, header=0, label="x3").dataset) == 7
    assert "Choose a row from 1 to 7" in refusal(content, header=9)


def test_a_repeated_header_is_skipped():
    result = reading(text([NAMES, *ROWS[:3], NAMES, *ROWS[3:]]))
    assert_is_the_table(result)
    assert skipped(result) == {5: "it repeats the header"}


@pytest.mark.parametrize(
    "rows",
    [
        [NAMES, *ROWS, ["Total", 310, None]],
        [NAMES, *ROWS, [29.25, 310, "Total"]],
        [NAMES, *ROWS, [4.88, 51.7, "Average"]],
        [NAMES, *CODED, [29.25, 310, 3]],
        [NAMES, *CODED, [4.875, 51.667, 0.5]],
        [*NAMED, ["Class average", 5, 52, 0.5]],
        [*NAMED, ["Summe", 4.9, 310, 3]],
        [*NAMED, ["Highest", 8, 90, 1]],
    ],
    ids=lambda rows: str(rows[-1]),
)
def test_a_summary_at_the_foot(save, rows):
    result = reading(save(rows))
    assert_is_the_table(result)
    assert skipped(result) == {8: "it sums up the rows above"}


def test_several_summaries_and_a_note():
    foot = [["Sum", 29.25, 310, 3], ["Mean", 4.9, 51.7, 0.5], ["Min", 1.5, 20, 0], [], ["Source: our class"]]
    result = reading(text([*NAMED, *foot]))
    assert_is_the_table(result)
    assert list(skipped(result)) == [8, 9, 10, 12]
    assert skipped(result)[12] == "it is a note: “Source: our class”"


def test_subtotals_between_groups(save):
    rows = [
        *NAMED[:4],
        ["Subtotal", 7.5, 86, 0],
        *NAMED[4:],
        ["Subtotal", 21.75, 224, 3],
        ["Total", 29.25, 310, 3],
    ]
    result = reading(save(rows))
    assert_is_the_table(result)
    assert list(skipped(result)) == [5, 9, 10]


@pytest.mark.parametrize(
    "rows",
    [
        NAMED,
        [NAMES, [1, 2, "Poor"], [3, 4, "Poor"], [2, 3, "Average"], [9, 9, "Good"], [5, 4, "Average"]],
        [NAMES, [1, 2, "Poor"], [3, 4, "Poor"], [9, 9, "Good"], [8, 9, "Good"], [7, 4, "Average"]],
        [NAMES, [1, 1, 0], [-1, -1, 0], [2, 3, 1], [-2, -3, -1], [4, 1, 1], [-4, -1, -1], [0, 0, 0]],
    ],
    ids=["a pupil called Max", "a class called Average", "its only row", "the centre"],
)
def test_data_that_resembles_a_summary_is_kept(rows):
    assert len(reading(text(rows)).dataset) == len(rows) - 1


def test_a_second_table_below(save):
    result = reading(save([NAMES, *CODED, [], ["w1", "w2", "bias"], [0.2, 0.1, -0.3]]))
    assert_is_the_table(result)
    assert skipped(result) == dict.fromkeys([9, 10], "it belongs to another table, whose header is row 9")


def test_a_small_table_above(save):
    assert_is_the_table(reading(save([["w1", "w2", "bias"], [0.2, 0.1, -0.3], [], NAMES, *CODED])))


@pytest.mark.parametrize(("names", "height"), [(["w1", "w2"], 4), (["hours", "score"], 6)])
def test_a_second_table_beside(save, names, height):
    beside = [names, *([i / 10, i % 2] for i in range(height))] + [[None, None]] * (6 - height)
    result = reading(save([[*row, None, *more] for row, more in zip([NAMES, *ROWS], beside, strict=True)]))
    assert_is_the_table(result)
    assert list(result.left_out.values()) == ["beside the table"] * 2


@pytest.mark.parametrize(
    "rows", [[NAMES, *ROWS], [["x1", "x2", "y"], [0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]]
)
def test_a_table_that_runs_across_is_asked_about(rows):
    assert "Turn it?" in refusal(text(zip(*rows, strict=True)))
