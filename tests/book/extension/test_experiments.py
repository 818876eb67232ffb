"""The workbooks' experiments on the built site, run by a real Pyodide in Chromium."""

import json
import re

import pages
import pytest
from playwright.sync_api import expect
from workbook_answers import Notebook, name_in, tables_in, tags
from workbook_page import DONE, PATIENCE, Box

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
# The digits' settings are turned down, to keep the test short. benchmarks/experiments.py runs them as they are.
SHORTER = {"k=12": "k=2", "largest_k=8": "largest_k=2"}


@pytest.fixture
def workbook(visit, python_runtime, served):
    return lambda name, **options: visit(f"{served}/chapters/workbook-{name}.html", **options)


@pytest.mark.parametrize("name", ["brown", "mit"])
def test_every_experiment_gives_the_numbers_that_it_gives_in_jupyter(workbook, name):
    page, notebook = workbook(name, **TABLET), Notebook(name)
    for stub in (cell.source for cell in notebook.cells if "exercise" in tags(cell)):
        Box(page, name_in(stub)).fill_in()
    for cell in notebook.experiments:
        source = re.sub("|".join(SHORTER), lambda found: SHORTER[found[0]], cell.source)
        box, expected = Box(page, source.partition("(")[0]), notebook.run(source)
        assert box.run("" if source == cell.source else source) == DONE, box.results.inner_text()
        shown = box.results.inner_html()
        assert tables_in(shown) == expected.tables
        assert re.findall(r'alt="(.*?)"', shown) == re.findall(r'alt="(.*?)"', expected.html.replace("&#x27;", "'"))
    page.wait_for_function("[...document.querySelectorAll('.pslib-results img')].every(img => img.naturalWidth)")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert pages.violations(page, ".pslib-results, .pslib-experiment") == []
    assert (page.outside, page.faults) == ([], [])


def test_a_result_waits_for_its_function_is_kept_and_says_when_it_is_out_of_date(workbook):
    page, asked = workbook("brown"), []
    page.context.on("request", lambda request: asked.append(request.url))
    function, table = Box(page, "lwrLinear"), Box(page, "tabulate_errors")
    expect(table.status).to_have_text("Press Run. It uses your lwrLinear.")
    assert table.run().startswith("✗") and "Waiting for lwrLinear" in table.results.inner_text()
    assert not any("/data/" in url for url in asked)

    function.fill_in(lambda code: code.replace("predictions = []", "predictions = [)"))
    table.run()
    expect(table.results).to_contain_text("There is an error in your code for lwrLinear. Line 8: SyntaxError")
    function.fill_in()
    assert table.run("tabulate_errors(ks=7, sigma=1)") == DONE
    assert [url.rpartition("/")[2] for url in asked if "/data/" in url] == ["brown_lwr.csv"]
    [[_, row]] = kept = tables_in(table.results.inner_html())
    assert row[0] == "7"

    page.reload()
    expect(table.status).to_have_text(DONE)
    assert tables_in(table.results.inner_html()) == kept and table.field.input_value().endswith("sigma=1)")
    other = page.context.new_page()
    other.goto(page.url)
    Box(other, "lwrLinear").field.press_sequentially("#")
    expect(table.status).to_contain_text("out of date: you have since changed lwrLinear.")
    table.press("Reset")
    expect(table.status).to_contain_text("changed lwrLinear and the settings.")
    table.press("Undo reset")
    Box(other, "lwrLinear").field.press("Backspace")
    expect(table.status).to_have_text(DONE)


def test_an_answer_may_call_an_earlier_one_and_its_result_then_follows_both(workbook):
    page = workbook("brown")
    kernel, function, table = Box(page, "Krbf"), Box(page, "lwrLinear"), Box(page, "tabulate_errors")
    kernel.fill_in(lambda code: f"def nothing():\n    return 0\n{code}")
    function.fill_in(lambda code: code.replace("predictions = []", "predictions = [] * nothing()"))
    function.press("Check")
    assert function.verdict().startswith("✓") and table.run() == DONE
    kernel.field.press("Control+End")
    kernel.field.press_sequentially("  # a comment\n\n")
    expect(table.status).to_have_text(DONE)
    kernel.field.press_sequentially("0")
    expect(table.status).to_contain_text("you have since changed Krbf.")


def test_a_long_run_shows_progress_holds_up_a_check_and_can_be_stopped(workbook):
    page = workbook("brown")
    estep, components = Box(page, "estep"), Box(page, "plot_components")
    estep.fill_in(lambda code: code.replace("logs = ", "while len(X) > 1000: pass\n    logs = "))
    Box(page, "mstep").fill_in()
    page.context.route("**/mnist.npz", lambda route: route.fulfill(status=503))
    components.run()
    expect(components.results).to_contain_text("The data could not be loaded")
    page.context.unroute("**/mnist.npz")

    components.press("Run")
    expect(components.status).to_have_text("Running EM…", timeout=PATIENCE)
    estep.press("Check")
    expect(estep.status).to_have_text("Waiting for the other code on this page to finish.")
    components.press("Stop")
    assert components.verdict() == "Stopped." and estep.verdict().startswith("✓")


def test_a_first_wrong_try_gets_a_nudge_and_the_formula_only_on_asking(workbook):
    box = Box(workbook("brown"), "quadratic_term")
    box.fill_in(lambda code: code.replace("np.outer(y, y) * K", "(y @ y) * K"))
    box.press("Check")
    assert box.verdict().startswith("✗ The quadratic term is not right yet.")
    assert not re.search("K_ij|expected", box.root.inner_text())
    box.root.get_by_text("Tell me the mistake").click()
    assert "y_i y_j K_ij" in box.root.inner_text()


def test_a_result_from_a_file_shows_only_text_tables_and_its_own_pictures(workbook):
    page = workbook("mit")
    box = Box(page, "svm_plot")
    markup = '<p onclick="x()">Mine</p><img src="https://example.org/a.png"><script>x()</script><a href="b">too</a>'
    record = {
        "when": 1,
        "source": box.stub,
        "outputs": [{"output_type": "display_data", "data": {"text/html": markup}}],
    }
    key = f"pslib:/_build/html/work/experiment/chapters/workbook-mit/{box.root.get_attribute('data-cell')}"
    page.evaluate("item => localStorage.setItem(...item)", [key, json.dumps(record)])
    page.reload()
    expect(box.status).to_have_text(DONE)
    assert box.results.locator("> div").inner_html() == "<p>Mine</p>too" and page.outside == []
    Box(page, "svm_offset").fill_in()
    expect(box.status).to_contain_text("you have since changed svm_offset")


def test_opened_as_a_file_an_experiment_says_where_it_can_run(visit, site):
    page = visit((site / "chapters/workbook-mit.html").as_uri())
    expect(page.locator(".pslib-experiment").first).to_contain_text("open it in Jupyter")
    assert "Waiting for" not in page.locator("article").first.inner_text()
