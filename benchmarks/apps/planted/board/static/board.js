// The board, its views, and the delegation of events to `actions`.
const newCard = (title, owner = "", due = null) => ({ title, owner, due });
const state = {
  lists: [
    { name: "Backlog", cards: [newCard("Order paper", "me"), newCard("Fix the door", "sam", "2020-01-10")] },
    { name: "Doing", cards: [newCard("Plan the fair", "me", "2099-06-01"), newCard("Call the printer", "sam")] },
    { name: "Review", cards: [newCard("Draft the leaflet", "kit", "2020-03-02")] },
    { name: "Done", cards: [] },
  ],
  archive: [], members: ["Sam Reed"], rules: [], filters: new Set(), view: "Board", feed: 10, dialog: null, note: "",
};
const FILTERS = {
  Mine: (card) => card.owner === "me",
  Overdue: (card) => card.due && new Date(card.due) < new Date(),
  "Has a date": (card) => card.due,
};

const escape = (text) => String(text).replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const control = (style, text, action, argument = "") =>
  `<div class="${style}" data-do="${action}" data-with="${escape(argument)}">${escape(text)}</div>`;
const button = (text, action, argument, on) => control(on ? "btn on" : "btn", text, action, argument);
const shown = (list) => list.cards.filter((card) => [...state.filters].every((name) => FILTERS[name](card)));

const cardView = (card, place) =>
  `<div class="card" draggable="true" data-do="openCard" data-with="${place}">${escape(card.title)}</div>`;
const listView = (list, index) => `<div class="list" data-list="${index}">
  <b>${escape(list.name)}</b> ${button("…", "listMenu", index)}
  ${shown(list).map((card) => cardView(card, [index, list.cards.indexOf(card)])).join("")}
  ${button("Add a card", "askCard", index)}</div>`;
const archivedView = ({ card }, index) => `<div>${escape(card.title)} ${button("Restore", "restore", index)}</div>`;
const feedView = (_, index) => control("item", `Update ${index + 1}: a card was moved`, "showUpdate", index + 1);

const VIEWS = {
  Board: () => `<div class="lists">${state.lists.map(listView).join("")}${button("Add a list", "askList")}</div>`,
  Chart: () => `<div class="panel" id="chart"></div>`,
  Activity: () => `<div class="panel">${Array.from({ length: state.feed }, feedView).join("")}
    ${button("Load more", "loadMore")}</div>`,
  Archived: () => `<div class="panel">${state.archive.map(archivedView).join("") || "The archive is empty."}</div>`,
};

function render() {
  app.innerHTML = `<div class="bar top"><b>Pinboard</b>
      ${Object.keys(VIEWS).map((name) => button(name, "setView", name, name === state.view)).join("")}
      ${button("Members", "members")}${button("Menu", "menu", "Menu")}<span id="clock"></span></div>
    <div class="bar">Filter:
      ${Object.keys(FILTERS).map((name) => button(name, "filter", name, state.filters.has(name))).join("")}
      <span class="note">${escape(state.note)}</span></div>
    ${VIEWS[state.view]()}
    ${state.dialog ? `<div class="shade"><div class="box">${state.dialog}${button("Close", "close")}</div></div>` : ""}`;
  tick();
  if (state.view === "Chart") chart.textContent = busiestList();
}

function busiestList() {
  const filled = state.lists.filter((list) => shown(list).length);
  if (FIXED && !filled.length) return "No cards match.";
  const busiest = filled.reduce((best, list) => (shown(list).length > shown(best).length ? list : best));
  return `Most cards are in ${busiest.name}: ${"█".repeat(shown(busiest).length)}`;
}

function restoreCard(index) {
  const { card, from } = state.archive[index];
  let list = state.lists.find((list) => list === from);
  if (FIXED && !list) state.lists.push((list = { name: from.name, cards: [] }));
  list.cards.push(card);
  state.archive.splice(index, 1);
  state.note = "The card is back.";
}

function dropCard([from, position], list) {
  const source = state.lists[from].cards;
  if (!source[position]) return;
  const last = list.cards.at(-1);
  source[position].rank = ((FIXED ? last?.rank : last.rank) ?? 0) + 1;
  list.cards.push(...source.splice(position, 1));
  state.note = `Moved to ${list.name}.`;
}

const actions = {
  setView: (name) => (state.view = name),
  filter: (name) => state.filters.delete(name) || state.filters.add(name),
  loadMore: () => (state.feed += 10),
  restore: restoreCard,
  close: () => (state.dialog = null),
};

function tick() {
  clock.textContent = new Date().toLocaleTimeString();
}

document.addEventListener("click", async ({ target }) => {
  const { do: action, with: argument } = target.closest("[data-do]")?.dataset ?? {};
  if (!action) return;
  state.note = "";
  if ((await actions[action](argument)) !== KEEP) render();
});
/** Returned by an action that leaves the screen as it is, with what was typed. */
const KEEP = Symbol();

let dragged = null;
document.addEventListener("dragstart", ({ target }) => (dragged = target.dataset?.with?.split(",")));
document.addEventListener("dragover", (event) => event.target.closest("[data-list]") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const list = event.target.closest("[data-list]");
  event.preventDefault();
  if (!list || !dragged) return;
  dropCard(dragged, state.lists[list.dataset.list]);
  render();
});

render();
setInterval(tick, 1000);
