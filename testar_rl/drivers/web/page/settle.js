// Waits until the app has finished reacting, and learns what it does for ever so as not to wait for that again.

const PUT_OFF = 5000; // a timer up to this long is still run before a sequence ends
const ENDLESS = 1500; // a timer that has kept setting itself for this long is a clock
const COSMETIC = /color|shadow|outline|fill|stroke|decoration|filter|background/;

const shadowRoots = new Set();
const mutations = new MutationObserver(() => (stirred = true));
const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };
let agreed = new Set(); // the background signs as the driver last heard them

/** The timer to run next, if any is worth waiting for. */
function nextTimer(putOff) {
  let next = null;
  let wanted = false;
  for (const timer of timers.values()) {
    const fired = firings.get(timer.sign);
    if (fired?.count > 1 && fired.waited > ENDLESS) background.add(timer.sign);
    if (!isOurs(timer)) continue;
    wanted ||= timer.delay < SHORT || putOff.has(timer);
    if (!next || timer.due < next.due) next = timer;
  }
  return wanted ? next : null;
}

function shortAnimations() {
  const all = [document, ...shadowRoots].flatMap((root) => root.getAnimations());
  return all.filter((animation) => {
    if (animation.playState !== "running" || COSMETIC.test(animation.transitionProperty ?? "")) return false;
    return animation.playbackRate > 0 && animation.effect?.getComputedTiming().endTime - animation.currentTime <= SHORT;
  });
}

const nextEvent = (longest) =>
  new native.Promise((resolve) => {
    wake = resolve;
    native.setTimeout(resolve, longest);
  });

/** Sandboxed documents run our calls but none of their callbacks. */
function runsScripts() {
  let heard = false;
  const probe = document.createTextNode("");
  on(probe, "probe", () => (heard = true));
  probe.dispatchEvent(new Event("probe"));
  return heard;
}

function adoptPutOffWork() {
  const putOff = new Set();
  for (const job of jobs) job.step = step;
  if ([...jobs].some(isBackground)) return putOff; // a long timer may be the time-out of such a request
  for (const timer of timers.values()) {
    if (timer.repeats || timer.delay > PUT_OFF) continue;
    timer.step = step;
    putOff.add(timer);
  }
  return putOff;
}

function giveUp() {
  for (const job of [...jobs, ...[...latestJobs.values()].filter((job) => job.again)]) {
    if (job.step === step && !job.direct) background.add(job.sign);
  }
}

async function untilQuiet(limit, putOff) {
  const deadline = native.now() + limit;
  const lastSkip = skipped + 4 * PUT_OFF;
  for (let calm = 0, stirs = 0, paints = 0; !leaving;) {
    stirred = false;
    await nextTask();
    if (native.now() > deadline || skipped > lastSkip) return giveUp();
    const timer = nextTimer(putOff);
    const mayHurry = config.hurry && !patient;
    if ([...jobs].some(isOurs)) await nextEvent(50);
    else if (stirred && stirs++ < 200) calm = 0;
    else if (timer && mayHurry) hurry(timer);
    else if (timer) await nextEvent(50);
    else if (++calm < 2) continue;
    else {
      const animations = paints < 5 ? shortAnimations() : [];
      if (mayHurry) animations.forEach((animation) => animation.finish());
      if (!animations.length && !(needsPaint && paints < 5)) return;
      if (mayHurry || !animations.length) paints++;
      needsPaint = false;
      await nextPaint();
    }
    calm = 0;
  }
}

async function settle({ known, limit, linger }) {
  for (const sign of known) if (!agreed.has(sign)) background.add(sign);
  if (runsScripts()) {
    listenAgain();
    firings.clear();
    if (document.readyState === "loading") jobUntil("parse", document, "DOMContentLoaded");
    const loaded = document.readyState === "complete" ? null : jobUntil("load", window, "load");
    for (const root of shadowRoots) if (!root.host.isConnected) shadowRoots.delete(root);
    for (const root of [document, ...shadowRoots]) mutations.observe(root, EVERY_CHANGE);
    await untilQuiet(limit, linger ? adoptPutOffWork() : new Set());
    mutations.disconnect();
    if (document.readyState === "complete") loaded?.();
  }
  const result = { leaving, opening, polled: [...polled], background: [...background] };
  agreed = new Set(background);
  if (!leaving) step++;
  leaving = opening = patient = false;
  return result;
}
