// Evidence that an element reacts to something: listeners, framework props and delegation.

const listeners = new WeakMap(); // for each target, the listeners of each type
const TYPES = ["click", "mousedown", "mouseup", "pointerdown", "pointerup", "dblclick", "contextmenu", "mouseenter"]
  .concat(["mouseover", "pointerenter", "keydown", "keyup", "keypress", "change", "input", "dragover", "drop"])
  .concat(["scroll", "wheel"]);
const WANTED = new Set(TYPES);
const HANDLERS = TYPES.map((type) => [type, `on${type}`]);
const NONE = new Map();
const listening = new Set(); // the elements on which jQuery may delegate

spy(EventTarget.prototype, "addEventListener", (self, [type, listener]) => {
  if (!WANTED.has(type) || !listener) return;
  const target = self ?? window;
  if (!listeners.has(target)) listeners.set(target, new Map());
  if (window.jQuery && target instanceof Element) listening.add(target);
  const types = listeners.get(target);
  types.set(type, (types.get(type) ?? new Set()).add(listener));
});
spy(EventTarget.prototype, "removeEventListener", (self, [type, listener]) => {
  const types = listeners.get(self ?? window);
  if (types?.get(type)?.delete(listener) && !types.get(type).size) types.delete(type);
});

/** For each element that jQuery's delegation serves, the types and handlers. */
const delegated = memo(() => {
  const served = new Map();
  for (const root of [document, ...jQueryRoots()]) {
    for (const [type, handlers] of Object.entries(jQueryEvents(root) ?? {})) {
      for (const { selector, handler, origType } of WANTED.has(type) ? handlers : []) {
        for (const element of selector ? select(selector, root) : []) {
          served.set(element, [...(served.get(element) ?? []), [origType ?? type, handler]]);
        }
      }
    }
  }
  return served;
});

const jQueryEvents = (target) => window.jQuery?._data?.(target, "events");
const jQueryRoots = () => [...listening].filter((element) => element.isConnected);

function select(selector, root = document) {
  try {
    return root.querySelectorAll(selector);
  } catch {
    return []; // one of a library's own extensions
  }
}

/** The handlers that are meant for this very target, by event type. */
function handlersOf(target) {
  let found = NONE;
  const add = (type, handler) => {
    if (found === NONE) found = new Map();
    found.set(type, [...(found.get(type) ?? []), handler]);
  };
  const own = listeners.get(target);
  // A framework's root listens to everything on behalf of what it holds.
  if (own && (own.size < 12 || isField(target))) {
    const viaJQuery = jQueryEvents(target);
    for (const [type, all] of own) {
      if (!viaJQuery?.[type]) all.forEach((listener) => add(type, listener));
      else for (const { selector, handler } of viaJQuery[type]) if (!selector) add(type, handler);
    }
  }
  for (const [type, handler] of delegated(document).get(target) ?? []) add(type, handler);
  let managed = false;
  for (const key of target === window ? [] : Object.keys(target)) {
    if (key.startsWith("__reactProps$") || key.startsWith("__reactEventHandlers$")) {
      managed = true;
      for (const [prop, handler] of Object.entries(target[key] ?? {})) {
        if (handler && /^on[A-Z]/.test(prop)) add(prop.slice(2).toLowerCase().replace("double", "dbl"), handler);
      }
    } else if (/^(__|\$\$)/.test(key) && WANTED.has(key.slice(2))) add(key.slice(2), target[key]); // Svelte, Solid
  }
  if (!managed && mayHaveHandler(target)) {
    for (const [type, property] of HANDLERS) {
      // Reading the property would compile the attribute, and report its syntax errors before any click.
      const handler = target.getAttribute?.(property) || target[property];
      if (handler) add(type, handler);
    }
  }
  return found;
}

// Asking every element for every `on...` property is slow, so assignments to them are noted.
const assigned = new WeakSet();
const mayHaveHandler = (target) =>
  !(target instanceof Element) ||
  assigned.has(target) ||
  (target.hasAttributes() && target.getAttributeNames().some((name) => name.startsWith("on")));
for (const owner of [HTMLElement.prototype, SVGElement.prototype]) {
  for (const [, property] of HANDLERS) {
    const { set } = Object.getOwnPropertyDescriptor(owner, property) ?? {};
    if (!set) continue;
    Object.defineProperty(owner, property, {
      set(handler) {
        assigned.add(this);
        set.call(this, handler);
      },
    });
  }
}

const KEY_NAME =
  /["'`](Enter|Escape|Tab|Delete|Backspace|Home|End|Page(?:Up|Down)|Arrow(?:Up|Down|Left|Right)|F2)["'`]/g;
const KEY_LETTER = /\.key(?:\.toLowerCase\(\))?\s*===?\s*["'`]([^"'`\\])["'`]/g;

const keyHandlers = (handlers) => ["keydown", "keyup", "keypress"].flatMap((type) => handlers.get(type) ?? []);

/** The keys that the handlers' source mentions. */
function keysNamedBy(handlers) {
  const keys = new Set();
  for (const source of keyHandlers(handlers).map(String)) {
    for (const [, key] of source.matchAll(KEY_NAME)) keys.add(key);
    const modifier = /ctrlKey/.test(source) && !/!\s*\w+\.ctrlKey/.test(source) ? "Control+" : "";
    for (const [, key] of source.matchAll(KEY_LETTER)) keys.add(key === " " ? "Space" : modifier + key);
  }
  return [...keys];
}
