import { build } from "esbuild";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { OPTIONS } from "../../screens/build.js";

test("the scripts that are served are built from today's sources", async () => {
  const { outputFiles } = await build({ ...OPTIONS, write: false });
  const stale = outputFiles.filter(({ path, text }) => readFileSync(path, "utf8") !== text);
  assert.deepEqual(stale.map(({ path }) => path), [], "Run `npm run build`.");
});
