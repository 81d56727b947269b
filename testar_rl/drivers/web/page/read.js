// Describes the widgets of this frame, in the words of core/widgets.py.

let handles = []; // the elements that the driver may refer to, by index
// Each document numbers them from a start of its own, so that one from an earlier page finds nothing here.
const FIRST_HANDLE = Math.floor((performance.timeOrigin * 10) % 1e8) * 1e7;
const handleFor = (element) => FIRST_HANDLE + handles.push(element) - 1;
const elementFor = (handle) => handles[handle - FIRST_HANDLE];
const MOSTLY_EMPTY = ["key", "row", "styling", "blocked", "href", "value"];
const CLOCK = /\d\d?:\d\d(:\d\d)?|\d+ (second|minute)s?/g;
let controlled = new WeakSet();

function destinationOf(element) {
  if (submitsForm(element)) {
    if ((element.getAttribute("formmethod") ?? attr(element.form, "method")).toLowerCase() === "dialog") return "";
    return resolved(element.getAttribute("formaction") ?? attr(element.form, "action"));
  }
  const href = element.localName === "a" ? hrefOf(element) : null;
  if (href === null || /^\s*(javascript:|#?$)/i.test(href)) return "";
  return element instanceof HTMLAnchorElement ? element.href : resolved(href);
}

const lastingClasses = memo((classes) => classes.split(/\s+/).filter((each) => !PASSING_CLASS.test(each)).join(" "));
const stylingOf = (element) => lastingClasses(attr(element, "class") || attr(element.parentElement ?? element, "class"));

const isScripted = (link, handlers) =>
  Boolean(window.opener) ||
  window !== top ||
  hasAny(handlers, PRESSES) ||
  link.getAttributeNames().some((name) => /^(data-(?!test|cy|qa|v-|astro)|hx-|target$|download$)/.test(name));

function describe({ element, role, abilities, handlers, place, holdsControl }) {
  const isControl = abilities.length > 0;
  const isNamed = isControl || ALWAYS_LISTED.has(role);
  if (!isNamed && !config.wholeTree) return null;
  const surface = surfaceOf(element);
  if (!isVisible(surface) && styleOf(surface).display !== "contents") return null;
  const obstacle = isControl ? obstacleTo(surface) : "";
  const box = boxOf(surface);
  if (obstacle === "hidden" || (role !== "dialog" && !(box.width && box.height))) return null;
  const isArea =
    isControl && (holdsControl || abilities.every((each) => /drop|scroll/.test(each))) && !abilities.includes("click");
  const name = isNamed ? nameOf(element, role, isArea) : tidy(WORDLESS.has(element.localName) ? "" : ownText(element));
  const widget = {
    role: role || (!isControl && name ? "text" : "generic"),
    name,
    abilities,
    bounds: [box.x, box.y, box.width, box.height].map(Math.round),
    place,
    key: keyOf(element, isControl ? name : "unnamed"),
    handle: handleFor(element),
  };
  if (config.tags.length) widget.tags = tagsOf(element);
  if (isNamed) widget.row = rowOf(element);
  if (!isControl) return widget;
  controlled.add(element);
  if (!widget.row) widget.styling = stylingOf(element);
  widget.blocked = stateObstacle(element) || obstacle;
  widget.href = destinationOf(element);
  if (role === "link" && isScripted(element, handlers)) widget.scripted = true;
  widget.value = valueOf(element);
  widget.checked = checkedOf(element);
  if (isField(element) || abilities.includes("type")) widget.constraints = constraintsOf(element);
  else if (abilities.includes("key")) widget.constraints = { options: keysFor(role, handlers) };
  return widget;
}

/** Of what the page is about, without its clocks. */
function hashOfText() {
  let hash = 0;
  for (const root of [document.querySelector("main, [role=main]") ?? document.body, ...shadowRoots]) {
    const text = root?.textContent?.replace(CLOCK, "") ?? "";
    for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  }
  return hash;
}

/** With `keep`, the handles of the previous reading stay good. */
function read({ keep }) {
  forgetLayout();
  if (!keep) handles = [];
  controlled = new WeakSet();
  pinned = [];
  const found = { entries: [], hasPopup: false, walked: 0, isCut: false };
  const around = { cursor: "", depth: 0, place: "", entry: null, hoverHosts: hoverHosts(document) };
  const isDocument = /html|svg/.test(document.contentType) && document.documentElement;
  if (document.designMode === "on" || document.body?.isContentEditable) {
    found.entries.push({ element: document.body, role: "textbox", abilities: ["type"], handlers: NONE, place: "" });
  } else if (isDocument) walk(document.documentElement, around, found);
  guessDropZones(found);
  const listed = [];
  for (const entry of found.entries) {
    entry.widget = describe(entry);
    const parent = entry.above?.index ?? -1;
    entry.index = entry.widget ? listed.push(entry) - 1 : parent;
    if (entry.widget) entry.widget.parent = parent;
  }
  groupForms(listed.filter(({ abilities }) => abilities.length));
  for (const { widget } of listed) for (const field of MOSTLY_EMPTY) widget[field] ||= undefined; // less to send
  const result = {
    url: location.href,
    title: tidy(document.title),
    widgets: listed.map(({ widget }) => widget),
    canGoBack: window.navigation?.currentEntry ? navigation.canGoBack : history.length > 1,
    textHash: hashOfText(),
    isCut: found.isCut,
    ...windowCommands(found.hasPopup),
  };
  forgetLayout();
  return result;
}
