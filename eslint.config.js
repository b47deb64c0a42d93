import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// The compat plugin cannot tell what a method is called on.
const TOO_NEW_FOR_A_TV = ["replaceChildren", "replaceAll", "flat", "flatMap", "at", "matchAll", "fromEntries"];

export default [
  { ignores: [".venv*", "dist", "chalicelib/web/static/*.built.js"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["chalicelib/web/static/**", "screens/**"], languageOptions: { ecmaVersion: 2021, globals: globals.browser } },
  { files: ["screens/scorer/worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/js/**", "screens/build.js"], languageOptions: { ecmaVersion: 2022, globals: globals.node } },
  {
    // A TV of 2020 runs Chromium 68.
    files: ["screens/board/**", "screens/shared/**"],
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
