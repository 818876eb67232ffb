"""A real Chromium that can reach nothing but this machine, and a real JupyterLab."""

import os
import re
import shutil
from functools import cache

import lab_session
import pages
import pytest
from playwright.sync_api import sync_playwright

from pslib.book.cli import printing
from pslib.teaching import practice

SHELL = "chromium-headless-shell"  # the same engine with no window round it, which opens a page with less work
# Chromium would imitate a graphics card, and start processes for an address bar and for a tab that never come.
UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"
# Our list replaces Playwright's, so it repeats the features that go online or make a test uncertain.
UNWANTED = (
    "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch,DestroyProfileOnBrowserClose,SuppressFullscreenFromUnfocusedView,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,HttpsFirstBalancedModeAutoEnable"
)
LEAN = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={UNUSED},{UNWANTED}"]
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1(:\d+)?/)")


@pytest.fixture(scope="session", autouse=True)
def each_question_is_drawn_once():
    """Many tests show the same questions, which take seconds to draw. A book's own are new each time it is read."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(practice, "for_the_browser", cache(practice.for_the_browser))
        yield


@pytest.fixture(scope="session")
def chromium():
    if path := printing.find_browser():
        return path
    if os.environ.get("CI"):
        pytest.fail("CI must run the browser tests, but Chromium is not installed")
    pytest.skip("no Chromium or Chrome found; install one, or set PSLIB_CHROMIUM")


@pytest.fixture(scope="module")
def browser(chromium):
    program = shutil.which(os.environ.get("PSLIB_CHROMIUM") or SHELL) or chromium
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=LEAN)


@pytest.fixture
def visit(browser):
    """Open a page. Its `outside` lists the requests that were blocked, and its `faults` whatever else went wrong.

    ``without`` names scripts that are slow, and that the test does not need. They are served empty.
    """
    contexts = []

    def open_page(url, without=(), **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.outside, page.faults = [], []
        contexts[-1].route(OUTSIDE, lambda route: (page.outside.append(route.request.url), route.abort()))
        for script in without:
            contexts[-1].route(f"**/{script}*", lambda route: route.fulfill(body="", content_type="text/javascript"))
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        page.on(
            "console",
            lambda message: message.type == "error" and page.faults.append(f"{message.text} {message.location}"),
        )
        page.goto(url, timeout=lab_session.PATIENCE)
        if options.get("java_script_enabled", True):
            page.evaluate("async () => { await window.MathJax?.startup?.promise; await document.fonts.ready; }")
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="module")
def lab_server(tmp_path_factory):
    """Not for the whole session, since a server that has been used keeps a core partly busy."""
    server = lab_session.Server(tmp_path_factory.mktemp("lab"))
    yield server
    server.stop()


@pytest.fixture
def lab(visit, lab_server):
    return lab_session.Lab(lab_server, visit)


@pytest.fixture
def mount(tmp_path, visit):
    """Open, from file://, a page with whatever ``show`` shows, and wait until it runs. No page may log a fault."""
    opened = []

    def open_page(show, device=pages.DESKTOP, theme="light"):
        opened.append(visit(pages.write(tmp_path, show, theme), **device))
        opened[-1].wait_for_selector(".pslib-running")
        return opened[-1]

    yield open_page
    assert [problem for page in opened for problem in page.faults + page.outside] == []


@pytest.fixture(scope="module")
def exports_of(browser, tmp_path_factory):
    """Open a playground, and give a function that calls its exports."""

    def caller(show):
        page = browser.new_page()
        page.goto(pages.write(tmp_path_factory.mktemp("page"), show))
        page.wait_for_selector(".pslib-running")
        return lambda *arguments: pages.call(page, *arguments)

    return caller
