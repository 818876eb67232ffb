// Ranks the sections that pslib/book/extension/search.py lists, and shows them under each search box as the reader types.
{
  /**
   * @typedef {Record<string, number>} Names Each name, and the score of a query that is exactly that name.
   * @typedef {{text: string, anchor: string, names: Names}} Passage
   * @typedef {{kind: "prose" | "api" | "numbered", page: string, anchor: string, chapter: string, title: string,
   *   names: Names, passages: Passage[], text: string}} Section Its `text` is added on loading.
   */

  const ROOT = document.documentElement.dataset.content_root ?? "";
  const MOST_RESULTS = 20;
  const LONGEST_QUERY = 200;
  const FILLER = `a an and are between can difference do does dont explain for how i in is it me my of the to
    understand vs what when why`.split(/\s+/);
  // In Unicode's order, which has two sigmas.
  const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau
    upsilon phi chi psi omega`.split(/\s+/);
  // "Figure 3.4", "fig. 3.4", "equation 2.6", "eq. (2.6)" or "(2.6)"
  const NUMBERED = /^(?:(?<figure>fig(?:ure)?)|eq(?:n|uation)?)?[.\s(]*(?<number>\d+\.\d+)\)?$/i;
  const MATHML = /<\/?m[^<>]*>|&#x\w+;/g;

  /** @type {(word: string) => string} The same for a word, its plural and its -ing, and for -ise and -ize. */
  const stem = (word) => word.replace(/(?<=..[iy])z/, "s").replace(/(?<=...)(ices|ix|ies|ing|y|es?)$|(?<=.[^s])s$/, "");

  /** @type {Record<string, string[]>} */
  const known = Object.create(null);
  /** @type {(text: string) => string[]} A number joins its word: "MIT 2.5" is mit25, and "ch. 7" is chapter7. */
  const wordsOf = (text) =>
    (known[text] ??= text
      .replace(MATHML, " ")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}|['’](s\b)?/gu, "")
      .replace(/[α-ω]/g, (letter) => ` ${GREEK[letter.charCodeAt(0) - "α".charCodeAt(0)]} `)
      .replace(/\b(brown|mit)\W*(?:(?:question|problem|q)\W*)?(\d)(?:\W?(\d))?/g, "$1$2$3")
      .replace(/\bch(?:ap|apter)?\W*(?=\d)/g, "chapter")
      .split(/[^\p{L}\p{N}]+/u)
      .filter((word) => word && !FILLER.includes(word))
      .map(stem));

  /** @type {(word: string, typed: string) => boolean} The start of a word will do, unless it is short or numbered. */
  const matches = (word, typed) => word === typed || (word.startsWith(typed) && /\D{4}$/.test(typed));
  /** @type {(text: string, typed: string) => number} */
  const count = (text, typed) => wordsOf(text).filter((word) => matches(word, typed)).length;

  /** @type {(a: string, b: string, most: number) => boolean} A slip adds, drops or changes a letter, or swaps two. */
  const isNear = (a, b, most) => {
    if (a && a[0] === b[0]) return isNear(a.slice(1), b.slice(1), most);
    if (a === b || !most) return a === b;
    const mended = [b.charAt(0) + a, a.slice(1), b.charAt(0) + a.slice(1), a.replace(/(.)(.)/, "$2$1")];
    return mended.some((word) => isNear(word, b, most - 1));
  };

  /**
   * How the book spells a word that it hyphenates, such as "crossvalidation". Otherwise null.
   * @type {(typed: string, book: string) => string | null}
   */
  const hyphenated = (typed, book) => {
    const compounds = book.toLowerCase().match(/[a-z]+(?:-[a-z]+)+/g) ?? [];
    return compounds.find((compound) => stem(compound.replaceAll("-", "")) === stem(typed)) ?? null;
  };

  /** @type {(typed: string, book: string) => string} The commonest word of the book that is a slip or two away. */
  const nearest = (typed, book) => {
    const words = [...new Set(book.toLowerCase().match(/[a-z]+/g)), ...GREEK];
    let near = words.filter((other) => (typed.length > 3 ? isNear(typed, other, 1) : other.startsWith(typed)));
    if (!near.length && typed.length > 7) near = words.filter((other) => isNear(typed, other, 2));
    return near.sort((a, b) => count(book, stem(b)) - count(book, stem(a)))[0] ?? "";
  };

  /** @type {(query: string, book: string) => string} A word that the book lacks becomes its nearest, or is dropped. */
  const mend = (query, book) =>
    query.replace(/(?<![\p{L}\d])[a-z]{3,}(?![\p{L}\d])/giu, (word) => {
      if (wordsOf(word).every((typed) => count(book, typed))) return word;
      return hyphenated(word.toLowerCase(), book) ?? nearest(word.toLowerCase(), book);
    });

  /** @param {Section} section @param {string} query @param {number[]} weights Of its words. They sum to 1. */
  const judge = (section, query, weights) => {
    const typed = wordsOf(query);
    /** @param {string} text */
    const share = (text) => typed.reduce((sum, word, i) => sum + (count(text, word) && weights[i]), 0);
    /** @param {[string, number]} named A name that only overlaps the query counts for a quarter at most. */
    const claim = ([name, score]) => {
      if (wordsOf(name).join("") === typed.join("")) return score;
      const used = wordsOf(name).filter((word) => typed.some((other) => matches(word, other)));
      const asked = share(name); // how much of the query is in the name
      const spent = used.length / (wordsOf(name).length || 1); // and how much of the name is in the query
      return (score / 4) * asked * spent * Math.max(asked, spent);
    };
    let best = { text: "", anchor: "", named: 0, worded: 0 };
    for (const { text, anchor, names } of section.passages) {
      const named = Math.max(0, ...Object.entries(names).map(claim));
      const inOrder = wordsOf(text).join(" ").includes(typed.join(" "));
      const worded = 40 * share(text) ** 2 + 10 * Number(inOrder);
      if (!best.text || named + worded > best.named + best.worded) best = { text, anchor, named, worded };
    }
    const titled = Math.max(0, ...Object.entries(section.names).map(claim));
    let score = Math.max(titled, best.named);
    if (score < 40 && share(section.text) < 0.6) return [];

    const often = Math.log1p(Math.min(...typed.map((word) => count(section.text, word))));
    // A question's parts stay in the book's order.
    if (!/^(brown|mit)\d+$/.test(typed.join(""))) score += best.worded + 5 * often + titled / 10;
    if (section.kind === "api") {
      if (!Object.hasOwn(section.names, query)) score -= 1000;
      else if (/[_.]|[a-z][A-Z]/.test(query)) score += 1000; // it is code, and not a term as well
    }
    const anchor = (best.named > titled && best.anchor) || section.anchor; // where a term is defined, or else the top
    return [{ ...section, score, anchor, text: best.text }];
  };

  /** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  /** @type {(text: string, typed?: string[]) => (Node | string)[]} From the sentence of the first match, marked. */
  const excerpt = (text, typed = []) => {
    const pieces = text.split(/(<math>.*?<\/math>|(?:Brown|MIT) \d(?:-\d)?|[\p{L}\p{N}]+)/u);
    const hits = pieces.map((piece) => typed.some((word) => count(piece, word)));
    const first = hits.indexOf(true);
    const start = first < 30 ? 0 : pieces.findLastIndex((piece, i) => i < first && piece.endsWith(". ")) + 1;
    return pieces.slice(start).map((piece, i) => {
      const shown = piece.startsWith("<math>") ? element("span", { innerHTML: piece }) : piece;
      return hits[start + i] ? element("mark", {}, shown) : shown;
    });
  };

  /** @type {Promise<Section[] | undefined> | undefined} */
  let index;
  const loadIndex = async () => {
    const script = element("script", { src: `${ROOT}searchindex.js` });
    await new Promise((onload) => document.head.append(Object.assign(script, { onload, onerror: onload })));
    return Reflect.get(script, "sections")?.map((/** @type {Section} */ section) => {
      const text = [section.title, ...section.passages.map((passage) => passage.text)].join(" ");
      return { ...section, text: text.replace(MATHML, " ") };
    });
  };

  /** @type {(sections: Section[], query: string) => Section[]} The best first. Each one's `text` is its excerpt. */
  const rank = (sections, query) => {
    const holders = wordsOf(query).map((word) => sections.filter(({ text }) => count(text, word)).length);
    const rarities = holders.map((number) => Math.log(1 + sections.length / (1 + number)));
    const weights = rarities.map((rarity) => rarity / rarities.reduce((a, b) => a + b));
    const found = weights.length ? sections.flatMap((section) => judge(section, query, weights)) : [];
    return found.sort((a, b) => b.score - a.score).slice(0, MOST_RESULTS);
  };

  /** @type {(sections: Section[], asked: string) => {query: string, found: Section[]}} */
  const search = (sections, asked) => {
    const { figure, number } = asked.match(NUMBERED)?.groups ?? {};
    if (number) {
      const title = figure ? `Figure ${number}` : `Equation (${number})`;
      const found = sections.filter((section) => section.kind === "numbered" && section.title === title);
      return { query: asked, found: found.map((section) => ({ ...section, text: section.passages[0].text })) };
    }
    const worded = sections.filter(({ kind }) => kind !== "numbered");
    const query = mend(asked, worded.map(({ text }) => text).join(" "));
    return { query, found: rank(worded, query) };
  };

  /** @param {Section[]} best @param {string} query */
  const resultsFor = (best, query) => {
    return best.map(({ page, anchor, title, chapter, text }) => {
      const link = element("a", { href: `${ROOT}${page}#${anchor}` }, ...excerpt(title));
      const place = element("small", {}, ...excerpt(chapter === title ? "" : chapter));
      return element("li", {}, link, place, element("p", {}, ...excerpt(text, wordsOf(query))));
    });
  };

  for (const form of document.querySelectorAll(":is(#pst-search-dialog, .bd-search-container) form")) {
    const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
    const dialog = form.closest("dialog");
    const status = element("p", { role: "status" });
    const list = element("ol", {});
    const box = element("div", { className: "pslib-found mathjax_ignore", hidden: true }, status, list);
    form.after(box);
    // A link may lead to this page.
    list.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")) dialog?.close();
    });

    const show = async () => {
      box.hidden = !input.value.trim();
      if (box.hidden) return;
      if (!index) status.textContent = "Searching…";
      index ??= loadIndex();
      const sections = await index;
      if (!sections) {
        index = undefined; // so that the next key tries again
        status.textContent = "The index could not be loaded. Check your connection, and type again.";
        return;
      }
      const asked = input.value.trim().slice(0, LONGEST_QUERY);
      const { query, found } = search(sections, asked);
      list.replaceChildren(...resultsFor(found, query));
      const instead = query === asked ? "" : `, instead of “${asked}”`;
      if (list.children.length) status.textContent = `The best matches for “${query.trim()}”${instead}`;
      else status.textContent = `Nothing matches “${asked}”. Try fewer words, or a question such as “Brown 3”.`;
    };
    input.addEventListener("input", show);
    if (dialog) continue;

    // The search page keeps its query in its address, so that Back returns to the same results.
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.addEventListener("change", () => history.replaceState(null, "", `?q=${encodeURIComponent(input.value)}`));
    input.focus();
    show();
  }
}
