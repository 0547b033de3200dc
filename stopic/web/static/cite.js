// A paragraph, with what to cite beside each sentence.

import { current, go, to } from "./address.js";
import { call, save } from "./api.js";
import { announce, button, counted, entitle, fill, h } from "./dom.js";
import { someOf } from "./folding.js";
import * as parts from "./parts.js";
import { keepTyping, mark, marked } from "./place.js";
import { shortened } from "./question.js";
import { Region, state } from "./states.js";
import { keep, kept } from "./storage.js";

const PAPERS_SHOWN = 3;
/** A sentence's best paper is ticked at first if its chance is at least this. */
const LIKELY = 0.2;
const PARTIAL =
  "This link holds only the start of its text. The rest stays in the browser in which it was typed.";

const input = h("textarea", {
  id: "draft",
  rows: 5,
  required: true,
  maxlength: 200_000,
  placeholder:
    "Paste a paragraph, as plain text or LaTeX. Mark a place that needs a citation with [?].",
  onkeydown: (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && input.form.requestSubmit(),
});
const typing = keepTyping("cite", input);
const unsent = h("p.detail", { role: "status" });
const region = new Region(h("div.region"));
const view = h(
  "div.citing",
  h(
    "header.subject",
    h("h1", "What to cite"),
    h("p.muted", "Papers of the corpus that others cite for sentences like yours."),
  ),
  h(
    "form.draft",
    { onsubmit, oninput: showDraft },
    h("label.unseen", { for: "draft" }, "Your paragraph"),
    input,
    h("div.row", h("button.primary", "Suggest citations"), unsent),
  ),
  region.element,
);
let shownText = null;

function onsubmit(event) {
  event.preventDefault();
  const text = input.value;
  const { parameters, isCut } = shortened({ text });
  if (isCut) {
    parameters.set("of", 0);
    parameters.set("kept", keep({ text }));
  }
  typing.sent();
  go(to("cite", parameters));
}

function sentText() {
  const { parameters } = current();
  return kept(parameters.get("kept"))?.text ?? parameters.get("text") ?? "";
}

/** An edit stays in the field, wherever one goes, until it is sent or discarded. */
function showDraft() {
  const discard = () => {
    typing.sent();
    showDraft();
  };
  if (!typing.isUnsent()) input.value = sentText();
  const differs = sentText() !== "" && input.value !== sentText();
  fill(
    unsent,
    differs && [
      "The suggestions are for the earlier text. ",
      button("Discard the edit", discard, {}, "link"),
    ],
  );
}

export function cite({ parameters }) {
  const text = sentText();
  const isPartial = parameters.has("of") && !kept(parameters.get("kept"));
  entitle("What to cite");
  region.stop();
  showDraft();
  if (!text || (text !== shownText && !view.isConnected)) fill(region.element);
  shownText = text;
  if (text) region.load((signal) => suggestions(text, isPartial ? [PARTIAL] : [], signal));
  return view;
}

async function suggestions(text, notes, signal) {
  const answer = await call("passages?cypher=true", { text }, signal);
  const all = answer.passages.flatMap((passage) => passage.papers);
  announce(`${counted(new Set(all.map((it) => it.id)).size, "paper")} suggested.`);
  if (!all.length)
    return state("Nothing to cite", h("p", "Try a longer passage, in the corpus's field."));

  const { tick, exporting } = picking(answer.passages);
  const paper = (it) =>
    h(
      "li",
      tick(it),
      h(
        "div",
        parts.paperLink(it),
        h("p.detail", [it.year, ...it.because].filter(Boolean).join(" · ")),
        h("p.detail", h("code", it.key)),
      ),
      h(
        "span.score",
        { title: "The chance that the sentence cites it" },
        parts.bar(it.score),
        parts.percent(it.score),
      ),
    );
  const row = ({ text, papers }, at) =>
    h(
      "li",
      h("p.prose", text),
      papers.length
        ? someOf(`sentence ${at}`, h("ul.rows"), papers, PAPERS_SHOWN, paper)
        : h("p.muted", "No suggestion."),
    );
  return [
    parts.notes([...notes, ...answer.notes]),
    h("div.heading", h("h2", "Sentence by sentence"), parts.tools(exporting)),
    h("ol.sentences", answer.passages.map(row)),
    parts.cypher(answer),
  ];
}

/** A box to tick for each suggestion, and a button that saves the ticked papers as BibTeX. */
function picking(passages) {
  const all = passages.flatMap((passage) => passage.papers);
  const best = new Set(passages.map((passage) => passage.papers[0]));
  const keyOf = (it) => `${it.id} for ${it.sentence}`;
  const isPicked = (it) => marked(keyOf(it)) ?? (best.has(it) && it.score >= LIKELY);
  const entries = () => [...new Set(all.filter(isPicked).map((it) => it.bibtex))];
  const exporting = button("", () => save(new Blob([entries().join("\n")]), "citations.bib"));
  const count = () => {
    exporting.disabled = !entries().length;
    fill(exporting, `BibTeX of ${counted(entries().length, "ticked paper")}`);
  };
  const tick = (it) =>
    h("input", {
      type: "checkbox",
      checked: isPicked(it),
      "aria-label": `Cite ${parts.titleOf(it)}`,
      onchange({ target }) {
        mark(keyOf(it), target.checked);
        count();
      },
    });
  count();
  return { tick, exporting };
}
