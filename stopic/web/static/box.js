// The one box: a title with suggestions, pasted identifiers, an abstract, or dropped files.

import { go, toDataset } from "./address.js";
import { call } from "./api.js";
import { announce, button, counted, fill, h, withCode } from "./dom.js";
import { chosenFiles, droppedFiles, formOf, together } from "./files.js";
import { noteTypedTitles } from "./given.js";
import { learn } from "./names.js";
import { keepTyping } from "./place.js";
import { adding, asked, changeWork, draftOf } from "./question.js";
import { afterOutage, tokenForm } from "./states.js";
import { keep } from "./storage.js";

const MS_AFTER_A_KEY = 120;
const LONGEST_TITLE = 200;

export function box() {
  let options = [];
  let active = -1;
  let suggesting = new AbortController();
  let failing = new AbortController();
  let attempts = Promise.resolve();

  const input = h("textarea", {
    rows: 1,
    "aria-label": "Titles, DOIs or an abstract",
    "aria-autocomplete": "list",
    "aria-controls": "suggestions",
    oninput: suggest,
    onkeydown,
    onblur: close,
  });
  const list = h("ul.suggestions", {
    id: "suggestions",
    role: "listbox",
    "aria-label": "Suggestions",
    hidden: true,
    // Keeps the focus in the box.
    onmousedown: (event) => event.preventDefault(),
  });
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  const typing = keepTyping("box", input);
  const message = h("div.message", { role: "alert" });
  const form = h(
    "form.box",
    { onsubmit },
    input,
    button("Add a file", () => picker.click(), {}, "quiet"),
    h("button.primary", "Ask"),
    picker,
    list,
  );
  picker.addEventListener("change", () => {
    addFiles(chosenFiles(picker.files));
    picker.value = "";
  });

  async function suggest() {
    suggesting.abort();
    activate(-1);
    const { signal } = (suggesting = new AbortController());
    const typed = input.value.trim();
    if (typed.length < 2 || typed.length > LONGEST_TITLE || typed.includes("\n")) return close();
    await new Promise((resolve) => setTimeout(resolve, MS_AFTER_A_KEY));
    // Suggestions are a help: what keeps them away is told when the question is asked.
    const route = `suggest?${new URLSearchParams({ q: typed })}`;
    const found = await call(route, undefined, signal).catch(() => null);
    if (signal.aborted) return;
    offer([
      ...(found?.papers ?? []).map((paper) => ({
        kind: "paper",
        label: paper.title,
        aside: paper.year,
        choose: () => add({ resolved: [paper] }),
      })),
      ...(found?.datasets ?? []).map((dataset) => ({
        kind: "dataset",
        label: dataset.name,
        aside: "dataset",
        choose: () => go(toDataset(dataset.id)),
      })),
    ]);
    if (options.length) announce(`${counted(options.length, "suggestion")}. Use the arrow keys.`);
  }

  function offer(found) {
    options = found;
    const row = (option, at) =>
      h(
        "li",
        { id: `suggestion-${at}`, role: "option", onclick: () => choose(option) },
        h(`span.mark.${option.kind}`),
        h("span", option.label),
        h("span.figure", option.aside),
      );
    fill(list, options.map(row));
    list.hidden = !options.length;
    activate(-1);
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((row, it) => (row.ariaSelected = it === at));
    list.children[at]?.scrollIntoView({ block: "nearest" });
    if (at < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `suggestion-${at}`);
  }

  function close() {
    suggesting.abort();
    offer([]);
  }

  function choose(option) {
    empty();
    fill(message);
    close();
    option.choose();
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && options.length) {
      // The box itself is a stop of the round, at -1.
      const stops = options.length + 1;
      activate(((active + 1 + step + stops) % stops) - 1);
    } else if (event.key === "Escape") close();
    else if (event.key !== "Enter" || event.shiftKey) return;
    else if (active >= 0) choose(options[active]);
    else form.requestSubmit();
    event.preventDefault();
  }

  function onsubmit(event) {
    event.preventDefault();
    close();
    if (input.value.trim()) return attempt(readTyped);
    fill(message, "Describe your work, type a title, paste DOIs, or add a file.");
    input.focus();
  }

  function empty() {
    input.value = "";
    typing.sent();
  }

  function add(reading) {
    learn("papers", reading.resolved);
    changeWork((work) => adding(work, reading));
  }

  async function readTyped() {
    const text = input.value;
    if (!text.trim()) return;
    const reading = await call("read", formOf([], { text }));
    // Whoever has left meanwhile finds their text still in the box.
    if (!form.isConnected) return;
    if (input.value === text) empty();
    noteTypedTitles(reading.resolved);
    add(reading);
  }

  /** All files are read anew as one draft, since each can change what the others mean. */
  async function readFiles(files) {
    fill(message, h("span.muted", `Reading ${counted(files.length, "file")}…`));
    const draft = files.length ? keep({ ...(await call("read", formOf(files))), files }) : null;
    if (form.isConnected) changeWork((work) => ({ draft, dropped: draft ? work.dropped : [] }));
  }

  const held = () => draftOf(asked().work).files;

  function addFiles(added) {
    attempt(async () => readFiles(await together(held(), await added)));
  }

  function dropFile(name) {
    attempt(() => readFiles(held().filter((file) => file.name !== name)));
  }

  /** Do `work` after what was begun before it, and show why if it fails. */
  function attempt(work) {
    attempts = attempts.then(async () => {
      failing.abort();
      form.ariaBusy = true;
      try {
        await work();
        fill(message);
      } catch (error) {
        const again = () => attempt(work);
        fill(message, error.kind === "token" ? tokenForm(again) : withCode(error.message));
        afterOutage(error, (failing = new AbortController()).signal, () =>
          form.isConnected ? again() : fill(message),
        );
      } finally {
        form.ariaBusy = null;
      }
    });
  }

  /** Let files be dropped anywhere on `target` while the box is shown. */
  function takeDrops(target) {
    for (const type of ["dragover", "dragleave", "drop"]) {
      target.addEventListener(type, (event) => {
        if (!form.isConnected || !event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        form.classList.toggle("dropping", type === "dragover");
        if (type === "drop") addFiles(droppedFiles(event.dataTransfer));
      });
    }
  }

  takeDrops(document);
  return { element: h("div.asker", form, message), input, attempt, dropFile };
}
