// The files in this folder are joined into one function that runs in every frame before the app's own scripts.
// `config` comes from script.py.

const native = {
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  requestFrame: requestAnimationFrame.bind(window),
  cancelFrame: cancelAnimationFrame.bind(window),
  now: performance.now.bind(performance),
  debug: console.debug.bind(console),
  listen: EventTarget.prototype.addEventListener,
  postMessage: MessagePort.prototype.postMessage,
  stringify: JSON.stringify,
  Promise, // frameworks replace it with one that watches every callback
};

const on = (target, type, listener, options) => native.listen.call(target, type, listener, options);

/** Routes calls of a built-in through `apply(original, self, args)`. It still looks native to the app. */
function wrap(owner, name, apply) {
  if (owner?.[name]) owner[name] = new Proxy(owner[name], { apply });
}

/** Calls `before(self, args)` ahead of each call of a built-in. */
function spy(owner, name, before) {
  wrap(owner, name, (original, self, args) => (before(self, args), Reflect.apply(original, self, args)));
}

const windowListeners = [];

/** Listens ahead of the app. `listenAgain` repairs what `document.open` removes. */
function onWindow(type, listener) {
  windowListeners.push([type, listener]);
  on(window, type, listener, true);
}

const listenAgain = () => windowListeners.forEach(([type, listener]) => on(window, type, listener, true));

const tasks = [];
const taskChannel = new MessageChannel();
taskChannel.port1.onmessage = () => tasks.shift()();

/** Runs `callback` in a task of its own, without the delay of a timer. */
function soon(callback) {
  tasks.push(callback);
  native.postMessage.call(taskChannel.port2, 0);
}

const nextTask = () => new native.Promise(soon);

/** Resolves once the browser has drawn a frame. Frames that are out of sight draw none, hence the timer. */
const nextPaint = () =>
  new native.Promise((resolve) => {
    native.requestFrame(() => soon(resolve));
    native.setTimeout(resolve, 100);
  });

function resolved(url) {
  try {
    return new URL(url, document.baseURI).href;
  } catch {
    return "";
  }
}

const appUrl = new RegExp(config.appUrls, "i");
const isForeign = (url) => /^(http|ws)s?:/.test(url) && !appUrl.test(url);

// A form's fields hide its properties of the same name, so attributes are always read as attributes.
const attr = (element, name) => element.getAttribute(name) ?? "";
const tidy = (text, length = 200) => text.replace(/\s+/g, " ").trim().slice(0, length).toWellFormed();
const maskDigits = (text) => text.replace(/\d+/g, "#");

/** The parent as drawn, through slots and shadow roots. */
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;

function holds(ancestor, node) {
  while (node && node !== ancestor) node = parentOf(node);
  return Boolean(node);
}

const memos = [];
const forgetLayout = () => memos.forEach((results) => results.size && results.clear());

/** Remembers a function's results until `forgetLayout`, which keeps one reading of the page linear in its size. */
function memo(compute) {
  const results = new Map();
  memos.push(results);
  return (key) => {
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = compute(key)));
    return result;
  };
}

const styleOf = memo((element) => getComputedStyle(element));

/** Like a DOMRect, but far cheaper to make and to read. */
const rect = (x, y, width, height) => ({ x, y, width, height, left: x, top: y, right: x + width, bottom: y + height });

const rectOf = memo((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return rect(x, y, width, height);
});
const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });
