"""A known table, saved in random ways, reads the same or is asked about."""

import csv
import io
from decimal import Decimal

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from perceptron.tables import Question
from tests.tables.sheets import reading, xlsx

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
CLASSES = [("no", "yes"), ("0", "1"), ("-1", "1"), ("FALSE", "TRUE"), ("cat", "dog", "owl"), ("1", "2", "3")]


@st.composite
def tables(draw):
    """Names, rows of exact decimals, and labels. Each class comes at least twice."""
    classes = draw(st.sampled_from(CLASSES))
    labels = draw(
        st.permutations([*classes, *classes, *draw(st.lists(st.sampled_from(classes), max_size=8))])
    )
    names = draw(st.lists(st.sampled_from(["mass", "width", "Größe", "x1", "v"]), min_size=1, unique=True))
    random = draw(st.randoms(use_true_random=True))
    columns = []
    for _ in names:
        most, places = draw(st.sampled_from([99, 9_999, 9_999_999])), draw(st.integers(0, 4))
        columns.append([Decimal(n).scaleb(-places) for n in random.sample(range(-most, most), len(labels))])
    return names, list(zip(*columns, strict=True)), labels


@st.composite
def sheets(draw, table, write, plain=False):
    """The rows of a sheet around the table, the row numbers of its data, and whether it has a header."""
    names, inputs, labels = table
    header = draw(st.booleans())
    place = draw(st.integers(0, len(names))) if header else len(names)

    def row(cells, label):
        return [*cells[:place], label, *cells[place:]]

    top = [row(names, draw(st.sampled_from(["output", "Class", "label"])))] * header
    if header and not plain and draw(st.booleans()):
        top.append(row(["cm"] * len(names), ""))
    body = [row(list(map(write, cells)), label) for cells, label in zip(inputs, labels, strict=True)]
    foot = []
    if draw(st.booleans()):
        foot.append(row([draw(st.sampled_from(["NA", "?"]))] * len(names), labels[0]))
    if header and draw(st.booleans()):
        top = [["id", *top[0]], *(["", *units] for units in top[1:])]
        body = [[str(number), *cells] for number, cells in enumerate(body, 1)]
        foot = [["99", *cells] for cells in foot]
        if not plain and draw(st.booleans()):
            foot.append(["Total", *row([write(sum(column)) for column in zip(*inputs, strict=True)], "")])
    title = draw(st.sampled_from([[], [[]], [["Results"]], [["Results"], []]]))
    rows, numbers = [*title, *top], []
    for cells in body:
        rows += [[]] * (draw(st.integers(0, 9)) == 9)
        rows.append(cells)
        numbers.append(len(rows))
    margin = [""] * (0 if plain else draw(st.integers(0, 2)))
    return [margin + cells for cells in rows + foot], numbers, header


def check(result, table, numbers, header):
    names, inputs, labels = table
    dataset = result.dataset
    assert dataset.inputs.tolist() == [list(map(float, row)) for row in inputs]
    assert [dataset.class_names[code] for code in dataset.codes] == labels
    assert dataset.row_numbers.tolist() == numbers
    assert not header or list(dataset.features) == names


@settings(SEEDED, max_examples=300)
@given(tables(), st.sampled_from([",", ";", "\t", "|", " "]), st.sampled_from(".,"), st.data())
def test_text(table, separator, mark, data):
    other = ",."[mark == ","]
    # A comma file's 1.234 and a semicolon file's 1,234 are decimals by custom, so they are never thousands.
    customary = other == ("," if separator == ";" else ".") and separator != "\t"
    group = "" if separator == " " or customary else data.draw(st.sampled_from(["", other, "\xa0"]))

    def write(number):
        return f"{number:,f}".translate({ord(","): group, ord("."): mark})

    rows, numbers, header = data.draw(sheets(table, write, plain=separator == " "))
    quoting = data.draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    end = data.draw(st.sampled_from(["\n", "\r\n"]))
    csv.writer(out := io.StringIO(), delimiter=separator, quoting=quoting, lineterminator=end).writerows(rows)
    content = out.getvalue().encode(data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))
    try:
        result = reading(content)
    except Question:
        result = reading(content, decimal=mark)
    check(result, table, numbers, header)


@settings(SEEDED, max_examples=20)
@given(tables(), st.sampled_from([float, "{:f}".format]), st.data())
def test_workbooks(table, write, data):
    rows, numbers, header = data.draw(sheets(table, write))
    content = xlsx([[None if cell == "" else cell for cell in row] for row in rows])
    check(reading(content), table, numbers, header)
