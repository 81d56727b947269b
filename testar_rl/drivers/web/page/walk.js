// Walks the tree as it is drawn, and collects the elements that may be worth listing.

const SKIPPED = new Set(["head", "script", "style", "template", "noscript", "br", ...config.ignoredTags]);
const CONTAINERS = new Set(
  (
    "main navigation banner contentinfo complementary search form dialog alertdialog group article list listitem " +
    "table grid row cell gridcell columnheader menu menubar toolbar tablist tabpanel listbox tree"
  ).split(" "),
);
const ALWAYS_LISTED = new Set(["dialog", "alertdialog", "heading", "alert"]);
const MOST_LISTED = 10000;
const MOST_ELEMENTS = 200000;
const DEEPEST = 500;
const POPUPS = new Set(["dialog", "alertdialog", "menu", "listbox"]);
const DIALOG_CLASS = /(^|[\s_-])(modal|dialog|popup|lightbox)($|[\s_-])/i;
const ALERT_CLASS =
  /(^|[\s_-])(alert|error|errorlist|errornote|flash|toast|warning|success|invalid-feedback)$|^(alert|toast) /i;

/** Dialogs and alerts are often marked by nothing but a class. */
function impliedRole(element, style, around) {
  const classes = element.getAttribute("class");
  if (!classes || element === document.body) return "";
  if (!around.inDialog && DIALOG_CLASS.test(classes) && /fixed|absolute/.test(style.position)) {
    return element.querySelector(OBVIOUS_CONTROL) && !element.querySelector("[role$=dialog]") ? "dialog" : "";
  }
  return ALERT_CLASS.test(classes) && !element.querySelector(FIELDS) && element.textContent.trim() ? "alert" : "";
}

function childrenOf(element) {
  if (element.shadowRoot) return element.shadowRoot.children;
  if (element.localName === "slot" && element.assignedNodes().length) return element.assignedElements();
  if (element.localName === "details" && !element.open) return element.querySelectorAll(":scope > summary");
  const children = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

/** Adds an entry for each element that may be worth listing. Returns whether it met a control. */
function walk(element, around, found) {
  const tag = element.localName;
  if (SKIPPED.has(tag)) return false;
  const isBeyond = around.depth > DEEPEST || found.entries.length >= MOST_LISTED || found.walked++ >= MOST_ELEMENTS;
  found.isCut ||= isBeyond;
  if (isBeyond) return false;
  const style = styleOf(element);
  if (style.display === "none" && surfaceOf(element) === element) return false;
  if (isPinned(element, style)) pinned.push(element);
  const cursor = style.cursor;
  const role = roleOf(element) || impliedRole(element, style, around);
  const isPage = element === document.body || element === document.documentElement;
  const isInert = isPage || (!role && cursor === around.cursor && isBare(element, around));
  const entry = isInert ? { abilities: [], handlers: NONE } : abilitiesOf(element, role, style, cursor, around);
  const listed = entry.abilities.length > 0 || ALWAYS_LISTED.has(role) || config.wholeTree;
  if (listed) found.entries.push(Object.assign(entry, { element, role, place: around.place, above: around.entry }));
  if (POPUPS.has(role) && tag !== "select" && isVisible(element)) found.hasPopup = true;
  let holdsControl = false;
  const isIcon = tag === "svg" && around.clickable && !config.wholeTree;
  if (
    !entry.whole &&
    !isIcon &&
    tag !== "select" &&
    (element.firstElementChild || element.shadowRoot || tag === "slot")
  ) {
    if (element.shadowRoot) shadowRoots.add(element.shadowRoot);
    const inside = {
      cursor,
      depth: around.depth + 1,
      entry: listed ? entry : around.entry,
      place: CONTAINERS.has(role) ? `${around.place}${around.place && "/"}${role}` : around.place,
      clickable: around.clickable || (entry.abilities.includes("click") && !entry.unsure),
      listening: around.listening || listeners.get(element)?.has("click"),
      inDialog: around.inDialog || role.endsWith("dialog"),
      hoverHosts: element.shadowRoot ? hoverHosts(element.shadowRoot) : around.hoverHosts,
    };
    const before = found.entries.length;
    for (const child of childrenOf(element)) holdsControl = walk(child, inside, found) || holdsControl;
    if (entry.unsure && !holdsControl) holdsControl = adoptDelegates(entry, inside, found, before);
  }
  if (holdsControl && entry.unsure && !isClickableRow(entry)) entry.abilities.shift();
  // A wrapper that only shows the pointer for the one control inside it is not a second control.
  if (holdsControl && entry.handlers === NONE && !CLICKED_ROLES.has(role) && isMereWrapper(entry))
    entry.abilities.shift();
  if (holdsControl && !around.hoverHosts.has(element) && rectOfEntry(entry).height > innerHeight / 2) {
    entry.abilities = entry.abilities.filter((ability) => /^(scroll|drop|drag|key)$/.test(ability));
  }
  entry.holdsControl = holdsControl;
  return holdsControl || entry.abilities.some((ability) => ability !== "drop" && ability !== "scroll");
}

/** Most elements have nothing at all that could make them a control, and are passed over quickly. */
const isBare = (element, around) =>
  !element.hasAttributes() && !watchesScrolling && !around.hoverHosts.has(element) && handlersOf(element) === NONE;

const rectOfEntry = (entry) => (entry.abilities.length ? rectOf(entry.element) : { height: 0 });
const isClickableRow = ({ element, role, handlers }) =>
  handlers.has("click") &&
  (role === "row" || role === "listitem" || Boolean(element.classList.length && twinOf(element)));

function isMereWrapper({ abilities, element }) {
  const inner = abilities[0] === "click" && element.querySelector(OBVIOUS_CONTROL);
  return inner && inner.textContent.trim() === element.textContent.trim();
}

/** Where drops are handled by delegation, they are likely to land on the draggables and on the lists that hold them. */
function guessDropZones({ entries }) {
  const dragged = entries.filter(
    ({ element }) => attr(element, "draggable") === "true" && !/^(a|img)$/.test(element.localName),
  );
  if (!dragged.length || entries.some(({ abilities }) => abilities.includes("drop"))) return;
  const zones = new Set();
  for (const { element, abilities } of dragged) {
    abilities.push("drop");
    let list = element.parentElement;
    while (list && !(list.classList.length && twinOf(list))) list = list.parentElement;
    if (list && !zones.has(list))
      for (const zone of list.parentElement.children) if (isAlike(zone, list)) zones.add(zone);
  }
  for (const entry of entries) if (zones.delete(entry.element)) entry.abilities.push("drop");
  for (const element of zones)
    entries.push({ element, role: roleOf(element), abilities: ["drop"], handlers: NONE, place: "" });
}

/** A list that listens for clicks and holds no other control does so for its items. */
function adoptDelegates({ element, handlers }, inside, found, from) {
  const marked = [...element.querySelectorAll("*")].filter((each) =>
    Object.keys(each.dataset ?? {}).some((key) => !/^v\b|^v-?[0-9a-f]{6}/i.test(key)),
  );
  const rows = handlers.has("dragover") ? element.children : element.querySelectorAll("li, tbody > tr");
  const items = marked.length > 1 ? marked : [...rows];
  if (items.length < 2 && !items[0]?.matches("li, tr")) return false;
  const entries = new Map(found.entries.slice(from).map((entry) => [entry.element, entry]));
  const sorts = handlers.has("dragover") && !handlers.has("click"); // it makes an item draggable when it is pressed
  for (const item of items) {
    const { place, entry: above } = inside;
    const entry = entries.get(item) ?? {
      element: item,
      role: roleOf(item),
      abilities: [],
      handlers: NONE,
      place,
      above,
    };
    entry.abilities = [...new Set([...(sorts ? ["drag", "drop"] : ["click"]), ...entry.abilities])];
    if (!entries.has(item)) found.entries.push(entry);
  }
  return true;
}
