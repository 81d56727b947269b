// Bundles JSONEditor from its sources. Its own code is measured, not that of Ace, Ajv or other libraries.
const fs = require("node:fs");
const { instrument, load, modules, output } = require("./instrument.js");

const root = `${modules}/jsoneditor`;
const measureOwnCode = (build) =>
  build.onLoad({ filter: /jsoneditor\/src\/js\/\w+\.js$/ }, async ({ path }) => ({ contents: sources.get(path) }));

// Instrumented in a fixed order, so that every build numbers the statements alike.
const sources = new Map();
for (const name of fs.readdirSync(`${root}/src/js`).filter((name) => /^\w+\.js$/.test(name)).sort()) {
  const path = `${root}/src/js/${name}`;
  sources.set(path, instrument(fs.readFileSync(path, "utf8"), "module"));
}

fs.copyFileSync(`${__dirname}/jsoneditor.html`, `${output}/index.html`);
fs.copyFileSync(`${root}/dist/jsoneditor.min.css`, `${output}/jsoneditor.css`);
fs.copyFileSync(`${modules}/ace-builds/src-noconflict/worker-json.js`, `${output}/worker-json.js`);
fs.cpSync(`${root}/dist/img`, `${output}/img`, { recursive: true });
load("esbuild").build({
  entryPoints: [`${root}/src/js/JSONEditor.js`],
  outfile: `${output}/jsoneditor.js`,
  globalName: "JSONEditor",
  bundle: true,
  minifyWhitespace: true,
  logLevel: "error",
  plugins: [{ name: "measure", setup: measureOwnCode }],
});
