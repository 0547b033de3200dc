// One's place at each address: how far it is scrolled, and what is open or ticked there.
// It is held apart from the elements, so it outlasts drawing anew, going back and a reload.

const MOST_PLACES = 50;

/** A value that lasts as long as the tab, and is written when the page is left. */
export function lasting(name, initial) {
  const value = { ...initial, ...JSON.parse(sessionStorage.getItem(name)) };
  addEventListener("pagehide", () => {
    noteScroll();
    sessionStorage.setItem(name, JSON.stringify(value));
  });
  return value;
}

const places = lasting("stopic-places", {});
const unsent = lasting("stopic-unsent", {});
let place = { scroll: 0, marks: {} };
/** The scroll to come back to, while the page is still loading. */
let awaited = null;

export const marked = (key) => place.marks[key];

export function mark(key, value) {
  place.marks[key] = value;
}

/** Whether the page is on its way back to where it was scrolled. */
export const isResuming = () => awaited > 0;

function noteScroll() {
  if (awaited === null) place.scroll = scrollY;
}

/** Take up the place at a new address. Within a view that stays, the last one carries over. */
export function arrive(viewStays) {
  noteScroll();
  const earlier = history.state?.resumes && places[location.href];
  place = earlier || (viewStays ? structuredClone(place) : { scroll: 0, marks: {} });
  awaited = earlier || !viewStays ? place.scroll : null;
  history.replaceState({ resumes: true }, "");
  file();
}

/** File the place under the address, which a view may have rewritten. */
function file() {
  delete places[location.href];
  places[location.href] = place;
  for (const old of Object.keys(places).slice(0, -MOST_PLACES)) delete places[old];
}

/** To be called when more of the page is there. */
export function settle() {
  file();
  if (awaited === null) return;
  scrollTo(0, awaited);
  if (!document.querySelector("main [aria-busy]")) awaited = null;
}

/** Keeps what is typed into a field until `sent` is called, whatever view is shown meanwhile. */
export function keepTyping(name, field) {
  field.value = unsent[name] ?? "";
  field.addEventListener("input", () => (unsent[name] = field.value));
  return {
    isUnsent: () => name in unsent,
    begin: (value) => (unsent[name] = field.value = value),
    sent: () => delete unsent[name],
  };
}

history.scrollRestoration = "manual";
for (const type of ["wheel", "touchmove", "keydown", "pointerdown"]) {
  addEventListener(type, () => (awaited = null), { passive: true });
}
