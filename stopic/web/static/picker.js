// A field in which to name a dataset, with suggestions.

import { call } from "./api.js";
import { fill, h, withCode } from "./dom.js";
import { learn } from "./names.js";

/** The field that was drawn last. It takes over the replies to one that it replaces. */
let latest = null;

/** `pick` is given the id of the dataset that was named. A view has one such field. */
export function datasetPicker(label, pick) {
  const names = h("datalist", { id: "dataset-names" });
  const message = h("span.message", { "aria-live": "polite" });
  const input = h("input.name", {
    list: names.id,
    placeholder: "a dataset's name",
    maxlength: 200,
    "data-key": "picker",
    // What is picked from the list arrives as a whole, and not as typing.
    oninput: ({ inputType }) =>
      [undefined, "insertReplacementText"].includes(inputType) ? add() : suggest(),
  });
  latest = { label, input, message, pick };

  async function suggest() {
    const q = input.value;
    fill(message);
    const found = await call(`suggest?${new URLSearchParams({ q })}`).catch(() => null);
    if (q !== input.value) return;
    fill(
      names,
      found?.datasets.map((it) => h("option", { value: it.name })),
    );
  }

  async function add() {
    const dataset = input.value;
    if (!dataset.trim()) return;
    const { id, name, error } = await call("profile", { dataset }).catch((error) => ({ error }));
    const hasLeft = latest.label !== label || !latest.input.isConnected;
    if (hasLeft) return;
    if (error) return fill(latest.message, withCode(error.message));
    learn("datasets", [{ id, name }]);
    if (latest.input.value === dataset) latest.input.value = "";
    latest.pick(id);
  }

  const onsubmit = (event) => {
    event.preventDefault();
    add();
  };
  return h(
    "form.row.picker",
    { onsubmit },
    h("label.field", label, input),
    h("button", "Add"),
    names,
    message,
  );
}
