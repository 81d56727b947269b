// Dialogs: cards, lists, members, menus and automation.
const MENUS = {
  Menu: ["About this board", "Background", "Stickers", "Automation", "More"],
  More: ["Watch", "Copy board", "Print", "Export", "Shortcuts"],
  Export: ["As text", "As a table", "As a calendar"],
  Background: "Sky Sand Moss Plum Slate Coral Mint Rust Ice Olive Rose Ink Lime Teal Clay Fog".split(" "),
  Stickers: "Star Heart Rocket Flag Bell Leaf Bolt Moon Sun Key Gift Pin Tick Cloud Fire Wave".split(" "),
};
const TRIGGERS = ["When a card is added", "When a card is moved", "Every Monday"];
const EFFECTS = ["Sort the list", "Add a sticker", "Send an e-mail"];
const EMAIL = /^[^@\s]+@[^@\s]+\.\w+$/;
let rule = {};

const show = (title, ...parts) => (state.dialog = `<div class="title">${escape(title)}</div>${parts.join("")}`);
const items = (names, action) => names.map((name) => control("item", name, action, name)).join("");
const input = (id, label, value = "", type = "text") =>
  `<label>${label} <input id="${id}" type="${type}" value="${escape(value)}"></label>`;
const typed = (id) => document.getElementById(id).value.trim();
const PROBLEM = `<div class="note" id="problem"></div>`;
const refuse = (text) => ((problem.textContent = text), KEEP);
const done = (note) => Object.assign(state, { dialog: null, note });
const allCards = () => state.lists.flatMap((list) => list.cards);

function initials(name) {
  const [first, last] = name.split(/\s+/);
  return first[0] + (FIXED && !last ? "" : last[0]);
}

function exportCalendar() {
  const cards = allCards().filter((card) => card.due || !FIXED);
  return cards.map((card) => `DTSTART:${card.due.replaceAll("-", "")} SUMMARY:${card.title}`).join("\n");
}

async function saveRule({ name, effect, address }) {
  const handlers = { "Sort the list": { every: 1 }, "Add a sticker": { every: 1 } };
  handlers[FIXED ? "Send an e-mail" : "Send an email"] = { every: 60 };
  await Promise.resolve();
  state.rules.push({ name, address, minutes: handlers[effect].every });
}

const LEAVES = {
  Automation: () => state.rules.map(({ name }) => `<div>${escape(name)}</div>`).join("") + button("New rule", "newRule"),
  "As text": () => escape(allCards().map((card) => card.title).join(", ")),
  "As a table": () => escape(allCards().map((card) => `${card.title};${card.due ?? ""}`).join(" | ")),
  "As a calendar": () => `<pre>${escape(exportCalendar())}</pre>`,
};

Object.assign(actions, {
  menu(name) {
    if (MENUS[name]) show(name, items(MENUS[name], "menu"));
    else if (LEAVES[name]) show(name, `<div>${LEAVES[name]()}</div>`);
    else done(`${name}: done.`);
  },
  showUpdate: (number) => show(`Update ${number}`, `<div>${number} minutes ago</div>`),

  askList: () => show("New list", input("name", "Name"), PROBLEM, button("Add", "addList")),
  addList() {
    if (!typed("name")) return refuse("Give the list a name.");
    state.lists.push({ name: typed("name"), cards: [] });
    done("List added.");
  },
  listMenu: (index) =>
    show(state.lists[index].name, control("item", "Sort by name", "sortList", index),
      control("item", "Delete this list", "deleteList", index)),
  sortList: (index) => done("Sorted.", state.lists[index].cards.sort((a, b) => a.title.localeCompare(b.title))),
  deleteList: (index) => done("List deleted.", state.lists.splice(index, 1)),

  askCard: (index) => show("New card", input("name", "Title"), PROBLEM, button("Add", "addCard", index)),
  addCard(index) {
    if (!typed("name")) return refuse("Give the card a title.");
    state.lists[index].cards.push(newCard(typed("name")));
    done("Card added.");
  },
  openCard(place) {
    const [list, position] = place.split(",");
    const { title, due } = state.lists[list].cards[position];
    show("Card", input("name", "Title", title), input("due", "Due", due ?? "", "date"), PROBLEM,
      button("Save", "saveCard", place), button("Archive", "archiveCard", place));
  },
  saveCard(place) {
    const [list, position] = place.split(",");
    if (!typed("name")) return refuse("Give the card a title.");
    Object.assign(state.lists[list].cards[position], { title: typed("name"), due: typed("due") || null });
    done("Card saved.");
  },
  archiveCard(place) {
    const [list, position] = place.split(",");
    state.archive.push({ from: state.lists[list], card: state.lists[list].cards.splice(position, 1)[0] });
    done("Card archived.");
  },

  members: () => show("Members", `<div>${escape(state.members.join(", "))}</div>`, button("Invite", "askMember")),
  askMember: () =>
    show("Invite a member", input("name", "Name"), input("address", "E-mail"), PROBLEM, button("Send", "invite")),
  invite() {
    if (!typed("name") || !EMAIL.test(typed("address"))) return refuse("Enter a name and a valid e-mail address.");
    done(`Invited ${initials(typed("name"))}.`);
    state.members.push(typed("name"));
  },

  newRule: () => show("New rule: when? (1/3)", items(TRIGGERS, "pickTrigger")),
  pickTrigger(trigger) {
    rule = { trigger };
    show("New rule: do what? (2/3)", items(EFFECTS, "pickEffect"));
  },
  pickEffect(effect) {
    rule.effect = effect;
    show("New rule: details (3/3)", input("name", "Rule name"),
      effect === "Send an e-mail" ? input("address", "Send to e-mail") : "", PROBLEM, button("Save rule", "finishRule"));
  },
  async finishRule() {
    const address = rule.effect === "Send an e-mail" ? typed("address") : null;
    if (typed("name").length < 3) return refuse("The name needs at least 3 characters.");
    if (address !== null && !EMAIL.test(address)) return refuse("Enter a valid e-mail address.");
    await saveRule({ ...rule, name: typed("name"), address });
    done("Rule saved.");
  },
});
