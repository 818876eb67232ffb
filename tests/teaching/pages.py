"""A module on a page of its own, as the site would show it, with no Sphinx build."""

import json
import os
from pathlib import Path
from unittest import mock

import numpy as np
from axe_playwright_python.sync_playwright import Axe

from pslib import book
from pslib.teaching import audience, figures, modules

STATIC = Path(book.__file__).parent / "extension/static"
PAGE = """<!doctype html><html lang="en" data-theme="{theme}"><meta charset="utf-8"><title>A module</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="{static}/pslib.css"><link rel="stylesheet" href="{static}/figures.css">
<link rel="stylesheet" href="{static}/modules.css">
<style>body {{ margin: 20px; font-family: sans-serif }} [data-theme=dark] {{ background: #14181e; color: #ced6dd }}
</style><main class="bd-article"><div style="height: {above}px"></div>{body}<div style="height: 1500px"></div></main>
<script defer src="{static}/modules.js"></script></html>"""
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}


def write(folder, show, theme="light", above=0):
    """Call ``show`` as a build would, and give the address of a page that holds its output."""
    outputs = []

    def display(bundle, **_):
        outputs.append(bundle["text/html"])

    with (
        mock.patch.dict(os.environ, {audience.FRAMES_VARIABLE: str(folder)}),
        mock.patch.object(figures, "display", display),
        mock.patch.object(modules, "display", display),
    ):
        show()
    body = "".join(outputs).replace(figures.FRAMES_URL, "")
    page = Path(folder) / "page.html"
    page.write_text(PAGE.format(theme=theme, static=STATIC.as_uri(), body=body, above=above), "utf-8")
    return page.as_uri()


def reload(page):
    """The browser may come back far below a module that had grown, and a module starts only near the window."""
    page.reload()
    page.locator(".pslib-mount").first.scroll_into_view_if_needed()
    page.wait_for_selector(".pslib-running")


def state(page):
    """The state of the page's first module."""
    return page.evaluate("document.querySelector('.pslib-module').model.get('state')")


def call(page, module, function, *arguments):
    """Call an export of one of the files that the page's first module is made from."""
    return page.evaluate(
        r"""async ([module, name, args]) => {
          const { host, sources } = document.querySelector('.pslib-module').model.get('code');
          const { link } = await import(URL.createObjectURL(new Blob([host], { type: 'text/javascript' })));
          const linked = await link(sources.slice(0, sources.findIndex(([file]) => file === module) + 1));
          return linked[name](...JSON.parse(args));
        }""",
        [module, function, json.dumps(arguments)],
    )


def swipe(page, start, end, steps=8):
    """Move a real finger, which the browser may take for a scroll."""
    session = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(150)  # the finger rests, or the page would glide on, and the next tap would only stop it
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def type_into(box, text):
    """Click a box, select what it holds, and type over that, key by key."""
    _select_all(box)
    box.page.keyboard.press("Backspace")
    box.page.keyboard.type(text)


def paste(box, text):
    """Copy ``text`` to the clipboard, as from another window, and paste it over what a box holds."""
    box.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    _select_all(box)
    box.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box.page.keyboard.press("ControlOrMeta+v")


def _select_all(box):
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")


def slide(page, label, value, release=True):
    """Drag a slider with the mouse, from its left end until it shows ``value``."""
    slider = page.get_by_role("slider", name=label)
    slider.hover(position={"x": 1, "y": slider.bounding_box()["height"] / 2})
    track = slider.bounding_box()
    page.mouse.down()
    # Two stops to a value, since the thumb travels a little less than the track's length.
    for x in np.linspace(track["x"], track["x"] + track["width"], 2 * int(slider.get_attribute("max")) + 1):
        page.mouse.move(x, track["y"] + track["height"] / 2)
        if slider.get_attribute("aria-valuetext") == str(value):
            break
    else:
        raise AssertionError(f"{label} has no value {value}")
    if release:
        page.mouse.up()


def seed(page):
    """Make the page's chance repeat, with Park and Miller's generator."""
    page.evaluate("() => { let x = 123456789; Math.random = () => (x = (x * 48271) % 2147483647) / 2147483647; }")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def result(page):
    return page.get_by_role("status").inner_text()


def done(page):
    return set(page.locator(".pg-done").evaluate_all("items => items.map(item => item.dataset.challenge)"))


def violations(page, selector, **options):
    """What axe finds wrong under ``selector``: each rule, how much it matters, and the first element that breaks it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {Axe().axe_script} }}")
    script = """async ([selector, options]) => (await axe.run(selector, options)).violations
      .map(({ id, impact, nodes }) => ({ id, impact, html: nodes[0].html }))"""
    # Preloading asks for @import files at the wrong address, and working out a selector for each element is slow.
    usual = {"preload": False, "resultTypes": ["violations"], "selectors": False}
    return page.evaluate(script, [selector, usual | options])


def check_start(page):
    """A playground starts with no challenge met, passes axe, and fits both the window and the room kept for it."""
    assert not done(page) and violations(page, ".pslib-module") == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert page.locator(".pslib-room").evaluate("e => e.offsetHeight - parseFloat(getComputedStyle(e).minHeight)") < 1


def handle(page, index):
    """Where a handle is on the screen."""
    matrix = "g => { const { e, f } = g.getScreenCTM(); return [e, f]; }"
    return np.array(page.locator(".pg-handles > g").nth(index).evaluate(matrix))


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
