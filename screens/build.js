// Makes each live screen one file, since every file is a request and on AWS a run of the function.
import { build } from "esbuild";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @type {import("esbuild").BuildOptions} */
export const OPTIONS = {
  absWorkingDir: here("."),
  entryPoints: {
    scorer: "scorer/main.js",
    worker: "scorer/worker.js",
    board: "board/main.js",
    awards: "board/awards.js",
    host: "host/main.js",
  },
  entryNames: "[name].built",
  outdir: here("../chalicelib/web/static"),
  banner: { js: "// Built from screens/ by `npm run build`." },
  bundle: true,
  minify: true,
  keepNames: true, // the scorer tells its screens apart by their functions' names
  target: "chrome68",
};

if (process.argv[1] === here("build.js")) await build(OPTIONS);
