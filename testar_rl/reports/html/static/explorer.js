// The graph's tools and side panel. The app's text only ever goes into text nodes.

const MOST_LISTED = 100;
const MOST_LINKS_AT_FIRST = 120;

const byId = (id) => document.getElementById(id);
const graph = JSON.parse(byId("graph-data").textContent);
const { states, labels, faults } = graph;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** One for each pair of states. It is a jump if all transitions between them are. */
const links = states.flatMap(({ actions }, source) => {
  const jumps = new Map();
  for (const [, , , jump, targets] of actions) {
    for (const target of targets) jumps.set(target, Boolean(jump) && (jumps.get(target) ?? true));
  }
  jumps.delete(source);
  return [...jumps].map(([target, jump]) => ({ source, target, jump, shortest: states[target].parent === source }));
});

const drawing = new Drawing(byId("drawing"), graph, (index) => (index === null ? showOverview() : showState(index)));
let focus = {};

/** `lit` states stand out, with the links of `around` and those along `route`. */
function draw(newFocus = focus) {
  const { lit = [], around, route = [], routeClass } = (focus = newFocus);
  const [all, jumps] = [byId("all-links").checked, byId("jumps").checked];
  const near = [...route];
  const drawn = [];
  for (const { source, target, jump, shortest } of links) {
    const isLit = source === around;
    if (jump ? !jumps : !(all || shortest || isLit)) continue;
    if (isLit) near.push(target);
    const emphasis = isLit ? "lit" : lit.length ? "faded" : "";
    drawn.push({ source, target, classes: `${jump ? "jump" : ""} ${shortest ? "" : "extra"} ${emphasis}`.trim() });
  }
  route.slice(1).forEach((target, step) => {
    if (target !== route[step]) drawn.push({ source: route[step], target, classes: routeClass });
  });
  drawing.show(drawn, { lit, near });
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const quiet = (text) => make("p", { className: "quiet" }, text);
const listOf = (tag, items) => make(tag, {}, ...items.map((item) => make("li", {}, item)));
const rowOf = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));

function linkTo(index, text = states[index].label) {
  const onclick = (event) => (event.preventDefault(), showState(index), drawing.fit([index]));
  return make("a", { href: "#graph", title: states[index].label, onclick }, text);
}

function stateList(tag, indexes) {
  const rest = indexes.length - MOST_LISTED;
  return [listOf(tag, indexes.slice(0, MOST_LISTED).map((index) => linkTo(index))), rest > 0 ? quiet(`and ${rest} more`) : ""];
}

function fillPanel(title, ...content) {
  byId("panel").replaceChildren(make("h3", {}, title), ...content);
  byId("panel").scrollTop = 0;
  if (byId("path")) byId("path").value = "";
}

function showOverview() {
  const help = "States lie to the right by their distance from the start (green). A fault's last step is taken in a red one.";
  const all = states.map((_, index) => index);
  fillPanel(counted(states.length, "state"), quiet(`${help} Click a state for its screen and actions.`), ...stateList("ul", all));
  draw({});
}

function screenshotOf({ picture, label }) {
  if (!picture) return "";
  const canvas = make("span", { className: "canvas", style: "--shape: 1.6" }, make("img", { src: picture, alt: label }));
  return make("button", { className: "shot", ariaLabel: "Enlarge the screenshot" }, canvas);
}

function actionTable({ actions, offered }) {
  const rows = actions.map(([label, count, q, , targets]) => {
    const name = targets.length ? linkTo(targets[0], labels[label]) : labels[label];
    return rowOf("td", [name, count ? String(count) : "never", q === null ? "–" : String(q)]);
  });
  const table = make("table", {}, rowOf("th", ["Action", "Tried", "Q"]), ...rows);
  return [table, offered > actions.length ? quiet(`and ${offered - actions.length} more`) : ""];
}

function showState(index) {
  const state = states[index];
  const route = [index];
  while (states[route[0]].parent !== null) route.unshift(states[route[0]].parent);
  const steps = route.slice(1).map((each) => labels[states[each].cameBy]);
  const here = faults.filter(({ path }) => path.at(-1) === index);
  fillPanel(
    state.label,
    quiet([state.location, counted(state.visits, "visit"), state.id].filter(Boolean).join(" · ")),
    screenshotOf(state),
    ...here.map(({ id, message }) => make("a", { href: `#fault-${id}`, className: "bad" }, `Fault ${id}: ${message}`)),
    ...(steps.length ? [make("h4", {}, "Shortest known way here"), listOf("ol", steps)] : []),
    ...actionTable(state),
  );
  draw({ lit: [index], around: index, route, routeClass: "lit" });
}

function showFault(id) {
  const fault = faults.find((each) => each.id === id);
  if (!fault) return showOverview();
  const back = make("a", { href: `#fault-${id}`, className: "bad" }, fault.message);
  fillPanel(`Path to fault ${id}`, back, ...stateList("ol", fault.path));
  byId("path").value = id;
  draw({ lit: fault.path.slice(-1), route: fault.path, routeClass: "route" });
  drawing.fit(fault.path);
}

function search(query) {
  if (!query) return showOverview(), drawing.open();
  const has = (text) => text.toLowerCase().includes(query);
  const matches = labels.map(has);
  const where = (test) => states.flatMap((state, index) => (test(state) ? [index] : []));
  const named = where(({ label, location, id }) => has(label) || has(location) || id === query);
  const found = [...new Set([...named, ...where(({ actions }) => actions.some(([label]) => matches[label]))])];
  fillPanel(`${counted(found.length, "state")} found`, ...stateList("ul", found));
  draw({ lit: found });
  drawing.fit(found);
}

byId("search").addEventListener("input", ({ target }) => search(target.value.trim().toLowerCase()));
byId("path")?.addEventListener("change", ({ target }) => showFault(target.value));
byId("fit").addEventListener("click", () => drawing.fit());
for (const id of ["all-links", "jumps"]) byId(id).addEventListener("change", () => draw());
document.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.zoom) drawing.zoom(Number(dataset.zoom));
  if (dataset.fault) showFault(dataset.fault);
});

byId("all-links").checked = links.filter(({ jump }) => !jump).length <= MOST_LINKS_AT_FIRST;
drawing.cy.one("render", () => (byId("drawing").dataset.drawn = states.length));
showOverview();
drawing.open();
