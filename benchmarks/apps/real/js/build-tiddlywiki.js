// Builds the empty edition with some notes as one file. The modules of its core are measured.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { instrument, modules, output } = require("./instrument.js");

const dates = { created: "20250101090000000", modified: "20250102090000000" };
const notes = [
  { title: "$:/SiteTitle", text: "Notebook" },
  { title: "$:/DefaultTiddlers", text: "Welcome" },
  { title: "Welcome", tags: "Notes", text: "Start with [[Projects]], [[Reading list]] or [[Ideas]]." },
  { title: "Projects", tags: "Notes", text: '! Open\n\n<<list-links "[tag[Project]]">>' },
  { title: "Garden", tags: "Project", due: "May", text: "* Dig\n* ''Plant''\n\n|!Crop|!Rows|\n|Beans|3|" },
  { title: "Kitchen", tags: "Project Urgent", text: "# Measure\n# Paint //twice//\n\n{{Reading list}}" },
  { title: "Reading list", tags: "Notes", text: "> Read more.\n\n`code` and a link to [[Garden]]" },
];

const wiki = `${output}/wiki`;
fs.cpSync(`${modules}/tiddlywiki/editions/empty`, wiki, { recursive: true });
fs.mkdirSync(`${wiki}/tiddlers`, { recursive: true });
fs.writeFileSync(`${wiki}/tiddlers/notes.json`, JSON.stringify(notes.map((note) => ({ ...dates, ...note }))));
execFileSync("node", [`${modules}/tiddlywiki/tiddlywiki.js`, wiki, "--output", output, "--build", "index"]);

function instrumentStore(json) {
  const store = JSON.parse(json);
  const plugin = store.find((tiddler) => tiddler.title === "$:/core");
  const core = JSON.parse(plugin.text);
  for (const tiddler of Object.values(core.tiddlers)) {
    if (tiddler.type === "application/javascript") tiddler.text = instrument(tiddler.text, "script");
  }
  plugin.text = JSON.stringify(core);
  return JSON.stringify(store).replaceAll("<", "\\u003C");
}

const STORE = /(?<=<script class="tiddlywiki-tiddler-store" type="application\/json">).*?(?=<\/script>)/s;
const page = `${output}/index.html`;
fs.writeFileSync(page, fs.readFileSync(page, "utf8").replace(STORE, instrumentStore));
