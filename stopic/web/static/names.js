// The titles of papers and the names of datasets, since addresses and reasons hold only ids.

import { call } from "./api.js";

const MOST_A_CALL = 2000;

const known = { papers: new Map(), datasets: new Map() };

export const paperOf = (id) => known.papers.get(id) ?? { id };
export const datasetOf = (id) => known.datasets.get(id) ?? { id, name: id };

/** `kind` is "papers" or "datasets". */
export function learn(kind, found) {
  for (const it of found) known[kind].set(it.id, { ...known[kind].get(it.id), ...it });
}

export async function lookUp(kind, ids, signal) {
  const unknown = ids.filter((id) => !known[kind].has(id));
  while (unknown.length) {
    const found = await call("names", { [kind]: unknown.splice(0, MOST_A_CALL) }, signal);
    learn(kind, found[kind]);
  }
}
