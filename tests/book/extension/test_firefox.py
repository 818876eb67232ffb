"""A short visit to the site in Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import itertools
import json
import os
import re
import shutil
import subprocess
import threading
import time

import pages
import pytest
import websocket
from screens import CUT_OFF, IS_AT, LINE_IN_VIEW, OPEN_FOLDS, SETTLED, UNRENDERED

from pslib.teaching import practice

END, ESCAPE, HOME, PAGE_DOWN = "\ue010", "\ue00c", "\ue011", "\ue00f"
PREFERENCES = {
    "remote.prefs.recommended": False,  # those would give all files one storage, which a reader's Firefox does not
    "network.dns.disabled": True,  # so that no service can be found, even one that is not listed here
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # heeded only with MOZ_REMOTE_SETTINGS_DEVTOOLS
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Firefox:
    """One tab. Its `faults` lists the errors that its pages logged."""

    def __init__(self, address):
        self.socket = websocket.create_connection(address, timeout=120, suppress_origin=True, http_no_proxy=["*"])
        self.ids, self.faults = itertools.count(), []
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def evaluate(self, function):
        code = f"(async () => JSON.stringify(await ({function})() ?? null))()"
        answer = self.send(
            "script.evaluate", expression=code, target={"context": self.tab}, awaitPromise=True, userActivation=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not self.evaluate(f"() => !!({condition})"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.1)

    def open(self, path, width, place=""):
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": 800})
        self.send("browsingContext.navigate", context=self.tab, url=path.as_uri() + place, wait="complete")
        self.evaluate("() => window.MathJax?.startup?.promise.then(() => null)")

    def press(self, key):
        keys = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.send("input.performActions", context=self.tab, actions=[{"type": "key", "id": "keys", "actions": keys}])

    def click(self, selector):
        x, y = self.evaluate(
            f"""() => {{
              const target = document.querySelector({json.dumps(selector)});
              const {{top, bottom}} = target.getBoundingClientRect();
              if (top < 80 || bottom > innerHeight) target.scrollIntoView({{block: 'center', behavior: 'instant'}});
              const {{x, y, width, height}} = target.getBoundingClientRect();
              return [x + width / 2, y + height / 2].map(Math.round);
            }}"""
        )
        moves = [{"type": "pointerMove", "x": x, "y": y}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": moves}
        self.send("input.performActions", context=self.tab, actions=[mouse])


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        if os.environ.get("CI"):
            pytest.fail("CI must run the Firefox test, but Firefox is not installed")
        pytest.skip("no Firefox found; install firefox-esr")
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as run:
        try:
            found = next(filter(None, (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in run.stderr)))
            threading.Thread(target=run.stderr.read, daemon=True).start()  # or its log would fill the pipe
            yield Firefox(f"{found[0]}/session")
        finally:
            run.terminate()


def test_a_chapter_at_the_width_of_a_phone(firefox, site):
    firefox.open(site / "chapters/04-too-few-neighbours.html", width=390)
    firefox.evaluate(OPEN_FOLDS)
    assert firefox.evaluate(UNRENDERED) == []
    assert firefox.evaluate(CUT_OFF) == []
    assert firefox.evaluate("() => document.documentElement.scrollWidth") <= 390
    assert firefox.evaluate("() => document.querySelector('.pslib-slider img').width") >= 375

    firefox.click("figure:has(.pslib-slider) .pslib-tools button:last-child")
    firefox.wait_for("document.querySelector('dialog[open] input:focus')")
    pictures = set()
    for key in HOME, END:
        firefox.press(key)
        firefox.wait_for("!document.querySelector('[aria-busy]')")
        pictures.add(firefox.evaluate("() => document.querySelector('dialog[open] img').src"))
    assert len(pictures) == 2
    firefox.press(ESCAPE)
    firefox.wait_for("document.activeElement.textContent === 'Full screen'")
    assert firefox.faults == []


def test_a_reload_and_back_return_to_the_same_line(firefox, site):
    def come_back():
        firefox.wait_for(f"document.readyState === 'complete' && ({IS_AT})({line})")
        firefox.evaluate(SETTLED)
        assert firefox.evaluate(f"() => ({IS_AT})({line})")

    firefox.open(site / "chapters/02-svm-dual.html", width=1280, place="#the-bias")
    firefox.evaluate(SETTLED)
    firefox.press(PAGE_DOWN)
    firefox.wait_for("history.state?.place && document.getElementById('the-bias').getBoundingClientRect().top < 0")
    line = firefox.evaluate(LINE_IN_VIEW)
    firefox.send("browsingContext.reload", context=firefox.tab, wait="complete")
    come_back()

    firefox.click(".page-toc a[href='#exercises']")
    firefox.wait_for("location.hash === '#exercises'")
    firefox.send("browsingContext.traverseHistory", context=firefox.tab, delta=-1)
    come_back()
    assert firefox.faults == []


def test_wide_blocks_and_a_playground(firefox, sampler):
    firefox.open(sampler, width=390)
    firefox.evaluate(OPEN_FOLDS)
    assert firefox.evaluate(CUT_OFF) == []
    firefox.evaluate("() => document.querySelector('figure').scrollIntoView()")
    firefox.wait_for("document.querySelector('.pslib-running .pg-result')?.textContent")
    assert firefox.faults == []


def test_a_page_opened_as_a_file_has_a_storage_of_its_own_and_says_so(firefox, tmp_path):
    pages.write(tmp_path, lambda: practice.show(7))
    shutil.copy(tmp_path / "page.html", tmp_path / "other.html")
    tick = "document.querySelector('.pr-kinds small')"
    firefox.open(tmp_path / "page.html", width=800)
    firefox.wait_for(tick)
    firefox.click(".pr-sheet .pg-buttons button")
    firefox.wait_for("document.querySelector('[role=alert]')?.textContent.includes('work apart')")
    for name, words in ("other.html", ""), ("page.html", "Shown"):
        firefox.open(tmp_path / name, width=800)
        firefox.wait_for(tick)
        assert firefox.evaluate(f"() => {tick}.textContent") == words
