"""A working copy in a real JupyterLab, started by `pslib lab`."""

import json
import lzma
import re
from pathlib import Path

import nbformat
import pages
import pytest
from books import command, list_pages
from playwright.sync_api import expect

from pslib.teaching import markup

VIEW, STATE = (f"application/vnd.jupyter.widget-{kind}+json" for kind in ("view", "state"))

# All that a notebook shows, without its code and its formulas.
PROSE = """() => jupyterapp.shell.currentWidget.content.widgets.map(cell => {
  const copy = cell.node.cloneNode(true);
  copy.querySelectorAll('.jp-CodeMirrorEditor, .jp-InputPlaceholder, .katex, pre, style').forEach(n => n.remove());
  return copy.textContent + (cell.node.querySelector('.katex-error') ? ' BAD MATHS' : '');
}).join(' ')"""
ARROW = "summary => [getComputedStyle(summary).display, getComputedStyle(summary).listStyleType]"
ALL_DRAWN = """() => jupyterapp.shell.currentWidget.content.widgets.every(cell =>
  cell.model.type !== 'markdown' || cell.node.querySelector('.myst :is(p, h1, h2, h3, details)'))"""


def test_the_first_page_opens_and_links_lead_to_their_sections(lab):
    citing = lab.write("citing.ipynb", "from pslib.teaching import plots")
    notebook = nbformat.read(citing, 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("[a paper](bibliography.ipynb#cell-id=cortes-and-vapnik-1995)"))
    nbformat.write(notebook, citing)
    with lab.open() as page:
        expect(page.get_by_role("heading", name="Margins, Mixtures and Priors")).to_be_in_viewport()
        expect(page.get_by_role("menubar")).not_to_contain_text("nbgrader", ignore_case=True)
        page.get_by_role("link", name="the discriminant", exact=True).click()
        expect(page.get_by_role("heading", name="The discriminant (MIT 1-5)")).to_be_in_viewport(timeout=lab.PATIENCE)
        lab.open_tab(citing.name)
        page.locator(".jp-Notebook:visible").get_by_role("link", name="a paper").click()
        expect(page.get_by_role("heading", name="Cortes and Vapnik 1995")).to_be_in_viewport(timeout=lab.PATIENCE)
        page.locator(".jp-DirListing-item", has_text="glossary.md").dblclick()
        expect(page.get_by_role("heading", name="Glossary")).to_be_visible()


def test_a_chapter_is_edited_run_and_saved(lab):
    path = lab.book / "chapters/01-kernels.ipynb"
    notebook = nbformat.read(path, 4)
    false_claim = "from pslib.teaching.prose import progress\nsay(claim(sum(progress(range(9))) < 0, 'False.'))"
    notebook.cells.append(nbformat.v4.new_code_cell(false_claim))
    notebook.cells.append(nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Password(description='Secret')"))
    nbformat.write(notebook, path)

    with lab.open(path.name) as page:
        page.locator(".jp-InputPrompt").first.click()
        page.keyboard.press("ControlOrMeta+Shift+ArrowRight")  # opens every folded heading
        lab.run_all()
        page.wait_for_function(ALL_DRAWN)
        pages.type_into(page.get_by_label("Secret"), "swordfish\n")
        lab.scroll_to("steps.predict(")
        veiled = page.locator(".pslib-veiled").first.element_handle()
        page.get_by_role("button", name="Skip, and show me").first.click()
        assert "pslib-veiled" not in veiled.get_attribute("class")
        slider = page.locator(".pslib-live").first
        before = slider.locator("img").get_attribute("src")
        slider.get_by_role("slider").first.press("ArrowRight")
        expect(slider.locator("img")).not_to_have_attribute("src", before, timeout=lab.PATIENCE)
        calls = r"\bslider\(|playgrounds\.\w+\(|(?:practice|steps)\.\w+\("
        modules = sum(len(re.findall(calls, cell.source)) for cell in notebook.cells if cell.cell_type == "code")
        expect(page.locator(".pslib-module")).to_have_count(modules)
        prose = page.evaluate(PROSE)
        assert "Further reading" in prose and "Solution" in prose and "Not true with" in prose
        assert not re.search(r":::|\{eq\}|\{dropdown\}|\$|\*\*|BAD MATHS|Correct on every", prose)
        saved = lab.save()
        assert page.outside == []
    outputs = json.dumps([cell.get("outputs") for cell in saved.cells])
    assert not re.search(r'"stderr"|"error"|it/s', outputs)
    # The reader's own widget is saved as it would be without us, and no script of ours is saved at all.
    assert outputs.count(VIEW) == 1 and VIEW in saved.cells[-1].outputs[0].data
    assert "widgets" not in saved.metadata
    assert not re.search("swordfish|export function", path.read_text("utf-8"))


def test_someone_elses_notebook_is_saved_and_scrolled_as_without_us(lab):
    path = lab.write("theirs.ipynb", "import ipywidgets\nipywidgets.Password(description='Secret')")
    with lab.open(path.name) as page:
        lab.run_all()
        pages.type_into(page.get_by_label("Secret"), "swordfish\n")
        saved = lab.save()
        assert "swordfish" not in path.read_text("utf-8") and "widgets" not in saved.metadata
        [output] = saved.cells[0].outputs
        assert VIEW in output.data and output.metadata == {} and saved.cells[0].metadata == {}

        # Whoever asks JupyterLab to save their widgets still gets that.
        lab.choose("Settings", "Save Widget State Automatically")
        assert output.data[VIEW]["model_id"] in lab.save().metadata.widgets[STATE].state

        mode = page.evaluate("jupyterapp.shell.currentWidget.content.notebookConfig.windowingMode")
        usual = "jupyterapp.shell.currentWidget.content.constructor.defaultNotebookConfig.windowingMode"
        assert mode == page.evaluate(usual)


FIGURES = [
    """from pslib.teaching import playgrounds, plots, practice
from pslib.teaching.figures import Control, slider

def draw(height):
    figure, ax = plots.axes(height=1)
    ax.bar(0, height)
    ax.set(ylim=(0, 3))
    return figure, f"The bar is {height} high."
""",
    "slider(draw, 'A bar.', 'A bar.', height=Control('height', [1, 2, 3]))",
    "play = playgrounds.svm()",
    "print('Python reads', play.X[0].tolist())",
    "practice.show(2)",
]
TALL = 2200  # pixels, in which all of these show


def playground(page):
    return page.locator(".pslib-playground:visible")


def state_of(module):
    return module.evaluate("root => root.model.get('state')")


def drag_a_point(page):
    """Drag the playground's first point, and give its new place."""
    before = state_of(playground(page))["X"][0]
    x, y = pages.centre(playground(page).locator(".pg-handles > g").first)
    pages.drag(page, (x, y), (x + 30, y))
    after = state_of(playground(page))["X"][0]
    assert after != before
    return after


def expect_as_left(page, point, height=2):
    expect(page.locator(".pslib-live:visible").get_by_role("status")).to_have_text(f"The bar is {height} high.")
    expect(page.locator(".pslib-live:visible .pg-value")).to_have_text(str(height))
    assert state_of(playground(page))["X"][0] == point
    expect(page.get_by_text("displaying widget")).to_have_count(0)


def python_reads(notebook):
    return json.loads(notebook.cells[3].outputs[0].text.removeprefix("Python reads"))


def test_figures_and_what_the_reader_made_survive_saves_restarts_and_runs(lab):
    path = lab.write("made.ipynb", *FIGURES)
    with lab.open(path.name, TALL) as page:
        slider = page.get_by_role("slider", name="height")
        lab.run_all()
        slider.press("ArrowRight")
        labels = state_of(playground(page))["y"]
        point = drag_a_point(page)
        page.keyboard.press("Shift+Enter")  # runs the playground's cell, as it would from anywhere else in it
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("Python reads")
        expect(page.locator(".jp-InputPrompt").nth(2)).to_have_text("[6]:")
        expect_as_left(page, point)
        assert state_of(playground(page))["y"] == labels

        saved = lab.save()
        picture = page.locator(".pslib-live img").get_attribute("src")
        assert picture.endswith(saved.cells[1].outputs[0].data["image/png"])
        assert VIEW not in path.read_text("utf-8") and "widgets" not in saved.metadata
        size = path.stat().st_size

        lab.choose("Kernel", "Restart Kernel…", confirm="Restart")
        expect(slider).to_be_disabled()
        point = drag_a_point(page)
        lab.wait_for_kernel()
        for _ in range(2):
            lab.run_all()
        expect_as_left(page, point)
        assert python_reads(lab.save()) == point
        assert path.stat().st_size == pytest.approx(size, rel=0.01)

        page.reload()  # and the kernel lives on
        expect(slider).to_be_enabled(timeout=lab.PATIENCE)
        pages.slide(page, "height", 3)
        expect_as_left(page, point, height=3)
        lab.save()

    with lab.open(path.name, TALL) as page:
        expect_as_left(page, point, height=3)
        expect(page.get_by_text("To move the slider")).to_be_visible()
        expect(page.locator(".pr-statement")).to_be_visible()
        lab.choose("File", "New View for Notebook")
        expect(playground(page)).to_have_count(2)
        first, second = playground(page).all()
        second.get_by_role("button", name="Reset").click()
        assert state_of(first)["X"][0] != point


DERIVATIONS = r"""
half: &half
  title: Halves
  given: Halve $x$, which is to multiply it by $\frac{1}{2}$.
  symbols: [x]
  steps:
    - {ask: "What is half of $x$?", answer: x/2}
    - {ask: "And half of that?", answer: x/4}
    - {ask: "And half again?", answer: x/8}
    - {ask: "And once more?", answer: x/16}
    - {ask: "And a last time?", answer: x/32}
other: *half
"""


def derivation(lab, name, fold=""):
    """The code that shows one of the derivations above, which are put among the book's."""
    (lab.book / "chapters/steps/mine.yml").write_text(DERIVATIONS)
    return f"from pslib.teaching import steps\nsteps.show('mine/{name}', fold={fold!r})"


def answer(page, step, formula):
    expect(page.locator(".pslib-steps").first.get_by_text(f"Step {step} of 5")).to_be_visible()
    pages.type_into(page.get_by_role("textbox", name="Your formula"), f"{formula}\n")
    expect(page.get_by_text(f"Step {step} is right")).to_be_visible()


def test_a_derivation_needs_no_kernel_and_its_progress_travels_in_the_notebook(lab):
    path = lab.write("proof.ipynb", derivation(lab, "half"), derivation(lab, "other", fold="Another"))
    assert command(lab.book, "pslib", "refresh", str(path)).returncode == 0  # as a workbook is stored, and not trusted
    with lab.open(path.name) as page:
        expect(page.locator(".pslib-steps mfrac").first).to_be_visible()
        assert page.get_by_text("Another", exact=True).last.evaluate(ARROW) == ["list-item", "disclosure-closed"]
        answer(page, 1, "0.5 x")
        lab.choose("Kernel", "Restart Kernel…", confirm="Restart")
        answer(page, 2, "x/4")
        lab.wait_for_kernel()
        lab.choose("Kernel", "Shut Down Kernel")
        answer(page, 3, "x/2^3")
        lab.save()

    with lab.open(path.name) as page:  # in another browser, which has stored nothing
        answer(page, 4, "x/16")
        lab.run_all()
        expect(page.get_by_text("Step 5 of 5")).to_be_visible()

        # The cell shows another derivation for a time. That one gets no ticks, and the first loses none.
        editor = page.locator(".jp-CodeCell .cm-content").first
        pages.paste(editor, derivation(lab, "other"))
        page.keyboard.press("ControlOrMeta+Enter")
        expect(page.locator(".jp-CodeCell").first.get_by_text("Step 1 of 5")).to_be_visible()
        pages.type_into(page.get_by_role("textbox", name="Your formula"), "x/2\n")
        pages.paste(editor, derivation(lab, "half"))
        page.keyboard.press("ControlOrMeta+Enter")
        answer(page, 5, "x/32")


def test_the_stills_of_an_earlier_release_keep_their_formulas(lab):
    path = lab.write("still.ipynb", "pass")
    notebook = nbformat.read(path, 4)
    still = {"text/plain": "<interactive: a derivation>", "text/html": markup.html(r"Take $\frac{1}{2}$.")}
    notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", still)]
    nbformat.write(notebook, path)
    with lab.open(path.name) as page:
        digits = page.locator(".jp-OutputArea mn")
        expect(digits).to_have_count(2)
        above, below = (digit.bounding_box() for digit in digits.all())
        assert above["y"] < below["y"] and above["x"] == pytest.approx(below["x"], abs=1)
        assert lab.save().cells[0].outputs == notebook.cells[0].outputs


def test_an_untrusted_notebook_runs_nothing_of_its_own_and_loses_nothing(lab):
    path = lab.write("sent.ipynb", *FIGURES, derivation(lab, "half"))
    copy, older = path.with_name("copy.ipynb"), path.with_name("older.ipynb")
    with lab.open(path.name, TALL) as page:
        lab.run_all()
        point = drag_a_point(page)
        notebook = lab.save()

        for output in (output for cell in notebook.cells for output in cell.outputs):
            output.get("metadata", {}).get("pslib_recipe", {})["version"] = "0.1"
        nbformat.write(notebook, older)
        lab.trust(older)

        notebook = nbformat.read(path, 4)
        script = "<img src=x onerror='window.ran = true'>"
        notebook.cells[4].outputs[0].data["text/html"] += script
        recipe = notebook.cells[5].outputs[0].metadata.pslib_recipe
        recipe.data = recipe.data.replace("Halve", f"{script} Please halve")
        nbformat.write(notebook, copy)

        lab.open_tab(older.name)  # whose data may not suit today's scripts
        advice = page.locator("p:visible", has_text="To use this, choose")
        expect(advice).to_have_count(4)
        expect(page.locator(".pslib-module:visible")).to_have_count(0)

        lab.open_tab(copy.name)
        expect(page.locator(".pslib-steps:visible")).to_contain_text("Please halve")
        expect(page.locator(".pslib-live:visible .pg-value")).to_have_text("1")
        expect(advice).to_have_count(2)  # the playground and the problems are stills
        expect(page.locator(".pslib-problems:visible")).to_be_visible()
        assert page.locator("img[src=x]").count() == 0 and not page.evaluate("window.ran")
        lab.save()
        lab.run_all()
        expect_as_left(page, point, height=1)


def test_a_notebook_that_version_3_saved_keeps_the_readers_moves(lab):
    """In it, the slider was moved, a point was dragged, and a password was typed, which that version saved."""
    released = lzma.decompress(Path(__file__).with_name("saved-by-3.0.0.ipynb.xz").read_bytes()).decode()
    notebook = nbformat.reads(released, 4)
    point = notebook.cells[2].metadata.pslib_made[0]["state"]["X"][0]
    theirs = notebook.cells[4].outputs[0].data[VIEW]["model_id"]
    noted, unnoted = (lab.book / f"chapters/{name}.ipynb" for name in ("noted", "unnoted"))
    nbformat.write(notebook, noted)
    lab.trust(noted)
    for cell in notebook.cells:  # as another front end saves it
        cell.metadata.pop("pslib_made", None)
    nbformat.write(notebook, unnoted)

    with lab.open(noted.name, TALL) as page:
        expect(page.get_by_label("Secret")).to_be_visible()
        for path in noted, unnoted:
            lab.open_tab(path.name)
            expect(page.locator(".jp-RenderedImage img:visible")).to_have_count(2)
            widgets = lab.save().metadata.widgets[STATE].state
            assert widgets[theirs] == notebook.metadata.widgets[STATE].state[theirs]
            assert {each["model_name"] for each in widgets.values()} == {
                "PasswordModel",
                "LayoutModel",
                "TextStyleModel",
            }
            lab.run_all()
            expect_as_left(page, point)
            assert python_reads(lab.save()) == point


def test_a_kernel_with_another_version_shows_its_own_widgets(lab):
    other = "from pslib.teaching import widgets\nwidgets.__version__ = '0.1'"
    path = lab.write("other.ipynb", FIGURES[0] + other, FIGURES[1])
    with lab.open(path.name) as page:
        lab.run_all()
        slider = page.locator(".pslib-live")
        assert slider.evaluate("root => Boolean(root.model.widget_manager)")  # which only anywidget's model has
        slider.get_by_role("slider").press("End")
        expect(slider.get_by_role("status")).to_have_text("The bar is 3 high.")


def test_the_mock_exams_clock_covers_nothing_and_stays_in_view(lab):
    list_pages(lab.book, "07-bic", "09-dirichlet", "10-text", "mock-exam")  # the whole bank is slow to draw
    with lab.open("mock-exam.ipynb") as page:
        lab.run_all()
        pages.press(page, "Start the exam")
        clock = page.locator(".ex-clock")
        top = page.locator(".pslib-module").bounding_box()["y"]
        assert clock.bounding_box()["y"] - top < 20
        page.locator(".ex-question").last.scroll_into_view_if_needed()
        expect(clock).to_be_in_viewport()
