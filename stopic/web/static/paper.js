// A paper's page.

import { call } from "./api.js";
import { counted, entitle, h, outward } from "./dom.js";
import { wayBack } from "./navigation.js";
import * as parts from "./parts.js";
import { NO_WORK, toQuestion } from "./question.js";

export async function paper({ id }, signal) {
  const it = await call(`papers/${id}?cypher=true`, undefined, signal);
  entitle(parts.titleOf(it));
  const why = ({ because }) =>
    because.length > 0 &&
    h(
      "p.detail",
      parts.sentence(because.slice(0, 2).join("; ").replace("your paper", "this paper")),
    );
  const evidence = (use) => use.evidence && h("p.detail", `“${use.evidence}”`);
  const absent = it.title
    ? "The corpus has no abstract of it."
    : "The corpus cites this work, but does not hold it.";
  return [
    wayBack(),
    h(
      "header.subject",
      h("p.kind", h("span.mark.paper"), "Paper"),
      h("h1", parts.titleOf(it)),
      it.authors.length > 0 && h("p", it.authors.join(", ")),
      parts.facts(
        it.year,
        it.venue,
        `Cited by ${counted(it.citations, "paper")} of the corpus`,
        outward(it.link),
      ),
    ),
    h(
      "div.columns",
      h(
        "div.stack",
        h(
          "div",
          h("p.prose", it.abstract || absent),
          h(
            "a.button.primary",
            { href: toQuestion({ work: { ...NO_WORK, papers: [it.id] } }) },
            "Find datasets for this paper",
          ),
        ),
        parts.card(
          "Related papers",
          parts.paperList(it.related, "None are known.", why),
          parts.notes(it.notes),
        ),
      ),
      h(
        "div.stack",
        it.introduces.length > 0 &&
          parts.card("Datasets it introduces", parts.datasetList(it.introduces)),
        parts.card(
          "Datasets it is known to use",
          parts.datasetList(it.datasets, "The corpus records none.", evidence),
        ),
        it.topics.length > 0 && parts.card("Its topics", parts.topicList(it.topics)),
      ),
    ),
    parts.cypher(it),
  ];
}
