import js from "@eslint/js";
import globals from "globals";

// Every script but these must pass. Take one off the list once it does.
const exempt = [
  "address", "answer", "api", "ask", "box", "cite", "dataset", "docs", "dom",
  "filters", "layout", "main", "network", "paper", "parts", "question", "states", "topics",
];

export default [
  { ignores: exempt.map((name) => `stopic/web/static/${name}.js`) },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
