import js from "@eslint/js";
import globals from "globals";

const htmlFromStrings = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build DOM from elements and text, so that a name can never become markup.",
}));

const topLevelAwait = {
  selector: ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
  message: "Safari before 27 lets a second import see such a module before it has finished.",
};

// Those versions are not supported, but an imperfect page serves them better than a blank one.
const lookbehind = {
  selector: "Literal[regex.pattern=/\\(\\?<[=!]/]",
  message: "Safari before 16.4 cannot parse a module with a lookbehind, and so shows no page.",
};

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
  {
    files: ["web-client/**", "docs/examples/*/client/**"],
    languageOptions: { ecmaVersion: 2022 },
    rules: { "no-restricted-syntax": ["error", topLevelAwait, lookbehind] },
  },
  { ignores: ["web-client/**"], languageOptions: { globals: globals.node } },
  // These hand functions to the page, which runs them.
  {
    files: ["tests/browser/**", "tests/engines/**", "tests/bench/*-time.js"],
    languageOptions: { globals: globals.browser },
  },
];
