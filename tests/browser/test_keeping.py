"""Work stays, a button acts on what is typed, and a refusal is seen. Nobody waits for the server."""

import io
import json
import re
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

import openpyxl
import pytest
from playwright.sync_api import expect

from perceptron import Dataset, Settings
from perceptron.export.link import make_link, read_link
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment
from perceptron.tables import MAX_BYTES
from tests.browser.test_sharing import draw, table

DRAWN = Experiment(Dataset([[-2, 1], [2, -1]], [0, 1], drawn=True), board=((-9, 9), (-6, 6)))


def radio(tab, name):
    return tab.view.get_by_role("radio", name=name, exact=True)


def rows_in_use(tab):
    tab.share()
    rows = len(json.loads(tab.download("Experiment file"))["data"]["codes"])
    tab.press("Close")
    return rows


def test_clicks_during_a_restart_add_to_the_work_and_never_replace_it(visit, server):
    tab = visit(DRAWN).ready()
    tab.upload("large.csv", table(12_000))
    server.kill()
    radio(tab, "sign").click()
    server.start()
    expect(tab["stApp"]).to_have_attribute("data-test-connection-state", "CONNECTED")
    radio(tab, "fixed").click()
    tab.page.reload()
    expect(tab["notes"]).to_contain_text("large.csv: 12,000 rows")
    for name in ("sign", "fixed"):
        expect(radio(tab, name)).to_be_checked()
    tab.choose("Draw")
    assert rows_in_use(tab) == 2


@pytest.mark.parametrize("mark", ["#", "?"])
def test_back_never_opens_a_link_again(visit, server, mark):
    tab = visit(f"{server.url}_stcore/health")
    tab.page.goto(make_link(DRAWN, server.url).url.replace("#", mark))
    draw(tab.ready(), (1, 0.7, 0.3))
    tab.box("Learning rate").fill("0.7")
    tab.visit("Practice")
    for move in (tab.page.go_back, tab.page.go_back, tab.page.go_forward):
        move()
        assert "lab=" not in tab.page.url
    expect(tab.box("Learning rate")).to_have_value("0.7")
    assert rows_in_use(tab) == 3


def test_whatever_replaces_a_drawing_is_undone_on_any_page_after_a_reload(visit, server, photograph):
    tab = visit().ready()
    tab.choose("Draw")
    draw(tab, (0, 0.3, 0.3), (0, 0.4, 0.3), (1, 0.7, 0.6))
    tab.page.goto(make_link(DRAWN, server.url).url)
    tab.sees("Undo brings back the drawing of 3 points.")
    tab.pick("Start from", "XOR", wait=False)
    tab.pick("Start from", "AND gate", wait=False)
    tab.press("Clear")
    tab.visit("Lessons")
    tab.page.reload()
    tab.press("Undo", "Undo", "Undo")
    tab.visit("Train")
    assert rows_in_use(tab) == 2
    tab.press("Bring back")
    photograph(tab, "earlier data")
    tab.press("The drawing of 3 points")
    assert rows_in_use(tab) == 3
    tab.page.keyboard.press("Control+z")
    assert rows_in_use(tab) == 2


def test_a_copied_tab_and_a_large_file_cost_the_first_tab_nothing(visit):
    tab = visit().ready()
    tab.upload("first.csv", table(200_000))
    copy = tab.copy()
    expect(copy["notes"]).to_contain_text("first.csv")
    copy.upload("second.csv", table(20_000, seed=1))
    copy.page.reload()
    expect(copy["notes"]).to_contain_text("second.csv")
    copy.page.close()
    tab.box("Learning rate").fill("0.37")
    tab.page.reload()
    expect(tab["notes"]).to_contain_text("first.csv: 200,000 rows")
    expect(tab.box("Learning rate")).to_have_value("0.37")


def test_a_restart_keeps_a_dialog_a_sweep_and_an_upload_on_its_way(visit, server):
    tab = visit("Compare")
    tab.choose("Sweep")
    tab.box("Number of runs").fill("7")
    tab.view.get_by_role("button", name=re.compile("^Train")).click()
    tab.sees("7 runs converged")
    tab.visit("Train")
    tab.share()
    tab.box("Title").fill("Week 3")
    tab.box("Note to the class").fill("Mind the bias")
    server.restart()
    tab.page.keyboard.type(" too")
    expect(tab["stApp"]).to_have_attribute("data-test-connection-state", "CONNECTED")
    tab.settle()
    shared = read_link(tab["link"].text_content())
    assert (shared.title, shared.note) == ("Week 3", "Mind the bias too")
    tab.press("Close")
    tab.visit("Compare")
    tab.sees("7 runs converged")
    tab.choose("Upload")
    server.kill()
    tab.send("late.csv", table(30_000))
    server.start()
    tab.settle().visit("Train")
    expect(tab["notes"]).to_contain_text("late.csv")


def test_a_large_upload_that_a_reload_cuts_off_is_named(visit, server):
    tab = visit().ready()
    tab.choose("Upload")
    server.kill()
    tab.send("late.csv", table(30_000))
    tab.page.on("dialog", lambda warning: warning.accept())
    tab.page.goto("about:blank")
    server.start()
    tab.page.goto(server.url)
    tab.sees("late.csv: The upload was cut off.")


def test_a_double_click_unpins_one_run(visit):
    tab = visit("Compare")
    for rate in "123":
        tab.box("Learning rate").fill(rate)
        tab.press("Pin this run")
    tab.button("Unpin run C").wait_for()
    tab.button("Unpin run A").dblclick(delay=150)
    expect(tab.settle()["comparison"].locator(".pl-heading strong")).to_have_text(
        ["learning rate: 2", "learning rate: 3"]
    )


def test_buttons_act_on_what_is_typed_with_no_enter(visit):
    tab = visit(permissions=["clipboard-read", "clipboard-write"]).ready()
    tab.box("Learning rate").fill("0.6")
    tab.press("Share")
    tab.box("Title").press_sequentially("Monday")
    tab.press("Copy link")
    expect(tab.button("Copy link").or_(tab.view.locator("[data-done]"))).to_have_attribute(
        "data-done", "Copied"
    )
    copied = read_link(tab.page.evaluate("navigator.clipboard.readText()"))
    assert (copied.title, copied.settings) == ("Monday", Settings(rate=0.6))
    tab.box("Title").fill("Tuesday")
    assert json.loads(tab.download("Experiment file"))["title"] == "Tuesday"
    tab.press("Close")

    tab.visit("Practice")
    tab.press("Worksheets to print")
    tab.box("Different exercises").fill("32")
    files = []
    tab.page.on("download", lambda file: files.append(file))
    with tab.page.expect_download(lambda _: len(files) == 2):
        tab.press("Worksheets", "Answer key")
    for file in files:
        cells = str(list(openpyxl.load_workbook(io.BytesIO(file.path().read_bytes())).active.values)).lower()
        assert ("exercise 32" in cells, "exercise 33" in cells) == (True, False)


def test_every_refusal_is_seen_where_it_happened(visit, photograph):
    tab = visit().ready()
    side = tab["stSidebar"].get_by_role("alert")
    tab.choose("Upload")
    tab.send("huge.csv", b"1,2\n" * 7_000_000)
    expect(side).to_have_text("huge.csv: The file is larger than 25 MB, which is the most.")
    tab.send("notes.pdf", b"%PDF-1.7\n\xe2\xe3\xcf\xd3\x00\x01")
    expect(side).to_have_text(re.compile("^notes.pdf: This file is neither"))
    photograph(tab, "a PDF")
    tab.choose("Example")
    tab.type("Learning rate", "fast")
    expect(side).to_contain_text("Learning rate must be")
    expect(tab.box("Learning rate")).to_have_value("fast")
    tab.type("Learning rate", "0.1")
    expect(side).to_have_count(0)


def test_an_export_that_is_too_large_says_why(visit):
    tab = visit(Experiment(Example("overlap", 5000), Settings(activation="sigmoid"))).ready()
    tab.share()
    tab.view.get_by_role("button", name="Table of the updates").click()
    expect(tab.view.get_by_role("dialog").get_by_role("alert")).to_contain_text("The most is")


def test_the_point_past_the_limit_is_refused_with_the_limit(visit):
    points = Example("blobs", 5000).dataset
    tab = visit(Experiment(Dataset(points.inputs, points.labels, drawn=True))).ready()
    tab.page.mouse.click(*tab.spot(0.9, 0.2))
    tab.sees("The board holds at most 5,000 points.")


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"], ids=["another site", "another port"])
def test_an_upload_works_in_a_frame(visit, server, host):
    """This browser, like any in private mode, denies storage to another site's frame."""
    page = f'<iframe src="{make_link(DRAWN, server.url).url}" style="width:99vw;height:95vh"></iframe>'

    class CoursePage(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + page.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), CoursePage) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        try:
            tab = visit(f"http://{host}:{site.server_port}/")
            tab.view = tab.page.frame_locator("iframe")
            tab.ready().upload("mine.csv", table(40))
            if host == "localhost":
                tab.sees("a reload would lose your work")
                tab.press("OK")
            else:
                tab.page.reload()
            expect(tab["notes"]).to_contain_text("mine.csv: 40 rows")
            assert rows_in_use(tab) == 40
        finally:
            site.shutdown()
    tab.hosts.discard("localhost")


def test_a_setting_stays_with_the_data_that_it_was_made_for(visit):
    tab = visit(Experiment(Example("xor"), title="Week 3")).ready()
    tab.view.locator(".st-key-verdict .lab-primary").click()
    tab.pick("Example", "A cloud in 3D", wait=False)
    expect(tab["player"]).to_have_attribute("data-picture", "space")
    expect(tab.view.get_by_text("Week 3")).to_have_count(0)
    tab.pick("Example", "XOR", wait=False)
    tab.sees("No line can")

    tab.visit("Lessons")
    tab.press("Open in Train")
    tab.sees("Converged")


def test_a_lesson_starts_at_its_start_and_start_again_rewinds(visit):
    tab = visit("Lessons").ready()
    tab.pick("Lesson", "6.")
    tab.press("Last")
    tab.pick("Lesson", "2.")
    tab.is_at(0)
    tab.press("Next update")
    tab.is_at(1)
    tab.press("Start again")
    tab.is_at(0)


def test_a_pinned_run_opens_at_the_class_that_was_clicked(visit):
    tab = visit(Experiment(Example("iris"), Settings(epochs=20))).ready()
    tab.visit("Compare")
    tab.pick("Unit", "virginica")
    tab.press("Pin this run", "Open run A")
    expect(tab["result"]).to_contain_text("virginica against the rest")


def test_a_link_shows_the_board_and_the_overlay_that_its_maker_saw(visit, tmp_path):
    ranges = "() => ['xaxis', 'yaxis'].map((it) => document.querySelector('.pl-plot')._fullLayout[it].range)"
    tab = visit().ready()
    tab.choose("Draw")
    draw(tab, (0, 0.45, 0.45), (0, 0.48, 0.4), (1, 0.55, 0.5))
    tab.press("Widest margin")
    other = visit(tab.share()).ready()
    (tmp_path / "run.html").write_bytes(tab.download("Web page"))
    offline = visit((tmp_path / "run.html").as_uri())
    for each in (other, offline):
        expect(each.button("Widest margin")).to_have_attribute("aria-pressed", "true")
        expect(each.view.locator(".pl-plot .main-svg").first).to_be_attached()
        assert all(low <= -5 and high >= 5 for low, high in each.page.evaluate(ranges))
    assert other.page.evaluate(ranges) == tab.page.evaluate(ranges)


def test_a_presented_slider_moves_the_plane_while_it_is_dragged(visit):
    tab = visit("Lessons").ready()
    tab.pick("Lesson", "3.")
    tab.press("Present")
    box = tab["player"].get_by_role("slider", name="Threshold").bounding_box()
    tab.page.mouse.move(box["x"] + 0.38 * box["width"], box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] + 20, box["y"] + box["height"] / 2, steps=12)
    expect(tab["equation"]).to_contain_text("− 1.6 = 0")
    tab.page.mouse.up()


def test_typing_goes_on_while_the_server_is_down_for_long(visit, server):
    tab = visit("Data").settle()
    tab.box("x1, row 1").click()
    server.kill()
    for number in range(100, 124):  # Streamlit's own notice comes within these
        tab.page.keyboard.type(f"{number}\n", delay=90)
    server.start()
    column = tab.settle()["cells"].locator("td:nth-child(2) input")
    assert column.evaluate_all("all => all.map((box) => box.value)")[:24] == list(map(str, range(100, 124)))


def test_a_step_and_a_link_go_with_the_rate_that_was_typed_just_before(visit):
    tab = visit().ready()
    tab.box("Learning rate").fill("0.01")
    tab.press("Next update", "Next update")
    tab.settle().is_at(2)
    tab.press("Last")
    tab.box("Learning rate").fill("0.001")
    tab.share()
    assert read_link(tab.settle()["link"].text_content()).moment.step == tab.steps > 500


def test_double_clicks_escape_and_a_second_paste(visit):
    tab = visit("Data").settle()
    tab.button("Type a new table").dblclick(delay=200)
    tab.box("x, row 2").fill("55")
    tab.page.keyboard.press("Escape")
    expect(tab.box("x, row 2")).to_have_value("1")
    expect(tab.settle().button("Bring back")).to_have_count(0)
    for cells, rows in (("a\tclass\n1\tno\n2\tyes\n", 2), ("b\tclass\n1\tno\n2\tno\n7\tyes\n", 3)):
        tab.press("Paste")
        expect(tab.box("Cells copied from a spreadsheet")).to_be_focused()
        tab.page.keyboard.insert_text(cells)
        tab.press("Use these cells")
        tab.sees(f"Pasted cells: {rows} rows ·")


def test_a_file_of_the_largest_size_arrives_and_outlasts_a_reload(visit):
    """Its notes don't compress, so it is as large on its way back."""
    lines = (b"%d,%s,%d\n" % (n % 7, b64encode(Random(n).randbytes(7_500)), n % 7 > 3) for n in range(2_600))
    content = b"x,notes,class\n" + b"".join(lines)
    assert 0.99 * MAX_BYTES < len(content) <= MAX_BYTES
    tab = visit().ready()
    tab.upload("largest.csv", content)
    tab.page.reload()
    expect(tab["notes"]).to_contain_text("largest.csv: 2,600 rows")
