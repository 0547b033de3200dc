// Why a dataset is recommended. A reason opens to all the papers that it counts.

import { counted, h } from "./dom.js";
import { disclosure, someOf } from "./folding.js";
import { lookUp, paperOf } from "./names.js";
import { paperRow, sentence } from "./parts.js";
import { Region } from "./states.js";

const REASONS_SHOWN = 3;
const PAPERS_SHOWN = 8;

/** The leading reasons, and one line for all other terms, so that the figures add up to the score. */
export function reasons(hit) {
  const terms = inTenths(hit);
  const leading = hit.because
    .flatMap((text) => terms.find((term) => term.text === text) ?? [])
    .slice(0, REASONS_SHOWN);
  const counts = (term) => term.tenths || hit.because.includes(term.text);
  const others = terms.filter((term) => !leading.includes(term) && counts(term));
  const reason = ({ signal, text, tenths, papers }) =>
    h("li", opening(`${hit.id} ${signal} ${text}`, line(sentence(text), tenths), papers));
  const rest = line(
    `${counted(others.length, "other signal")}, for a score of ${(sum(terms) / 10).toFixed(1)}`,
    sum(others),
  );
  return h(
    "ul.reasons",
    leading.map(reason),
    others.length > 0 &&
      h(
        "li.others",
        disclosure("details", `${hit.id} others`, h("summary.reason", rest), () =>
          h("ul", others.map(reason)),
        ),
      ),
  );
}

/** A line that opens to these papers, if there are any. */
export function opening(key, line, ids) {
  if (!ids.length) return h("div.reason", line);
  return disclosure("details", key, h("summary.reason", line), () => {
    const region = new Region(h("div.behind"));
    region.load(async (signal) => {
      await lookUp("papers", ids, signal);
      return someOf(`${key} all`, h("ul.rows"), ids, PAPERS_SHOWN, (id) => paperRow(paperOf(id)));
    });
    return region.element;
  });
}

function line(text, tenths) {
  const figure = `${tenths < 0 ? "−" : "+"}${(Math.abs(tenths) / 10).toFixed(1)}`;
  return [h("span", text), h("span.figure", figure)];
}

const sum = (terms) => terms.reduce((total, term) => total + term.tenths, 0);

/** The terms, rounded by the largest remainder, so that their sum is the rounded score. */
function inTenths({ evidence, score }) {
  const terms = evidence.map((term) => ({ ...term, tenths: Math.floor(10 * term.weight) }));
  const remainder = (term) => 10 * term.weight - term.tenths;
  const short = Math.round(10 * score.toFixed(1)) - sum(terms);
  const raised = terms.toSorted((a, b) => remainder(b) - remainder(a)).slice(0, Math.max(0, short));
  for (const term of raised) term.tenths += 1;
  return terms;
}
