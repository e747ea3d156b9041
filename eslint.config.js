import js from "@eslint/js";
import globals from "globals";

const htmlFromStrings = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build DOM from elements and text, so that a name can never become markup.",
}));

export default [
  { ignores: ["build/", ".cache/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 100 }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web-client/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-restricted-properties": ["error", ...htmlFromStrings],
    },
  },
  { ignores: ["web-client/**"], languageOptions: { globals: globals.node } },
  // These hand functions to the page, which runs them.
  {
    files: ["tests/browser/**", "tests/bench/*-time.js"],
    languageOptions: { globals: globals.browser },
  },
];
