// The app's timers, kept in a table so that settling can wait for them, or run them early by moving the clock on.

const FRAME = 16;
const STRIDE = 100; // a hurried animation gets a frame this often
const SHORT = 1000; // a longer timer is not part of the reaction to an action
const timers = new Map(); // by id; animation frames count from -1 downwards
const latestTimers = new Map(); // by sign
const firings = new Map(); // for each sign, how often and how long it has run in a row in this step
let armed = 0;
let skipped = 0;
let step = 0;
let running = null;

const now = () => native.now() + skipped;

/** Work belongs to the step that caused it: what an old timer starts is not the latest action's doing. */
const cause = () => ({ step: running ? running.step : step, starter: running?.sign });

/** What tells one of the app's timers from another, in this document and the next. */
function signOf(callback, delay) {
  const source = Function.prototype.toString.call(callback);
  const where = source.includes("[native code]") ? new Error().stack.split("\n").slice(3, 8).join() : source;
  return `${delay} ${where.length} ${where.slice(0, 80)} ${where.slice(-60)}`.toWellFormed();
}

function arm(timer) {
  timer.serial = armed++;
  timer.due = now() + timer.delay;
  const run = (time) => fire(timer, time);
  return (timer.handle = timer.isFrame ? native.requestFrame(run) : native.setTimeout(run, timer.delay));
}

const disarm = (timer) => (timer.isFrame ? native.cancelFrame : native.clearTimeout)(timer.handle);

function fire(timer, frameTime = native.now()) {
  if (timer.step === step) {
    // Timers that run side by side are not a chain: only one that was set after the last firing adds to it.
    const { count, waited, at } = firings.get(timer.sign) ?? { count: 0, waited: 0, at: 0 };
    const chain = { count: count + 1, waited: waited + Math.max(timer.delay, 10), at: armed };
    if (timer.serial >= at) firings.set(timer.sign, chain);
  }
  if (timer.repeats) arm(timer);
  else timers.delete(timer.id);
  running = timer;
  setExcuse("");
  try {
    timer.callback.apply(window, timer.isFrame ? [frameTime + skipped] : timer.args);
  } finally {
    afterMicrotasks(() => running === timer && (running = null));
    const isOver = () => latestTimers.get(timer.sign) === timer && !timers.has(timer.id);
    if (isOver()) reconsider(timer.sign, isOver);
    wake();
  }
}

/** Code that awaits a timer goes on a few microtasks after it. */
async function afterMicrotasks(callback) {
  for (let turn = 0; turn < 6; turn++) await null;
  callback();
}

/** Moves the clock on to when the timer is due, and runs it. */
function hurry(timer) {
  soon(() => {
    if (!timers.has(timer.id)) return;
    disarm(timer);
    const animates = timer.isFrame && firings.get(timer.sign)?.count >= 2;
    skipped += animates ? STRIDE : Math.max(0, Math.ceil(timer.due - now()));
    fire(timer);
  });
}

function keepTimers(name, { repeats = false, isFrame = false }) {
  wrap(window, name, (original, self, [callback, wait, ...args]) => {
    if (typeof callback !== "function") return original.call(window, callback, wait);
    const delay = isFrame ? FRAME : Math.max(0, wait | 0);
    const timer = { callback, args, delay, repeats, isFrame, sign: signOf(callback, delay), ...cause() };
    const id = arm(timer);
    if (delay < SHORT) latestTimers.set(timer.sign, timer);
    timers.set((timer.id = isFrame ? -id : id), timer);
    return id;
  });
}

function cancel(id) {
  if (timers.has(id)) disarm(timers.get(id));
  timers.delete(id);
}

keepTimers("setTimeout", {});
keepTimers("setInterval", { repeats: true });
keepTimers("requestAnimationFrame", { isFrame: true });
for (const name of ["clearTimeout", "clearInterval"]) spy(window, name, (_, [id]) => id > 0 && cancel(Number(id)));
spy(window, "cancelAnimationFrame", (_, [id]) => id > 0 && cancel(-id));

if (config.hurry) {
  const RealDate = Date;
  const later = (original, self) => original.call(self) + skipped;
  wrap(Performance.prototype, "now", later);
  wrap(RealDate, "now", later);
  window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    construct: (target, args, kind) => Reflect.construct(target, args.length ? args : [RealDate.now()], kind),
  });
}
