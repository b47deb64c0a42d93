import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const STATIC = "chalicelib/web/static";
// The compat plugin cannot tell what a method is called on.
const TOO_NEW_FOR_A_TV = ["replaceChildren", "replaceAll", "flat", "flatMap", "at", "matchAll", "fromEntries"];

export default [
  { ignores: [".venv*", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: [`${STATIC}/**`], languageOptions: { ecmaVersion: 2021, globals: globals.browser } },
  { files: [`${STATIC}/scorer/worker.js`], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/js/**"], languageOptions: { globals: globals.node } },
  {
    // A TV of 2020 runs Chromium 68.
    files: [`${STATIC}/board/**`, `${STATIC}/shared/**`],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2019 },
    settings: { browsers: ["chrome 68"], lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...TOO_NEW_FOR_A_TV.map((property) => ({ property }))],
      "no-unused-vars": ["error", { caughtErrors: "none" }],
    },
  },
];
