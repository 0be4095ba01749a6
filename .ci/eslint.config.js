import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Modules share things by importing them, and not through the window.
      "no-restricted-globals": ["error", "window", "globalThis", "self", "event", "name", "status"],
    },
  },
];
