// The boxes for marks. What is typed stays in the browser until `pslib mark` has taken it in from a saved file.

/** @typedef {{student: string, mark: number | null, answer: string, at: number}} Entry */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const report = /** @type {HTMLElement} */ (document.querySelector("footer p"));
const button = /** @type {HTMLElement} */ (document.querySelector("footer button"));
const boxes = [...main.querySelectorAll("input")];
const most = Number(main.dataset.most);
/** @type {Map<HTMLInputElement, Entry>} */
const typed = new Map();
let isKept = true;
let isSaved = true;

/** @param {HTMLInputElement} box */
const keyOf = (box) => `pslib-marks ${location.pathname} ${box.dataset.student}`;

/**
 * Null if the box is empty, and NaN if it holds no mark for this question.
 * @param {HTMLInputElement} box
 */
function markIn(box) {
  const text = box.value.trim().replace(",", ".");
  if (!text) return null;
  return /^\d*\.?\d*$/.test(text) && Number(text) <= most ? Number(text) : Number.NaN;
}

/** @param {HTMLInputElement} box */
const isWrong = (box) => Number.isNaN(markIn(box));

/** @param {() => void} action */
function withStorage(action) {
  try {
    action();
  } catch {
    isKept = false;
  }
}

/** @param {HTMLInputElement} box */
function restore(box) {
  /** @type {Entry | null} */
  const entry = JSON.parse(localStorage.getItem(keyOf(box)) ?? "null");
  if (!entry || entry.answer !== box.dataset.answer || entry.at <= Number(box.dataset.at)) return;
  typed.set(box, entry);
  box.value = String(entry.mark ?? "");
}

/**
 * What is not a mark is no mark, so that the 2 of a mistyped 25 does not stand.
 * @param {HTMLInputElement} box
 */
function note(box) {
  const { student = "", answer = "" } = box.dataset;
  const entry = { student, answer, mark: isWrong(box) ? null : markIn(box), at: Date.now() };
  typed.set(box, entry);
  isSaved = false;
  withStorage(() => localStorage.setItem(keyOf(box), JSON.stringify(entry)));
  show();
}

function show(news = "") {
  for (const box of boxes) box.setAttribute("aria-invalid", String(isWrong(box)));
  const done = boxes.filter((box) => markIn(box) !== null && !isWrong(box)).length;
  const waiting = typed.size ? `Not yet in marks.csv: ${typed.size}.` : "";
  const fault = boxes.some(isWrong) ? `A mark must be a number from 0 to ${most}.` : "";
  const risk = isKept ? "" : "This browser keeps nothing, so save before you leave.";
  report.textContent = [`${done} of ${boxes.length} marked.`, fault || news || waiting, risk].join(" ");
}

function save() {
  const wrong = boxes.find(isWrong);
  if (wrong) return wrong.focus();
  if (!typed.size) return show("There is nothing new to save.");
  const { column = "" } = main.dataset;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify({ column, entries: [...typed.values()] })]));
  link.download = `marks-${column.replace(" ", "-")}.json`;
  link.click();
  isSaved = true;
  show(`Put ${link.download} in the course's folder.`);
}

function restoreAll() {
  withStorage(() => boxes.forEach(restore));
  show();
}

for (const [place, box] of boxes.entries()) {
  box.addEventListener("input", () => note(box));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    if (isWrong(box)) return box.select(); // so that the next key replaces it
    event.preventDefault(); // or the same key would press the button
    if (box.parentElement?.querySelector(".doubt")?.textContent) note(box); // the mark stands for the new answer
    const next = boxes[place + (event.shiftKey ? -1 : 1)];
    if (!next) return button.focus();
    next.focus({ preventScroll: true });
    next.select();
    next.closest("article")?.scrollIntoView();
  });
}
button.addEventListener("click", save);
addEventListener("storage", restoreAll);
addEventListener("beforeunload", (event) => isSaved || event.preventDefault());
restoreAll();
