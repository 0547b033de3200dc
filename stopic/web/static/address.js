// The site's addresses. All that they hold lies after the "#", which browsers send to no server.

export const toDataset = (id) => `/#/dataset/${encodeURIComponent(id)}`;
export const toPaper = (id) => `/#/paper/${encodeURIComponent(id)}`;
export const toTopic = (id) => `/#/topics/${id}`;
export const toComparison = (ids) => to("compare", new URLSearchParams(ids.map((id) => ["d", id])));

export function to(view, parameters) {
  return `/#/${view === "ask" ? "" : view}${parameters.size ? `?${parameters}` : ""}`;
}

export function current() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  const [name, ...rest] = path.split("/");
  return {
    name: name || (location.pathname === "/docs" ? "docs" : "ask"),
    // As the address has it, and so fit for the API's paths.
    id: rest.join("%2F"),
    parameters: new URLSearchParams(query),
  };
}

/** Go there, and show it. `state` becomes that of the new step of the history. */
export function go(address, state = null) {
  const same = new URL(address, location).href === location.href;
  history[same ? "replaceState" : "pushState"](state, "", address);
  dispatchEvent(new Event("hashchange"));
}
