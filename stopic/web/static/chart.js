// Use by year, as a list that looks like a bar chart, so that it can be read out too.

import { counted, h } from "./dom.js";

const FEWEST_YEARS = 6;
const MOST_YEARS = 30;
const MOST_LABELLED = 12;

/** It runs to the corpus's end. The charts of all `beside` have the same years and scale. */
export function chart(card, beside = [card]) {
  if (!card.uses_by_year.some((it) => it.papers)) {
    return h("p.muted", "No paper with a year is known to use it.");
  }
  const all = beside.flatMap((it) => it.uses_by_year);
  const years = all.map((it) => it.year);
  const last = Math.max(card.as_of ?? 0, ...years);
  const span = Math.min(MOST_YEARS, Math.max(FEWEST_YEARS, last - Math.min(...years) + 1));
  const most = Math.max(...all.map((it) => it.papers));
  const uses = new Map(card.uses_by_year.map((it) => [it.year, it.papers]));
  const column = (_, at) => {
    const year = last - span + 1 + at;
    const papers = uses.get(year) ?? 0;
    return h(
      "li",
      { title: `${year}: ${counted(papers, "paper")}`, "--share": papers / most },
      h("span.year", year),
      h("span.column"),
      h("span.count", papers.toLocaleString("en")),
    );
  };
  const isCrowded = span > MOST_LABELLED / Math.min(2, beside.length);
  return h(
    isCrowded ? "ol.chart.crowded" : "ol.chart",
    { "aria-label": `Papers that use ${card.name}, by year` },
    Array.from({ length: span }, column),
  );
}
