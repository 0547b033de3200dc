// The facts by which to choose a dataset. What is not known is shown as that.

import { counted, h, outward } from "./dom.js";
import { datasetLink, paperLink } from "./parts.js";

const MOST_NAMED = 4;

const listed = (items, separator = ", ") =>
  items?.length > 0 && items.slice(0, MOST_NAMED).map((it, at) => [at > 0 && separator, it]);

const address = (link) => link && outward(link, link.replace(/^https?:\/\/(www\.)?|\/$/gi, ""));

function paper(it) {
  const link =
    (it.arxiv && `https://arxiv.org/abs/${it.arxiv}`) ||
    (it.doi && `https://doi.org/${encodeURIComponent(it.doi).replaceAll("%2F", "/")}`);
  return [paperLink(it), link && [" ", outward(link)]];
}

function loading(hub) {
  const code = h("code", `load_dataset(${JSON.stringify(hub)})`);
  return [code, " ", outward(`https://huggingface.co/datasets/${encodeURI(hub)}`)];
}

/** What a card has under each label, or nothing. */
export const FACTS = {
  Tasks: (it) => it.tasks?.join(", "),
  Modality: (it) => it.modality,
  Languages: (it) => it.languages?.join(", "),
  Size: (it) => it.size,
  Licence: (it) => it.license,
  Year: (it) => it.year && (it.year_is_first_use ? `First used in ${it.year}` : String(it.year)),
  Paper: (it) => it.paper && paper(it.paper),
  Link: (it) => address(it.link),
  "Load with": (it) => it.hub && loading(it.hub),
};
export const USE = {
  "Used by": (it) => `${counted(it.papers ?? 0, "paper")} of the corpus`,
  "Used lately by": (it) => listed(it.recent_users?.slice(0, 2).map(paperLink), "; "),
  "Used with": (it) => listed(it.used_with?.map(datasetLink)),
  Successors: (it) => listed(it.successors?.map(datasetLink)),
};

export const orUnknown = (value) => value || h("span.muted", "Not known");

/** The known facts, and on one line those that are not. */
export function cardFacts(card, facts = { ...FACTS, ...USE }) {
  const values = Object.entries(facts).map(([label, value]) => [label, value(card)]);
  const unknown = values.filter(([, value]) => !value).map(([label]) => label.toLowerCase());
  const row = ([label, value]) => value && [h("dt", label), h("dd", value)];
  return h(
    "dl.card-facts",
    values.map(row).filter(Boolean),
    card.mined && row(["Origin", "Found in the texts of papers. No catalogue lists it."]),
    unknown.length > 0 && [h("dt", "Not known"), h("dd.muted", unknown.join(", "))],
  );
}

/** An older model has no cards, so the catalogue's entry stands in. */
export function hitCard(hit, entry) {
  return hit.card ?? { ...entry, summary: entry.description, link: hit.link };
}
