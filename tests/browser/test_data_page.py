import io

import openpyxl
from playwright.sync_api import expect

from tests.cli.test_cases import FOLDER

PETS = b"""Our pets

mass,legs,colour,kind
4,4,grey,cat
30,4,brown,dog
3.5,3,grey,cat
1,2,brown,hen
2,2,grey,hen
"""


def test_an_upload_shows_its_guesses_and_each_can_be_changed(visit):
    tab = visit("Data").settle()
    tab.upload("pets.csv", PETS)
    expect(tab.view.get_by_role("spinbutton", name="Header row")).to_have_value("3")
    tab.view.get_by_role("checkbox", name="hen").click()
    tab.pick("Positive class", "cat")
    tab.sees("3 rows")
    tab.sees("label “kind” (“cat” is positive)")
    tab.pick("Label", "colour")
    tab.sees("5 rows · header in row 3 · label “colour”")


def test_a_typed_cell_takes_a_decimal_comma_or_a_word_and_is_trained_on(visit, photograph):
    tab = visit("Data").settle()
    tab.press("Type a new table")
    tab.sees("Typed table: 2 rows")
    tab.settle()
    tab.type("x, row 2", "2,75")
    tab.type("output, row 2", "cat")
    tab.sees("(“cat” is positive)")
    photograph(tab, "typed")
    tab.visit("Train")
    tab.ready().press("Next row")
    expect(tab.view.locator(".pl-net")).to_contain_text("2.75")


def test_a_point_is_tried_with_the_words_of_a_text_column(visit):
    tab = visit().ready()
    tab.upload("days.csv", b"sky,wind,play\nsun,1,yes\nsun,2,yes\nrain,1,no\nrain,2,no\nsun,3,yes\n")
    tab.press("Use the model")
    tab.view.get_by_role("radio", name="Try a point").click()
    tab.type("wind", "1,5")
    tab.sees("The model says: no")
    tab.pick("sky", "sun")
    tab.sees("The model says: yes")


def test_a_typed_point_means_what_the_file_means_and_asks_where_it_cannot_tell(visit):
    tab = visit().ready()
    tab.upload("pay.csv", b"pay,rent,loan\n20000,400,no\n30000,500,no\n80000,1100,yes\n95000,1500,yes\n")
    tab.press("Use the model")
    tab.view.get_by_role("radio", name="Try a point").click()
    tab.box("pay").fill("$90,000")
    tab.box("rent").fill("1,200")
    tab.press("1200")
    tab.sees("The model says: yes")
    tab.sees("for pay = 90000, rent = 1200.")


def test_a_weak_guess_shows_the_table_and_asks(visit, photograph):
    tab = visit().ready()
    tab.upload("across.txt", (FOLDER / "across_no_names.txt").read_bytes())
    tab.press("Turn it: each column is one example")
    tab.sees("12 rows")
    tab.send("no_label.txt", (FOLDER / "no_label.txt").read_bytes(), "Spreadsheet")
    tab.sees("Which column holds the classes?")
    expect(tab["cells"]).to_be_visible()
    photograph(tab, "asked")
    tab.send("its_labels.txt", (FOLDER / "its_labels.txt").read_bytes(), "File of labels")
    tab.sees("21 rows")


def test_the_encoding_suits_the_browsers_language_and_can_be_changed(visit):
    content = (FOLDER / "short_gbk.csv").read_bytes()
    chinese, english = visit("Data", locale="zh-CN"), visit("Data", locale="en-GB")
    for tab in (chinese, english):
        tab.upload("short.csv", content)
    english.pick("Encoding (a guess)", "Chinese, simplified")
    for tab in (chinese, english):
        tab.sees("“是” is positive")


def test_the_sheet_and_the_header_can_be_corrected_after_an_edit(visit):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, first in ((book.active, 1), (book.create_sheet("Spring"), 50)):
        for row in [
            ("x", "y", "result"),
            *((first + n * n % 7, n % 3, ("no", "yes")[n % 2]) for n in range(6)),
        ]:
            sheet.append(row)
    book.save(file)
    tab = visit("Data")
    tab.upload("terms.xlsx", file.getvalue())
    tab.sees("sheet “Sheet”")
    tab.type("x, row 4", "77")
    tab.pick("Sheet", "Spring")
    expect(tab.box("x, row 4")).to_have_value("54")
    tab.pick("Sheet", "Sheet")
    tab.type("Header row (0 for none)", "0")
    expect(tab.box("x1, row 4")).to_have_value("77")


def test_quick_typing_down_a_column_loses_no_cell_and_a_block_can_be_pasted(visit):
    tab = visit("Data").settle()
    tab.box("x1, row 1").click()
    tab.page.keyboard.type("".join(f"{100 + n}\n" for n in range(25)))
    tab.box("x1, row 31").evaluate("""(box) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "7\\t8\\t1\\r\\n5\\t6\\t0\\r\\n");
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }""")
    tab.page.reload()
    tab.sees("32 rows")
    column = (
        tab["cells"].locator("td:nth-child(2) input").evaluate_all("boxes => boxes.map(box => box.value)")
    )
    assert column[:25] + column[30:32] == [*map(str, range(100, 125)), "7", "5"]
