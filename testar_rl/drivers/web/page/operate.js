// Gets elements ready for the driver's real mouse and keyboard. A string result says why that cannot be done.

const STEPPED = /^(date|datetime-local|month|week|time|range|color)$/;
let muted = false;

// While a value is nudged away and back again, only the second change reaches the app.
for (const type of ["keydown", "input", "change", "keyup"]) {
  onWindow(type, (event) => {
    if (!muted) return;
    event.stopImmediatePropagation();
    muted = type !== "keyup";
  });
}

/** A point where a click reaches the element, if possible not through a control inside it. */
function spotOn(element) {
  let fallback = null;
  for (const spot of spotsOf(element)) {
    let hit = elementAt(...spot);
    if (!isHit(element, hit)) continue;
    while (hit && hit !== element && !controlled.has(hit)) hit = parentOf(hit);
    if (hit === element || !hit) return spot;
    fallback ??= spot;
  }
  return fallback;
}

function spotAt(element, [x, y]) {
  const { left, top, width, height } = boxOf(element);
  const spot = [left + clamp(x * width, 1, width - 1), top + clamp(y * height, 1, height - 1)];
  return isHit(element, elementAt(...spot)) ? spot : null;
}

/** Scrolls as far as needed, and returns the point to use in this frame's viewport. */
function bringUp(element, point) {
  const find = () => (forgetLayout(), point ? spotAt(element, point) : spotOn(element));
  let spot = find();
  if (spot) return { spot };
  const obstacle = obstacleTo(element);
  if (obstacle) return obstacle;
  for (const block of point ? ["center", point[1] < 0.5 ? "start" : "end"] : ["center"]) {
    element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    if ((spot = find())) return { spot, scrolled: true };
  }
  return "covered";
}

function aim({ handle, point }) {
  forgetLayout();
  const element = elementFor(handle);
  if (!element?.isConnected) return "gone";
  const surface = surfaceOf(element);
  if (!isVisible(surface) && styleOf(surface).display !== "contents") return "hidden";
  return stateObstacle(element) || bringUp(surface, point);
}

/** Focuses a field with its text selected, and says how to go on. */
function focus({ handle, value }) {
  const aimed = aim({ handle });
  if (typeof aimed === "string") return aimed;
  const element = elementFor(handle);
  if (value !== undefined && !isField(element)) return { how: "editor" };
  if (value !== undefined && element.readOnly) return "read-only";
  element.focus({ preventScroll: true });
  if (value === undefined) return {};
  if (element.localName === "select") return stageOption(element, value);
  if (STEPPED.test(element.type)) return stageValue(element, value);
  element.select();
  const handlers = handlersOf(element);
  const hearsKeys = keyHandlers(handlers).length > 0;
  const suggests = hearsKeys || handlers.has("input") || attr(element, "role") === "combobox";
  const onlyCommits =
    handlers.has("change") && !suggests && !Object.keys(element).some((key) => key.startsWith("__react"));
  return { how: "text", leave: onlyCommits, presses: isHeard(element) };
}

/** Whether anything would hear a key that is pressed in the element. */
function isHeard(element) {
  const path = [document, window];
  for (let up = element; up; up = parentOf(up)) path.push(up);
  return path.some((target) => keyHandlers(handlersOf(target)).length);
}

const setValue = (element, value) =>
  Object.getOwnPropertyDescriptor(
    window[element.localName === "select" ? "HTMLSelectElement" : "HTMLInputElement"].prototype,
    "value",
  ).set.call(element, value);

// Pickers are drawn by the browser, out of the mouse's reach. So the value is put next to the wanted one in silence,
// and a real arrow key makes the change that the app hears of.
let staged = null;

function stageOption(list, label) {
  const options = usableOptions(list);
  const at = options.findIndex((option) => optionLabel(option) === label);
  if (at < 0) return `without an option "${label}"`;
  const option = options[at];
  if (list.multiple || list.size > 1) {
    option.scrollIntoView({ block: "nearest", behavior: "instant" });
    return { how: "option", handle: handleFor(option), toggles: list.multiple };
  }
  if (option.selected) return { how: "keys", keys: [] };
  stage(
    list,
    () => option.selected,
    () => (option.selected = true),
  );
  const neighbour = options[at - 1] ?? options[at + 1];
  if (neighbour) neighbour.selected = true;
  return { how: "keys", keys: neighbour ? [at ? "ArrowDown" : "ArrowUp"] : [] };
}

function stageValue(input, value) {
  setValue(input, value);
  const wanted = input.value;
  stage(
    input,
    () => input.value === wanted,
    () => setValue(input, wanted),
  );
  if (input.type === "color" || !wanted) return { how: "keys", keys: [] };
  muted = true;
  const atTop = input.type === "range" && Number(wanted) + Number(input.step || 1) > Number(input.max || 100);
  return { how: "keys", keys: atTop ? ["ArrowDown", "ArrowUp"] : ["ArrowUp", "ArrowDown"] };
}

function stage(element, isSet, set) {
  const pending = (staged = { element, set });
  on(element, "input", () => isSet() && staged === pending && (staged = null), { once: true, capture: true });
}

/** Where no key can make the change, as for a colour, the events are synthetic. */
function commit() {
  const pending = staged;
  muted = false;
  staged = null;
  if (!pending) return;
  pending.set();
  for (const type of ["input", "change"])
    pending.element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** How a frame's own coordinates lie in this frame. With `spot`, scrolls until that point can be hit. */
function portal(frame, spot) {
  forgetLayout();
  if (!isVisible(frame) || !frame.offsetWidth || !frame.offsetHeight) return "hidden";
  const { paddingLeft, paddingTop } = styleOf(frame);
  const inset = [frame.clientLeft + parseFloat(paddingLeft), frame.clientTop + parseFloat(paddingTop)];
  if (spot)
    return bringUp(frame, [(inset[0] + spot[0]) / frame.offsetWidth, (inset[1] + spot[1]) / frame.offsetHeight]);
  const obstacle = stateObstacle(frame) || obstacleTo(frame);
  if (obstacle === "hidden") return obstacle;
  const { x, y, width } = rectOf(frame);
  const scale = width / frame.offsetWidth;
  return { x: x + inset[0] * scale, y: y + inset[1] * scale, scale, blocked: obstacle };
}

function leaveField() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  element?.blur?.();
}

/** Empties what only this tab holds, after the app's last chance to fill it. Says whether that can be done. */
function vacate() {
  if (!runsScripts() || location.origin !== config.origin) return false;
  const empty = () => (sessionStorage.clear(), (window.name = ""));
  for (const type of ["pagehide", "visibilitychange", "unload"]) on(window, type, empty);
  return true;
}

const calls = {
  vacate,
  read,
  settle,
  aim,
  focus,
  commit,
  leaveField,
  paint: async () => void (runsScripts() && (await nextPaint(), await nextPaint())),
  scroll: ({ distance }) => scrollBy({ top: distance, behavior: "instant" }),
  text: () => (document.body?.innerText ?? "").slice(0, 20000).toWellFormed(),
};

Object.defineProperty(window, config.entry, {
  value: {
    call: async (name, args) => native.stringify((await calls[name](args)) ?? null),
    element: (handle) => elementFor(handle),
    portal,
  },
});
