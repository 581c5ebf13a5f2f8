from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron import Dataset, Settings
from perceptron.export.link import make_link
from perceptron.library.examples import Example
from perceptron.library.experiment import Experiment, Moment

XOR = Experiment(Example("xor"), Settings(lift="products"), Moment(step=7))
TRICKS = ["</script><b>x", "![x](/trick)", '<a href="/trick">"""', "=1+1", ":red[$a$]"]


def table(rows, seed=0):
    inputs = np.random.RandomState(seed).normal(size=(rows, 4)).round(5)
    lines = [",".join(map(str, [*row, int(row[0] + row[1] > 0)])) for row in inputs]
    return "\n".join(["a,b,c,d,class", *lines]).encode()


def draw(tab, *spots):
    for name, across, down in spots:
        tab.press(f"Class {name}")
        tab.page.mouse.click(*tab.spot(across, down))
    tab.settle()


@pytest.mark.parametrize("source", ["drawing", "large upload"])
def test_a_link_opens_the_same_moment_on_a_restarted_server(visit, server, source):
    tab = visit().ready()
    if source == "drawing":
        tab.choose("Draw")
        draw(tab, (0, 0.3, 0.3), (0, 0.6, 0.45), (1, 0.7, 0.6), (1, 0.4, 0.5))
    else:
        tab.upload("large.csv", table(1400))
    tab.type("Learning rate", "0,03")
    tab.press("First", "Next update", "Next update", "Next update")
    assert "lab=" not in tab.page.url
    link = tab.share()
    assert "#lab=" in link
    server.kill()
    server.start()
    other = visit(link).ready()
    other.is_at(3)
    assert (
        other.view.locator(".pl-sum").all_text_contents() == tab.view.locator(".pl-sum").all_text_contents()
    )
    expect(other["result"]).to_have_text(tab["result"].text_content())
    assert "lab=" not in other.page.url
    expect(other.view.get_by_role("radio", name="step")).to_be_checked()
    expect(other.view.get_by_role("textbox", name="Learning rate")).to_have_value("0.03")


@pytest.mark.parametrize("page", ["Data", "Compare", "Lessons", "Practice"])
def test_a_link_works_on_every_page(visit, server, page):
    tab = visit(make_link(XOR, server.url + page).url).settle()
    tab.visit("Train")
    tab.is_at(7)


@pytest.mark.parametrize("mark", ["?", "#"])
def test_a_link_works_under_a_base_path(visit, serve, mark):
    server = serve(STREAMLIT_SERVER_BASE_URL_PATH="school/lab")
    tab = visit(make_link(XOR, server.url).url.replace("#", mark)).ready()
    tab.is_at(7)
    assert tab.share().startswith(f"{server.url}#lab=")


@pytest.mark.parametrize("mark", ["?", "#"])
def test_a_link_works_in_a_frame_like_community_clouds(visit, serve, mark):
    server = serve(STREAMLIT_SERVER_BASE_URL_PATH="~/+")
    outside = server.url.removesuffix("~/+/")
    token = make_link(XOR, outside).url.partition("#")[2]
    framed = visit(f"{server.url}_stcore/health")
    host_page = """<body style="margin:0"><iframe style="width:100vw;height:100vh;border:0"></iframe>
        <script>document.querySelector("iframe").src = "/~/+/" + location.search</script>"""
    framed.page.route(
        lambda url: urlsplit(url).path == "/",
        lambda route: route.fulfill(body=host_page, content_type="text/html"),
    )
    framed.page.goto(f"{outside}{mark}{token}")
    framed.view = framed.page.frame_locator("iframe")
    framed.is_at(7)
    assert framed.share().startswith(f"{outside}#lab=")


@pytest.mark.parametrize("mark", ["?", "#"])
def test_a_cut_link_gets_a_message_and_the_start_page(visit, server, mark):
    tab = visit(make_link(XOR, server.url).url[:-9].replace("#", mark)).ready()
    tab.sees("This link is cut off.")
    expect(tab["result"]).to_contain_text("Converged after 4 epochs")


@pytest.mark.parametrize("rows", [40, 200_000], ids=["small", "too large for session storage"])
def test_work_survives_a_page_switch_a_reload_and_a_restart(visit, server, rows):
    tab = visit().ready()
    tab.choose("Draw")
    draw(tab, (0, 0.3, 0.3), (1, 0.7, 0.6))
    drawn = tab["equation"].text_content()
    tab.upload("mine.csv", table(rows))
    tab.type("Learning rate", "0.25")
    tab.press("First", "Next update", "Next update")
    result = tab["result"].text_content()

    def is_all_there():
        expect(tab["notes"]).to_contain_text(f"mine.csv: {rows:,} rows")
        expect(tab["result"]).to_have_text(result)
        expect(tab.view.get_by_role("textbox", name="Learning rate")).to_have_value("0.25")
        tab.is_at(2)

    tab.visit("Practice")
    tab.visit("Train")
    is_all_there()
    tab.page.reload()
    is_all_there()
    tab.settle()
    server.kill()
    server.start()
    expect(tab["stApp"]).to_have_attribute("data-test-connection-state", "CONNECTED")
    tab.settle()
    is_all_there()
    tab.type("Learning rate", "0.1")
    tab.choose("Draw")
    expect(tab["equation"]).to_have_text(drawn)


def test_a_link_opened_in_a_tab_keeps_that_tabs_drawing(visit, server):
    tab = visit().ready()
    tab.choose("Draw")
    draw(tab, (0, 0.3, 0.3), (1, 0.7, 0.6))
    tab.page.goto(make_link(XOR, server.url).url)
    tab.is_at(7)
    tab.choose("Draw")
    expect(tab["drawing"]).to_be_visible()
    expect(tab["result"]).to_contain_text("Converged")


def test_points_drawn_while_the_server_is_down_are_kept(visit, server):
    tab = visit().ready()
    tab.choose("Draw")
    draw(tab, (0, 0.3, 0.3))
    server.kill()
    expect(tab["stApp"]).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    tab.button("Class 1").dispatch_event("click")
    tab.page.mouse.click(*tab.spot(0.9, 0.8))
    server.start()
    expect(tab["result"]).to_contain_text("Converged")


def test_visitors_never_see_each_others_data_and_none_of_it_is_written_down(visit, serve, tmp_path):
    server = serve(TMPDIR=str(tmp_path), HOME=str(tmp_path))
    first, second = visit(server.url).ready(), visit(server.url).ready()
    first.upload("same.csv", table(40_000).replace(b"a,", b"secret,", 1))
    second.upload("same.csv", table(30, seed=1))
    expect(first["notes"]).to_contain_text("40,000 rows")
    for page in ("Data", "Compare", "Train"):
        second.visit(page)
        assert "secret" not in second.page.content()
    expect(second["notes"]).to_contain_text("30 rows")
    assert "secret" not in server.log.read_text()
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"secret" in path.read_bytes()]


def test_users_text_stays_text_on_every_page_and_in_the_offline_file(visit, tmp_path):
    inputs = np.random.RandomState(0).normal(size=(12, 3)).round(1)
    data = Dataset(inputs, [TRICKS[i % 3] for i in range(12)], features=TRICKS[:3], label=TRICKS[3])
    tab = visit(Experiment(data, Settings(epochs=5), Moment(step=2), TRICKS[0], " ".join(TRICKS)))
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))

    def is_text(tab):
        assert (
            tab.page.evaluate(
                "document.querySelectorAll('svg a, .katex, [href*=trick], [src*=trick]').length"
            )
            == 0
        )

    tab.ready().sees(" ".join(TRICKS))
    is_text(tab)
    tab.share()
    (tmp_path / "run.html").write_bytes(tab.download("Web page"))
    tab.press("Close")
    tab.settle().press("Use the model")
    tab.view.get_by_role("radio", name="Try a point").click()
    is_text(tab.settle())
    tab.press("Close")
    for page in ("Data", "Compare"):
        tab.visit(page)
        is_text(tab.ready() if page == "Compare" else tab)
    assert not [url for url in asked if "trick" in url]

    offline = visit((tmp_path / "run.html").as_uri(), offline=True)
    offline.is_at(2)
    offline.sees(" ".join(TRICKS))
    expect(offline.view.locator(".pl-plot .main-svg").first).to_be_attached()
    offline.press("Next update")
    offline.is_at(3)
    is_text(offline)


def test_an_experiment_file_opens_again_and_a_link_can_hide_the_controls(visit):
    tab = visit(XOR).ready()
    tab.share()
    tab.type("Title", "Week 3")
    tab.view.get_by_text("Open with the controls hidden").click()
    link, file = tab.settle()["link"].text_content(), tab.download("Experiment file")

    student = visit(link).ready()
    student.sees("Week 3")
    expect(student.view.get_by_role("radio", name="sigmoid")).to_have_count(0)
    student.press("Show the controls")
    expect(student.view.get_by_role("radio", name="sigmoid")).to_be_visible()

    other = visit().ready()
    other.choose("Upload")
    other.send("x.json", file)
    other.is_at(7)
    other.sees("Week 3")
