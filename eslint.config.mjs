import js from "@eslint/js";
import globals from "globals";

const OLDER_RIG = ["disk", "handheld", "lcd", "oled", "pico", "profiler", "run", "spins", "thumb"];

export default [
  { ignores: [".venv/", "build/", "htmlcov/", ...OLDER_RIG.map(name => `sim/rig/${name}.mjs`)] },
  js.configs.recommended,
  { files: ["lib/**", "sim/web/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["sim/web/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
