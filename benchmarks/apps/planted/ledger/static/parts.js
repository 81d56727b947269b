// Small building blocks: elements, forms, dialogs and the API.
function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat());
  return element;
}

const link = (text, route) => h("a", { href: `#/${route}` }, text);
const button = (text, onclick, disabled = false) => h("button", { type: "button", onclick, disabled }, text);
const table = (rows) => h("table", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell)))));
const say = (text) => (document.querySelector("[role=status]").textContent = text);
const field = (label, name, rules = {}) => h("label", {}, `${label} `, h("input", { name, required: true, ...rules }));
const tick = (label, name, checked) => field(label, name, { type: "checkbox", required: false, checked });

function select(label, name, options, chosen) {
  const choices = options.map((text) => h("option", { selected: text === chosen }, text));
  return h("p", {}, h("label", { htmlFor: name }, label), h("select", { name, id: name }, choices));
}

function form(fields, submit, handle) {
  const onsubmit = (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.target)));
  };
  return h("form", { onsubmit }, fields, h("button", {}, submit));
}

const dialog = document.querySelector("dialog");
function ask(title, fields, submit, handle) {
  dialog.replaceChildren(h("h2", {}, title), form(fields, submit, handle), button("Cancel", () => dialog.close()));
  if (!dialog.open) dialog.showModal();
}

/** The answer, or null after telling the user that there is none. */
async function api(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(`/api/${path}`, body && post);
    if (response.ok) return await response.json();
  } catch {}
  say("The server could not do that.");
  return null;
}
