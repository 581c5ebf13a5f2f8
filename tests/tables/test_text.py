"""Separators, encodings and numbers in text files and pasted cells."""

import pytest

from perceptron.tables import ENCODINGS, Question, read
from tests.tables.sheets import CSV, NAMES, ROWS, assert_is_the_table, reading, refusal, skipped, text, xlsx

TABLE = [NAMES, *ROWS]
FORMS = {
    "comma": CSV,
    "comma and space": text(TABLE, ", "),
    "semicolon": text(TABLE, ";"),
    "tab": text(TABLE, "\t"),
    "bar": text(TABLE, "|"),
    "space": text(TABLE, " "),
    "lined up": text([[f"{cell:>8}" for cell in row] for row in TABLE], ""),
    "blanks and tabs": text(TABLE[:3], " \t") + text(TABLE[3:5], "\t") + text(TABLE[5:], "  "),
    "separator at the end": text(TABLE, ",", ",\n"),
    "semicolon at the end": text(TABLE, ",", ";\n"),
    "blanks, semicolon at the end": text(TABLE, " ", ";\n"),
    "windows": text(TABLE, end="\r\n"),
    "old mac": text(TABLE, end="\r"),
    "doubled line ends": text(TABLE, end="\r\r\n"),
    "no last line end": CSV.rstrip(),
    "all quoted": text([[f'"{cell}"' for cell in row] for row in TABLE]),
    "whole lines quoted": text([[f'"{line}"'] for line in CSV.split()]),
    "whole lines in cells": xlsx([[line] for line in CSV.split()]),
    "decimal comma": text(TABLE, ";").replace(".", ","),
    "decimal comma, pasted": text(TABLE, "\t").replace(".", ","),
    "decimal comma, blanks": text(TABLE, " ").replace(".", ","),
    "decimal comma, quoted": text([NAMES, *([f'"{a}"'.replace(".", ","), b, c] for a, b, c in ROWS)]),
    "sep line": "sep=;\n" + text(TABLE, ";"),
    "header as a comment": "# " + text(TABLE, " "),
    "markdown": "| hours | score | passed |\n|:--|--:|:-:|\n" + text([["", *row, ""] for row in ROWS], " | "),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(form):
    result = reading(FORMS[form])
    assert_is_the_table(result)
    assert not result.skipped


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Größe", "温度", "passed"]),
        ("utf-8-sig", ["Größe", "温度", "passed"]),
        ("utf-16", ["Größe", "温度", "passed"]),
        ("utf-16-le", NAMES),
        ("cp1252", ["Größe", "Prüfung", "Klasse"]),
        ("cp1252", ["Duração", "Média", "Situação"]),
        ("cp1251", ["время подготовки", "оценка", "результат"]),
        ("shift_jis", ["勉強した時間", "テストの点数", "合格"]),
    ],
)
def test_encodings(encoding, names):
    assert_is_the_table(reading(text([names, *ROWS], ";").encode(encoding)), names)


@pytest.mark.parametrize(
    ("language", "encoding", "words"),
    [
        *(
            ("en-GB", "cp1252", words)
            for words in ["café thé", "sí año", "Gök Öl", "pêche pomme", "£ €", "sì no"]
        ),
        ("", "cp1252", "não criação"),
        ("en-US", "cp1251", "да нет"),
        ("en-US", "cp1253", "ναι όχι"),
        ("en-US", "cp1250", "długość szerokość"),
        *(
            ("en-US", "cp1250", words)
            for words in ["zdał oblał", "gęś kaczka", "pies koń", "kočka pes", "červená modrá", "nő férfi"]
        ),
        *(("en-US", "cp1252", words) for words in ["m³ cm³", "œuf bœuf", "niño ñu", "põe più", "crème sì"]),
        ("en-US", "cp1254", "geçti kaldı"),
        ("ru", "cp1251", "м ж"),
        ("pl-PL", "cp1250", "gęś łoś"),
        ("tr_TR.UTF-8", "cp1254", "geçti kaldı"),
        ("zh-CN", "gbk", "是 否"),
        ("zh-TW", "big5", "是 否"),
        ("ja-JP", "cp932", "合格 不合格"),
        ("ko-KR", "cp949", "합격 불합격"),
        ("zh-CN", "utf-8", "pêche 是"),
        ("ru-RU", "utf-16", "да pêche"),
    ],
)
def test_a_few_words_are_read_in_the_code_page_of_the_language(language, encoding, words):
    content = text([i / 4, i * i, words.split()[i % 2]] for i in range(30)).encode(encoding)
    assert set(read("table", content, language=language).dataset.classes) == set(words.split())


def test_the_encoding_is_shown_and_can_be_changed():
    content = CSV.replace("no", "ręka").encode("cp1250")
    assert "encoding cp1252" in reading(content).summary
    assert reading(content, encoding="cp1250").dataset.classes == ("ręka", "yes")
    assert all(content.decode(encoding, "replace") for encoding in ENCODINGS)


@pytest.mark.parametrize("name", ["latin-99", "hex", "idna", "\0"])
def test_an_unknown_encoding(name):
    assert "There is no encoding" in refusal(CSV, encoding=name)


def column(*cells, separator="\t"):
    return text([["a", "b", "label"], *([cell, 7 * i % 5, i % 2] for i, cell in enumerate(cells))], separator)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "12,000", "7"], [1234.5, 12000, 7]),
        (["1.234,5", "12.000", "7"], [1234.5, 12000, 7]),
        (["1,234,567", "12,000", "7"], [1234567, 12000, 7]),
        (["1 234,5", "12\u202f000", "7\xa0000"], [1234.5, 12000, 7000]),
        (["2 926,688", "4 112,041", "7"], [2926.688, 4112.041, 7]),
        (["1'234.5", "12’000", "7"], [1234.5, 12000, 7]),
        (["1,23,456", "2,500", "7"], [123456, 2500, 7]),
        (["0,125", "1,250", "7"], [0.125, 1.25, 7]),
        (["12.5%", "7 %", "0.3"], [0.125, 0.07, 0.3]),
        (["$1,200.50", "$(35.00)", " $-   "], [1200.5, -35, 0]),
        (["R$ 1.200,50", "-R$ 980,00", "R$ 3,00"], [1200.5, -980, 3]),
        (["1 200,50 €", "-980,00 €", "-3,00 €"], [1200.5, -980, -3]),
        (["−1.5", "+2", "3-"], [-1.5, 2, -3]),
        (["1,5E-03", "2E+02", ",5"], [0.0015, 200, 0.5]),
        (["'1.5", '="2"', "１２"], [1.5, 2, 12]),
        (["TRUE", "false", "WAHR"], [1, 0, 1]),
        (["170 cm", "182cm", "165,5 cm"], [170, 182, 165.5]),
        (["20°C", "-3°C", "7 °C"], [20, -3, 7]),
        (["7/10", "10/10", "4.5/10"], [7, 10, 4.5]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    assert reading(column(*cells)).dataset.inputs[:, 0].tolist() == numbers


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["170 cm", "182 cm", "165 cm", "1.7 m"], "“a” is “1.7 m”, which is not a number"),
        (["50%", "60%", "80%", "70"], "“a” is “70”, which has no % sign"),
        (["5", "6", "8", "3l"], "“a” is “3l”, which is not a number"),
        (["5", "6", "8", "1_0"], "“a” is “1_0”, which is not a number"),
        (["5", "6", "8", "1e99"], "“a” is “1e99”, which is too large"),
    ],
)
def test_a_cell_unlike_its_column_costs_its_row(cells, reason):
    assert skipped(reading(column(*cells))) == {5: reason}


@pytest.mark.parametrize(
    ("cells", "separator", "as_point", "as_comma"),
    [
        (["1.200", "980", "12.000"], ";", [1.2, 980, 12], [1200, 980, 12000]),
        (["1.200", "980", "12.000"], "\t", [1.2, 980, 12], [1200, 980, 12000]),
        (["1,200", "980", "12,000"], "\t", [1200, 980, 12000], [1.2, 980, 12]),
        (['"1,200"', "980", '"12,000"'], ",", [1200, 980, 12000], [1.2, 980, 12]),
        (["1,5", "2.5", "3,25", "1.250"], ";", [1.5, 2.5, 3.25, 1.25], [1.5, 2.5, 3.25, 1250]),
    ],
)
def test_an_ambiguous_number_is_asked_about(cells, separator, as_point, as_comma):
    content = column(*cells, separator=separator)
    with pytest.raises(Question, match="could mean"):
        reading(content)
    assert reading(content, decimal=".").dataset.inputs[:, 0].tolist() == as_point
    assert reading(content, decimal=",").dataset.inputs[:, 0].tolist() == as_comma


@pytest.mark.parametrize(
    ("content", "inputs"),
    [("0,95 no\n-8,5 yes\n", [[0.95], [-8.5]]), ("3, 0\n5, 1\n", [[3], [5]]), ("3 ,0\n5 ,1\n", [[3], [5]])],
)
def test_a_comma_beside_blanks_is_a_decimal_mark_only_between_digits(content, inputs):
    assert reading(content).dataset.inputs.tolist() == inputs


def test_points_in_brackets_are_not_negative_amounts():
    assert "“(0,0)”, which is not a number" in refusal("(0,0) 0\n(0,1) 0\n(1,0) 0\n(1,1) 1\n")
    beside = reading('point,a,b,y\n"(1,2)",1.234,5,0\n"(3,4)",5.678,2,1\n')
    assert beside.dataset.inputs.tolist() == [[1.234, 5], [5.678, 2]]


@pytest.mark.parametrize("content", ["\t2\xa0624\tno\n\t3\xa0782\tyes\n", "2\xa0624  no\n3\xa0782  yes\n"])
def test_a_no_break_space_never_separates_cells(content):
    assert reading(content).dataset.inputs.tolist() == [[2624], [3782]]


def test_another_column_settles_the_mark():
    result = reading("a\tb\ty\n1.200\t0,5\t0\n980\t1,5\t1\n")
    assert result.dataset.inputs.tolist() == [[1200, 0.5], [980, 1.5]]
    assert "decimal comma" in result.summary


@pytest.mark.parametrize(("separator", "mark", "said"), [(",", ".", "point"), (";", ",", "comma")])
def test_the_separator_settles_its_usual_mark_and_says_so(separator, mark, said):
    result = reading(column(f"1{mark}234", f"5{mark}678", separator=separator))
    assert result.dataset.inputs[:, 0].tolist() == [1.234, 5.678]
    assert f"decimal {said}" in result.summary


def test_cells_pasted_from_a_form():
    result = reading(
        "Timestamp\tHours\tScore\tPassed?\n1/2/2024 10:00:00\t1.5\t20%\tFALSE\n"
        "1/2/2024 10:01:00\t2\t35%\tFALSE\n1/3/2024 9:00:00\t7\t80%\tTRUE"
    )
    assert result.dataset.inputs.tolist() == [[1.5, 0.2], [2, 0.35], [7, 0.8]]
    assert result.dataset.class_names == ("FALSE", "TRUE")
    assert result.left_out == {"Timestamp": "dates or times"}


def test_a_quoted_cell_may_hold_a_separator_or_a_line_end():
    result = reading('"hours,\nin all",score,passed\n' + text(ROWS))
    assert_is_the_table(result, ["hours, in all", "score", "passed"])


def test_a_quotation_mark_left_open_is_refused():
    assert "Row 3 opens a quotation mark" in refusal(CSV.replace("35,no", '35,"no'))


def test_decimal_commas_between_commas_are_refused():
    assert "semicolons" in refusal("a,b,y\n1,5,2,5,0\n2,5,3,1,1\n3,5,4,2,0\n")


@pytest.mark.parametrize(("separator", "row"), [(",", [1, 5, 40, "no"]), (" ", [40, "no"])])
def test_a_row_whose_cells_may_have_slid_is_skipped(separator, row):
    result = reading(text([*TABLE[:3], row, *TABLE[3:]], separator))
    assert_is_the_table(result)
    assert skipped(result) == {4: f"it has {len(row)} cells, but the table has 3 columns"}


def test_a_label_cut_off_is_no_class():
    result = reading(CSV + "5,50,ye")
    assert_is_the_table(result)
    assert "cut off" in skipped(result)[8]
