// What opens and closes. Each has a key, under which one's place records its state.

import { button, fill, h } from "./dom.js";
import { mark, marked } from "./place.js";

/** Opens to what `make()` gives, which is not called before. `name` is as for `h`. */
export function disclosure(name, key, summary, make, isOpenAtFirst = false) {
  const isOpen = () => marked(key) ?? isOpenAtFirst;
  const body = h("div");
  const reveal = () => element.open && !body.hasChildNodes() && fill(body, make());
  const ontoggle = () => {
    if (element.isConnected && element.open !== isOpen()) mark(key, element.open);
    reveal();
  };
  summary.dataset.key = key;
  const element = h(name, { open: isOpen(), ontoggle }, summary, body);
  reveal();
  return element;
}

/** The first `few` items, and a button that shows the rest. */
export function someOf(key, list, items, few, row) {
  const show = () => {
    const isLong = items.length > few + 1;
    const count = isLong && !marked(key) ? few : items.length;
    const toggle = () => {
      mark(key, !marked(key));
      show();
    };
    const rest = items.length - count;
    const label = rest ? `and ${rest.toLocaleString("en")} more` : "show fewer";
    fill(
      list,
      items.slice(0, count).map(row),
      isLong && h("li.more", button(label, toggle, { "data-key": key }, "link")),
    );
  };
  show();
  return list;
}
