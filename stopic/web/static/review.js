// A review of a draft's evaluation, beside the list of its datasets, which one can correct.

import { call } from "./api.js";
import { announce, button, counted, h } from "./dom.js";
import { formOf } from "./files.js";
import { datasetOf, learn } from "./names.js";
import * as parts from "./parts.js";
import { datasetPicker } from "./picker.js";
import { changeOptions, draftOf, sendable, takeFrom, whole } from "./question.js";
import { opening } from "./reasons.js";
import { unlessRefused } from "./states.js";

const STRENGTHS = { strong: "Likely to be asked for", weak: "Worth a look" };

export function aboutReviews() {
  const point = (heading, text) => h("li.example", h("strong", heading), text);
  return h(
    "div.welcome",
    h("h2", "What you get"),
    h(
      "ul.examples",
      point(
        "Your datasets",
        "Those that the draft uses, each with its sentence. You can correct the list.",
      ),
      point(
        "What is missing",
        "Datasets that comparable recent papers also report on, with those papers.",
      ),
      point(
        "Warnings",
        "Datasets that were withdrawn, or that are in decline and have a successor.",
      ),
      point(
        "Missing citations",
        "Datasets that you use without citing their paper, with the BibTeX to add.",
      ),
    ),
    h("p.muted", "The draft goes only to the server of this site, which does not store it."),
  );
}

export async function reviewOf({ work, options: { using, without } }, signal) {
  const question = JSON.stringify({ ...sendable(work), add: using, drop: without });
  const body = formOf(draftOf(work).files, { question });
  const { answer, refusal } = await unlessRefused(call("review/draft?cypher=true", body, signal));
  const named = using.map(datasetOf);
  if (refusal) return h("div.columns.review", refusal, uses(named, without));

  learn("datasets", answer.uses);
  learn(
    "papers",
    answer.missing.flatMap((it) => it.papers),
  );
  announce(verdict(answer));
  const section = (heading, items, row) =>
    items.length > 0 && parts.card(heading, h("ul.findings", items.map(row)));
  return [
    h(
      "div.heading",
      h("h2", verdict(answer)),
      parts.tools(parts.exportButtons("review/draft", body, ["markdown"])),
    ),
    parts.notes(answer.notes.filter((note) => !whole(work).notes.includes(note))),
    h(
      "div.columns.review",
      uses(answer.uses, without),
      h(
        "div.stack",
        section("Warnings", answer.warnings, caution),
        section("What a reviewer may miss", answer.missing, missing),
        section("Used, but not cited", answer.uncited, uncited),
        parts.recency(answer.as_of),
      ),
    ),
    parts.cypher(answer),
  ];
}

function verdict({ uses, missing, warnings, uncited }) {
  if (!uses.length) return "No dataset was found in your draft";
  const strong = missing.filter((it) => it.strength === "strong").length;
  const findings = [
    strong && `${counted(strong, "dataset")} that a reviewer may ask for`,
    warnings.length && counted(warnings.length, "warning"),
    uncited.length && counted(uncited.length, "missing citation"),
  ].filter(Boolean);
  if (findings.length) return new Intl.ListFormat("en").format(findings);
  return missing.length ? "Nothing important is missing" : "Nothing is missing";
}

const others = (ids, id) => ids.filter((it) => it !== id);

function use(id) {
  changeOptions((it) => ({ using: [...it.using, id], without: others(it.without, id) }));
}

function uses(found, without) {
  const row = (it, at) => {
    const drop = () =>
      changeOptions((now) => ({
        using: others(now.using, it.id),
        without: it.evidence ? [...now.without, it.id] : now.without,
      }));
    const why = it.evidence ? [`“${it.evidence}”`, it.where && ` (${it.where})`] : "You named it.";
    return h(
      "li",
      h("div", parts.datasetLink(it), h("p.detail", why)),
      parts.removeButton(it.name, drop, `use-${at}`),
    );
  };
  return parts.card(
    "Datasets that your draft uses",
    found.length ? h("ul.rows.uses", found.map(row)) : h("p.muted", "Name those that you use."),
    parts.struckOut("Not used:", without.map(datasetOf), (id) => takeFrom("without", id)),
    datasetPicker("Also uses", use),
  );
}

function missing(it) {
  const ids = it.papers.map((paper) => paper.id);
  return h(
    "li",
    h(
      "div.title",
      parts.datasetLink(it),
      h("span.trend", { "data-strength": it.strength }, STRENGTHS[it.strength]),
      button("I use this", () => use(it.id), { "aria-label": `I use this: ${it.name}` }, "quiet"),
    ),
    h("div.reasons", opening(`missing ${it.id}`, h("span", parts.sentence(it.because)), ids)),
  );
}

function caution(it) {
  const text = it.kind === "withdrawn" ? parts.warning(it.text) : h("p", parts.sentence(it.text));
  return h("li", parts.datasetLink(it), text);
}

function uncited(it) {
  return h(
    "li",
    h(
      "div.title",
      parts.datasetLink(it),
      parts.copyButton("Copy BibTeX", () => it.bibtex),
    ),
    h("p.detail", "It was introduced in ", parts.paperLink(it.paper), "."),
    h("pre", { tabindex: 0 }, it.bibtex),
  );
}
