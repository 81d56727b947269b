// The data row and the form that a control belongs to.

const MENU_ROLE = /^(navigation|menu|menubar|toolbar|tablist)$/;
const MENU_CLASS =
  /(^|[\s_-])(nav|navbar|navigation|menu|menubar|tabs|toolbar|breadcrumbs?|pagination|pager)($|[\s_-])|[a-z]nav$/i;
const SENDS =
  /\b(save|submit|send|ok|next|continue|add|create|apply|update|confirm|finish|done|search|go|log ?in|sign ?(in|up)|register|post|pay|order|book)\b/i;
const sends = ({ name }) => name.length < 28 && SENDS.test(name);
const RETREATS = /\b(cancel|close|back|previous|reset|clear|discard|delete|remove)\b|^\W*$/i;
const FIELDS = "input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset]), select, textarea";

const inMenu = memo((element) => {
  if (element === document.body || !parentOf(element)) return false;
  if (MENU_ROLE.test(roleOf(element))) return true;
  const named = MENU_CLASS.test(attr(element, "class")) || MENU_CLASS.test(attr(element, "id"));
  // A wrapper of the whole page may be called "with-nav".
  return (named && !element.querySelector("main, h1, table")) || inMenu(parentOf(element));
});

const isAlike = (one, other) => one?.localName === other.localName && one.classList[0] === other.classList[0];
const twinOf = (element) =>
  [element.previousElementSibling, element.nextElementSibling].find((one) => isAlike(one, element));

/** What the rows of one list have in common: their controls, but for the record's name and number. */
const patternOf = memo((element) => {
  const controls = [...element.querySelectorAll(OBVIOUS_CONTROL)];
  if (!controls.length)
    return element.childElementCount > 1 ? element.lastElementChild.textContent.trim().slice(0, 40) : "";
  const describe = (each) =>
    each.localName === "a"
      ? attr(each, "href").replace(/(?<=.\/)[^/]+\/?$/, "")
      : isField(each)
        ? each.type + attr(each, "name")
        : each.value || each.textContent.trim();
  return maskDigits(controls.slice(0, 3).map(describe).join());
});

function laysOutForm(element) {
  const field = element.querySelector(FIELDS);
  if (!field || !isVisible(field)) return false;
  if (field.type === "radio" || (field.type !== "checkbox" && labelsOf(field).some(isVisible))) return true;
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  const others = neighbours.map((other) => other?.querySelector(FIELDS)).filter(Boolean);
  const kindOf = (each) => maskDigits(each.type + (attr(each, "name") || attr(each, "id")));
  return others.length > 0 && others.every((other) => kindOf(other) !== kindOf(field));
}

function isRow(element) {
  const role = roleOf(element);
  const listed = role === "row" || role === "listitem" || role === "article" || element.hasAttribute("data-id");
  if (!listed) {
    const twin = /^(div|section)$/.test(element.localName) && element.classList.length && twinOf(element);
    if (!twin || !patternOf(element) || patternOf(element) !== patternOf(twin)) return false;
  }
  if (element.parentElement?.localName === "thead" || inMenu(element) || laysOutForm(element)) return false;
  if (role === "row") return Boolean(element.querySelector("td, [role=cell], [role=gridcell]"));
  // A list of nothing but links or buttons is a menu, unless they lead to numbered records.
  const only = element.querySelector("a, button");
  return !only || textOf(only) !== textOf(element) || /\d/.test(attr(only, "href"));
}

const rowOf = memo((element) => {
  if (element === document.body || !parentOf(element) || roleOf(element).endsWith("dialog")) return "";
  return isRow(element) ? textOf(headingIn(element) ?? element) : rowOf(parentOf(element));
});

const endsPanel = (element) => /dialog|^(main|navigation|banner|form)$/.test(roleOf(element));

/** The ancestors of some controls, up to where a panel must end, each with how many it holds (up to 3). */
function holdersOf(entries) {
  const holders = new Map();
  for (const { element } of entries) {
    for (let up = parentOf(element); up && holders.get(up) !== 3; up = endsPanel(up) ? null : parentOf(up)) {
      holders.set(up, (holders.get(up) ?? 0) + 1);
    }
  }
  return holders;
}

function nearest(element, holders) {
  for (let up = parentOf(element); up; up = endsPanel(up) ? null : parentOf(up)) if (holders.has(up)) return up;
  return null;
}

const takesInput = ({ element, widget }) => isField(element) || widget.abilities.includes("type");
const isButton = (entry) =>
  !takesInput(entry) &&
  entry.widget.abilities.includes("click") &&
  (entry.widget.role === "button" || (!entry.widget.href && sends(entry.widget)));
const formAround = (element) => element.form ?? element.closest("form");

/** Groups controls into forms. Fields outside any <form> join the nearest button that seems to send them. */
function groupForms(entries) {
  const controls = entries.filter(
    (entry) => takesInput(entry) || isButton(entry) || /checkbox|radio|switch/.test(entry.widget.role),
  );
  const loose = controls.filter(({ element }) => !formAround(element));
  const buttons = loose.filter((entry) => isButton(entry) && !RETREATS.test(entry.widget.name));
  const [sending, any] = [buttons.filter(({ widget }) => sends(widget)), buttons].map(holdersOf);
  // Among many buttons, as in a toolbar, none is the one that sends the field.
  const panelFor = ({ element }) => nearest(element, sending) ?? [nearest(element, any)].find((up) => any.get(up) <= 2);
  const panels = new Set(loose.filter(takesInput).map(panelFor));
  const forms = new Map();
  for (const entry of controls) {
    const form = formAround(entry.element) ?? nearest(entry.element, panels);
    if (form) forms.get(form)?.push(entry) ?? forms.set(form, [entry]);
  }
  const taken = new Map();
  for (const [form, members] of forms) {
    const senders = sendersAmong(members.filter(isButton));
    if (!senders.length && form.localName !== "form") continue;
    const name = keyOf(form, "unnamed") || maskDigits((members.find(takesInput) ?? members[0]).widget.key) || "form";
    taken.set(name, (taken.get(name) ?? 0) + 1);
    for (const { widget } of members) widget.form = taken.get(name) > 1 ? `${name} ${taken.get(name)}` : name;
    for (const { widget } of senders) widget.submits = true;
  }
}

const submitsForm = (element) => Boolean(element.form) && /^(submit|image)$/.test(element.type);

function sendersAmong(buttons) {
  const real = buttons.filter(({ element }) => submitsForm(element));
  const forward = buttons.filter(({ widget }) => !RETREATS.test(widget.name));
  const sending = forward.filter(({ widget }) => sends(widget));
  return real.length ? real : sending.length ? sending : forward.length <= 2 ? forward : [];
}
