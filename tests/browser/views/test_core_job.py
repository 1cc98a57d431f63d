"""Textbook results read off the page. Every expected value is R's."""

import re

import pytest
from playwright.sync_api import expect

from harness.pages import open_file, show_view
from reference.sources import outside_file


def expect_line(page, table, *cells):
    """The table has a line that begins with these cells."""
    line = page.get_by_role("table", name=table).get_by_role("row")
    pattern = re.compile("^" + r"\s*".join(map(re.escape, cells)))
    expect(line.filter(has_text=pattern)).to_have_count(1)


def test_trees(open_page):
    page = open_page()
    expect_line(page, "Coefficients", "(Intercept)", "-36.94", "3.365", "-10.98", "< 0.0001")
    expect_line(page, "Coefficients", "Girth", "5.066", "0.2474", "20.48")
    expect_line(page, "The model as a whole", "4.252", "29", "0.9353", "0.9331", "419.4")
    page.get_by_text("Computer output").click()
    expect(page.locator("pre")).to_contain_text("-8.065 -3.107  0.152  3.495  9.587")
    page.get_by_text("Fitted values and residuals").click()
    expect_line(page, "Fitted values and residuals", "1", "10.3", "5.103")
    show_view(page, "Predict")
    page.get_by_role("textbox", name="Girth (in)").fill("10 15 20")
    for line in (("1", "10", "13.72"), ("2", "15", "39.04"), ("3", "20", "64.37")):
        expect_line(page, "Predicted Volume", *line)


def test_mtcars(open_page):
    page = open_page("?example=mtcars")
    expect_line(page, "Coefficients", "(Intercept)", "37.29", "1.878")
    expect_line(page, "Coefficients", "wt", "-5.344", "0.5591", "-9.56", "< 0.0001")
    expect_line(page, "The model as a whole", "3.046", "30", "0.7528", "0.7446", "91.38")
    show_view(page, "Predict")
    page.get_by_role("textbox", name="Weight (1000 lb)").fill("2 3")
    expect_line(page, "Predicted mpg", "1", "2", "26.60", "24.82", "28.37", "20.13", "33.06")
    expect_line(page, "Predicted mpg", "2", "3", "21.25", "20.12", "22.38", "14.93", "27.57")


def test_cars(open_page):
    page = open_page()
    page.get_by_label("Data set").select_option("example:cars")
    page.get_by_text("More options").click()
    page.get_by_label("Digits in tables").select_option("7")
    for term, estimate, error, p in (
        ("(Intercept)", -17.57909, "6.758440", 1.231882e-02),
        ("speed", 3.932409, "0.4155128", 1.489836e-12),
    ):
        cells = (
            page.get_by_role("table", name="Coefficients")
            .get_by_role("row", name=term)
            .locator("td")
        )
        expect(cells.nth(1)).to_have_text(error)
        assert float(cells.nth(0).inner_text()) == pytest.approx(estimate, abs=5e-7)
        assert float(cells.nth(3).inner_text()) == p
    show_view(page, "Data")
    speed = ("50", "0", "15.40000", "5.287644", "4", "12", "15", "19", "25")
    expect_line(page, "Summary", "speed", *speed)


def test_a_newcomer_opens_advertising(open_page):
    content = outside_file("files/Advertising.csv").read_bytes()
    page = open_page()
    open_file(page, content, "Advertising.csv")
    expect(page.get_by_label("Formula")).to_have_value("sales ~ TV")
    page.get_by_role("checkbox", name="radio").check()
    expect(page.locator(".equation")).to_contain_text(
        "sales = 2.921 + 0.04575 × TV + 0.1880 × radio"
    )
    expect(page.locator(".solid canvas").first).to_be_visible()
    show_view(page, "Diagnose")
    expect(page.locator(".js-plotly-plot").nth(3)).to_be_attached()
    show_view(page, "Predict")
    page.get_by_role("textbox", name="TV").fill("100")
    page.get_by_role("textbox", name="radio").fill("20")
    predicted = ("11.26", "10.99", "11.53", "7.930", "14.58")
    expect_line(page, "Predicted sales", "1", "100", "20", *predicted)
    show_view(page, "Least squares")
    expect(page.locator(".solid canvas").first).to_be_visible()


def test_paste_drop_and_a_data_url(open_page, serve):
    other = serve({"marks.csv": b"hours,score\n1,3\n2,5\n4,9.5\n"}, name="localhost")
    page = open_page(f"?data={other.url}marks.csv&formula=hours~score&view=predict", allow="404")
    expect(page.get_by_role("table", name="Predicted hours")).to_be_visible()
    page.get_by_role("button", name="Paste", exact=True).click()
    page.get_by_role("dialog").get_by_role("textbox").fill("a\tb\n1\t2,5\n3\t4\n4\t7")
    page.get_by_role("button", name="Use this data").click()
    expect(page.get_by_label("Formula")).to_have_value("b ~ a")
    transfer = page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["p,q\\n1,2\\n5,3\\n2,8"], "dropped.csv"));
        return transfer;
    }""")
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})
    expect(page.get_by_label("Formula")).to_have_value("q ~ p")
    missing = open_page(f"?data={other.url}absent.csv", allow="404")
    expect(missing.get_by_role("alert")).to_contain_text("error 404")


def test_markup_stays_text_in_the_page_and_its_plots(open_page):
    page = open_page()
    name = "<a href='x'><b>%{y}</b></a><img src=x>"
    open_file(page, f"{name},y\n1,2\n5,3\n2,8\n", "<i>.csv")
    expect(page.locator(".xtitle")).to_have_text(name)
    expect(page.locator("main a, main img, .side img, .side i, .modebar-btn")).to_have_count(0)
