// The topics as discs on a map that can be zoomed. No label is ever too small to read.

import { button, fill, h, svg } from "./dom.js";
import { arrange } from "./layout.js";
import { mark, marked } from "./place.js";

const SIDE = 760;
const MARGIN = 4;
/** On a phone, more would be too small to read. */
const MOST_DRAWN = innerWidth < 600 ? 40 : 160;
/** The share of the map that the discs cover, unless they are few. */
const COVER = 0.54;
const LARGEST_RADIUS = 80;
const SMALLEST_TYPE_PX = 10;
/** How many letters fit across a disc whose radius is the size of the type. */
const LETTERS_A_RADIUS = 3.4;
const ZOOMS = [1, 1.5, 2.25];

/** `hrefOf` gives the address of a topic's id. */
export function topicMap({ results, links }, hrefOf) {
  const { discs, ties } = arranged(results.slice(0, MOST_DRAWN), links);
  const line = ({ a, b }) => svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y });
  const disc = (it) =>
    svg(
      "a",
      {
        href: hrefOf(it.topic.id),
        // The list has the same links, for the keyboard.
        tabindex: -1,
        "data-topic": it.topic.id,
        "--hue": (Math.atan2(it.y - SIDE / 2, it.x - SIDE / 2) * 180) / Math.PI,
      },
      svg("title", it.topic.label),
      svg("circle", { cx: it.x, cy: it.y, r: it.r }),
      (it.label = svg("g")),
    );
  const across = SIDE + 2 * MARGIN;
  const drawing = svg(
    "svg.map",
    { viewBox: `${-MARGIN} ${-MARGIN} ${across} ${across}`, role: "group" },
    ties.filter((tie) => tie.strength > 0.6).map(line),
    discs.map(disc),
  );
  drawing.ariaLabel = "Map of the topics";
  new ResizeObserver(() => {
    const { width } = drawing.getBoundingClientRect();
    if (width)
      for (const it of discs) fill(it.label, label(it, (SMALLEST_TYPE_PX * across) / width));
  }).observe(drawing);
  return zoomable(drawing);
}

function arranged(topics, links) {
  // A floor keeps the smallest topics large enough for their word.
  const area = (topic) => topic.weight + 0.5 / topics.length;
  const total = topics.reduce((sum, topic) => sum + area(topic), 0);
  const radius = (topic) => Math.sqrt((COVER * SIDE * SIDE * area(topic)) / total / Math.PI);
  const discs = new Map(
    topics.map((it) => [it.id, { topic: it, r: Math.min(LARGEST_RADIUS, radius(it)) }]),
  );
  const strongest = new Map();
  for (const it of links)
    strongest.set(it.source, Math.max(it.weight, strongest.get(it.source) ?? 0));
  const ties = links
    .map((it) => ({
      a: discs.get(it.source),
      b: discs.get(it.target),
      strength: it.weight / strongest.get(it.source),
    }))
    .filter((tie) => tie.a && tie.b);
  arrange([...discs.values()], ties, SIDE, SIDE);
  return { discs: [...discs.values()], ties };
}

/** The label's first phrase, or its first two words. What does not fit is cut, until one zooms in. */
function label({ topic, x, y, r }, smallest) {
  const phrases = topic.label.split(", ");
  const words = phrases[0].split(" ");
  const lines = words.length > 1 ? words.slice(0, 3) : phrases.slice(0, 2);
  const longest = Math.max(...lines.map((it) => it.length));
  const size = Math.max(smallest, Math.min(r / 2.4, (LETTERS_A_RADIUS * r) / longest));
  const room = Math.floor((LETTERS_A_RADIUS * r) / size + 0.01);
  return lines.map((word, at) =>
    svg(
      "text",
      { x, y: y + size * (1.1 * (at - (lines.length - 1) / 2) + 0.33), "font-size": size },
      word.length > room ? `${word.slice(0, Math.max(2, room - 1))}…` : word,
    ),
  );
}

function zoomable(drawing) {
  const frame = h("div.frame", { tabindex: 0, role: "region", "aria-label": "Map" }, drawing);
  const level = () => marked("zoom") ?? 0;
  const zoom = (step) => {
    const before = ZOOMS[level()];
    mark("zoom", level() + step);
    const growth = ZOOMS[level()] / before;
    // The middle of the frame stays where it is.
    const kept = (scrolled) => (scrolled + frame.clientWidth / 2) * growth - frame.clientWidth / 2;
    const [left, top] = [kept(frame.scrollLeft), kept(frame.scrollTop)];
    drawing.style.setProperty("--zoom", ZOOMS[level()]);
    frame.scrollTo(left, top);
    closer.disabled = level() === ZOOMS.length - 1;
    farther.disabled = level() === 0;
  };
  const closer = button("+", () => zoom(1), { "aria-label": "Zoom in" });
  const farther = button("−", () => zoom(-1), { "aria-label": "Zoom out" });
  zoom(0);
  return h("div.zoomable", frame, h("div.zoom", closer, farther));
}
