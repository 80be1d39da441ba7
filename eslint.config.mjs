import js from "@eslint/js";
import globals from "globals";

// The scripts of release 1 are not linted.
const release1 = [
  "board", "card-inputs", "card-source", "card", "core", "counter", "graph", "jobs", "monks",
  "play", "player", "player_panels", "player_predict", "player_run", "player_save", "replay",
  "rulelab", "rules", "split", "transport", "tree", "tree_layout",
];

export default [
  {
    ignores: [
      ".venv/",
      ...release1.map((name) => `hanoi_edu/widgets/front/${name}.js`),
      "hanoi_edu/classroom/**/proofs.js",
    ],
  },
  js.configs.recommended,
  // The scripts are joined into one, so each declares the names that it takes and gives.
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["hanoi_edu/widgets/labextension/**/*.js", "hanoi_edu/course/live/**/*.js"],
    languageOptions: { sourceType: "module" },
  },
];
