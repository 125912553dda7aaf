import js from "@eslint/js";
import globals from "globals";

const page = "core/modules/dashboard/web";

export default [
  { ignores: ["build/", "tests/frozen/data-*/"] },
  js.configs.recommended,
  {
    ignores: [`${page}/**`],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
  {
    files: [`${page}/**/*.{js,jsx}`],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
  },
  {
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
