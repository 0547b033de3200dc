// Datasets' cards side by side, with their use over time.

import { go, toComparison } from "./address.js";
import { Refusal, call } from "./api.js";
import { FACTS, USE, orUnknown } from "./card.js";
import { chart } from "./chart.js";
import { entitle, h } from "./dom.js";
import { wayBack } from "./navigation.js";
import * as parts from "./parts.js";
import { datasetPicker } from "./picker.js";

export const MOST_COMPARED = 20;

export async function compare({ parameters }, signal) {
  entitle("Comparison");
  const body = { datasets: [...new Set(parameters.getAll("d"))] };
  const ids = body.datasets;
  if (!ids.length || ids.length > MOST_COMPARED) {
    throw new Refusal(
      "request",
      `Compare up to ${MOST_COMPARED} datasets: tick them in an answer.`,
    );
  }
  const cardOf = (id) => call(`datasets/${encodeURIComponent(id)}?cypher=true`, undefined, signal);
  const cards = await Promise.all(ids.map(cardOf));
  const heading = (card) => {
    const remove = () => go(toComparison(ids.filter((id) => id !== card.id)));
    return h(
      "th",
      { scope: "col" },
      h(
        "div.row",
        parts.datasetLink(card),
        cards.length > 2 && parts.removeButton(card.name, remove),
      ),
      parts.warning(card.warning),
    );
  };
  const rows = {
    "What it is": (it) => it.summary,
    "Use by year": (it) => chart(it, cards),
    Trend: (it) => parts.trend(it.trend),
    ...FACTS,
    ...USE,
  };
  const row = ([label, value]) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      cards.map((card) => h("td", orUnknown(value(card)))),
    );
  return [
    wayBack(),
    h("header.subject", h("h1", "Side by side")),
    h(
      "div.heading",
      datasetPicker("Also compare", (id) => go(toComparison([...ids, id]))),
      parts.tools(parts.exportButtons("compare", body)),
    ),
    h(
      "div.comparison",
      { tabindex: 0, role: "region", "aria-label": "Comparison" },
      h(
        "table",
        { "--columns": cards.length },
        h("thead", h("tr", h("td"), cards.map(heading))),
        h("tbody", Object.entries(rows).map(row)),
      ),
    ),
    parts.recency(cards[0].as_of),
    parts.cypher(...cards),
  ];
}
