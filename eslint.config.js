import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text stays text, so nothing is ever parsed as HTML.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["client-web/**"],
    // Its pictures hold no slash, and their rows are trimmed anyway.
    ignores: ["**/diagrams.js"],
    rules: {
      // The server strips comments and indentation line by line, which would damage such a string.
      "no-multi-str": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "TemplateElement[value.raw=/\\n/]", message: "A string keeps to one line." },
      ],
    },
  },
  { files: ["bench/**", "tests/**"], languageOptions: { globals: globals.node } },
];
