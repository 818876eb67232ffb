// Lays the one-page build out as a book. Only pslib/book/cli/printing.py loads this, and calls what it exports.

import { html } from "./dom.js";

const article = /** @type {HTMLElement} */ (document.querySelector("article"));

/** @param {string} selector @param {ParentNode} within */
const all = (selector, within = article) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(tag: any, kind: string, ...children: (Node | string)[]) => HTMLElement} */
const element = (tag, kind, ...children) => html(tag, { class: kind }, ...children);

/** On one page Sphinx puts the chapters under the home page, so raise their headings a level. */
function raiseHeadings() {
  for (const old of all(".toctree-wrapper :is(h2, h3, h4)")) {
    old.replaceWith(element(`h${Number(old.tagName[1]) - 1}`, "", ...old.childNodes));
  }
}

/** A link that names the page's own file would leave the PDF, for a server that has stopped. */
function keepLinksInside() {
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("a[href]"))) {
    if (link.origin !== location.origin) continue;
    if (link.hash) link.setAttribute("href", link.hash);
    else link.replaceWith(...link.childNodes);
  }
}

function dropWhatNeedsAScreen() {
  for (const control of all("input, button, select, textarea, .headerlink")) control.remove();
  for (const report of all(".pslib-blank")) report.closest(".output")?.remove();
}

/** @param {boolean} student */
function titlePage(student) {
  const note = student ? "The exercises have no solutions here." : "Each exercise is followed by its solution.";
  const stills = "Sliders and playgrounds are shown as they start. To move them, use the website or the notebooks.";
  const logo = document.querySelector(".navbar-brand img")?.getAttribute("src");
  const lines = [
    element("p", "pdf-name", all("h1")[0].textContent),
    element("p", "pdf-edition", student ? "Student edition" : ""),
    element("p", "", document.querySelector(".component-author")?.textContent ?? ""),
    element("p", "pdf-note", `${note} ${stills}`),
    element("p", "pdf-note", document.querySelector(".extra_footer")?.textContent ?? ""),
  ];
  return element("header", "pdf-title", logo ? Object.assign(new Image(), { src: logo, alt: "" }) : "", ...lines);
}

/** Each heading gets an id of its own, because every chapter has a section with the id "exercises". */
function contents() {
  const captions = all(".bd-links .caption-text", document);
  const parts = all(".toctree-wrapper");
  const list = element("nav", "pdf-contents", element("h1", "", "Contents"));
  for (const [i, heading] of all("section > h2, .toctree-wrapper section > h1").entries()) {
    const part = parts.findIndex((wrapper) => wrapper.querySelector("h1") === heading);
    if (part >= 0 && captions.length === parts.length) {
      list.append(element("p", "pdf-part", captions[part].textContent ?? ""));
    }
    heading.id = `pdf-${i}`;
    const title = element("span", "", ...heading.cloneNode(true).childNodes);
    const link = element("a", `pdf-${heading.localName}`, title, element("span", "pdf-page"));
    list.append(Object.assign(link, { href: `#${heading.id}` }));
  }
  return list;
}

/** @param {boolean} student */
export async function layOut(student) {
  await Reflect.get(window, "MathJax")?.startup?.promise;
  raiseHeadings();
  keepLinksInside();
  dropWhatNeedsAScreen();
  article.prepend(titlePage(student), contents());
  const pictures = [...article.querySelectorAll("img")];
  for (const picture of pictures) picture.loading = "eager";
  await Promise.allSettled(pictures.map((picture) => picture.complete || picture.decode()));
  await document.fonts.ready;
}

/** @param {Record<string, number>} pages The page of each id. Its room is kept, so nothing moves. */
export function numberContents(pages) {
  for (const link of /** @type {HTMLAnchorElement[]} */ (all(".pdf-contents a"))) {
    link.lastElementChild?.append(String(pages[link.hash.slice(1)] ?? ""));
  }
}
