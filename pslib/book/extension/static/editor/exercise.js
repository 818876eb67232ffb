// A coding exercise: its editor, the verdict, and the reader's saved code.

import { html, singleButton } from "../dom.js";
import { follow, write } from "../store.js";
import { codeIn, lendersTo } from "./borrowing.js";
import { codeBox } from "./box.js";
import { savedCode } from "./saved.js";
import { tally } from "./tally.js";

const FIRST_VISIT = "Write your answer above, then press Check. It runs here, in your browser.";

/** @param {HTMLElement} root */
export function addEditor(root) {
  const { key = "", stub = "", digest = "" } = root.dataset;
  let work = savedCode(key, stub, digest);

  const name = stub.match(/^(?:def|class) (\w+)/m)?.[1] ?? "this exercise";
  const box = codeBox(root, { action: "Check", label: `Your Python code for ${name}`, act: check, edit: change });
  const resetButton = singleButton("Reset", () => (work.beforeReset ? undoReset() : reset()));
  const printout = html("pre", { class: "pslib-printed", tabindex: 0 });
  const tries = tally(`exercises/${key}`, solutionOf(root), () => {
    reset({ sawSolution: true });
    box.field.focus();
  });
  const versions = html("div", { class: "pslib-versions" });
  box.actions.append(resetButton);
  root.append(printout, tries.element, versions);

  /** Show what the store holds, so that this tab never overwrites newer code from another. */
  function show() {
    work = savedCode(key, stub, digest);
    if (box.show(work.code)) box.status.classList.add("pslib-stale");
    resetButton.textContent = work.beforeReset ? "Undo reset" : "Reset";
    resetButton.disabled = work.code === stub && !work.beforeReset;
    const offered = [...versions.querySelectorAll("pre")].map((version) => version.textContent);
    if (JSON.stringify(offered) !== JSON.stringify(work.others)) versions.replaceChildren(...work.others.map(offer));
  }

  /** @param {string} code Another version, folded under the editor. */
  function offer(code) {
    const swap = singleButton("Swap it with the code above", () => {
      const others = work.others.map((other) => (other === code ? work.beforeReset || work.code : other));
      change(code, { others });
      box.field.focus();
    });
    const summary = html("summary", {}, "Another version of your code");
    return html("details", {}, summary, html("pre", { tabindex: 0 }, code), swap);
  }

  /** @type {(code: string, more?: Partial<import("../records.js").Code>) => void} */
  function change(code, more = {}) {
    write(key, { code, others: work.others, when: code === stub ? 0 : Date.now(), ...more });
    box.status.classList.add("pslib-stale");
    box.blame();
  }

  /** The code that was last counted as a try. Checking it again is not another. */
  let counted = "";

  function check() {
    const source = box.field.value;
    let output = "";
    printout.replaceChildren();

    const earlier = lendersTo(root).map(codeIn);
    box.start({ answer: { source, stub, earlier } }, "Checking…", ({ printed = "", verdict }) => {
      output += printed;
      if (!verdict) return;
      box.say(verdict);
      const tried = verdict.passed !== undefined && !verdict.blank;
      if (tried && (verdict.passed || source !== counted)) {
        tries.count(verdict.passed ? "right" : "wrong");
        counted = source;
      }
      printout.textContent = output;
      const detail = { ...verdict, code: source, printed: output };
      if (verdict.passed !== undefined) root.dispatchEvent(new CustomEvent("pslib-verdict", { detail })); // for the hand-in
      if (box.field.value === source) box.blame(verdict.line);
      else box.status.classList.add("pslib-stale");
    });
  }

  function reset({ sawSolution = false } = {}) {
    box.stop();
    if (work.code !== stub) change(stub, { beforeReset: work.code, sawSolution });
    printout.replaceChildren();
    box.say({
      message: work.beforeReset ? "Reset. You can undo that until you type again." : "Write your answer above.",
    });
  }

  function undoReset() {
    box.stop();
    if (work.sawSolution) tries.count("shown");
    change(work.beforeReset);
    box.say({ message: "Your code is back." });
  }

  follow(show);
  box.say({ message: work.code === stub ? FIRST_VISIT : "Your code is as you left it. Press Check to run it." });
}

/** @type {(exercise: HTMLElement) => HTMLDetailsElement | null} The solution that comes before any other exercise. */
function solutionOf(exercise) {
  const blocks = [...document.querySelectorAll(".pslib-exercise, .pslib-solution")];
  const next = blocks[blocks.indexOf(exercise) + 1];
  return next instanceof HTMLDetailsElement ? next : null;
}
