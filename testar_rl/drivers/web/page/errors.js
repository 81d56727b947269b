// Keeps errors that are not the app's own from counting as uncaught. They go to the driver as notes instead.

const NOT_GRANTED = /^(AbortError|NotAllowedError)$/;
const KNOWN = "known"; // an excuse that needs no note
let excuse = ""; // why the code that runs right now may fail
let excuses = 0;
let missingScript = "";
let unloadedAt = -Infinity;

const tell = (topic, text) => native.debug(`${config.marker}${topic} ${text}`);

/** The page hears nothing of a rejection that has no stack, so the driver must know of the excuse too. */
function setExcuse(why) {
  if (why !== excuse) tell("excuse", (excuse = why));
}

function excuseAfter(url, status) {
  if (isForeign(url)) return status === 0 || status >= 400 ? `after a request to ${new URL(url).hostname} failed` : "";
  if (status >= 500) return KNOWN; // the answer itself is the fault
  if (status === 0) return native.now() - unloadedAt < 1000 ? KNOWN : "after a request got no answer";
  return "";
}

/** Called as the app is handed an answer; status 0 means that there was none. */
function judgeAnswer(url, status) {
  const latest = ++excuses;
  setExcuse(excuseAfter(url, status));
  // A rejection is reported in a later task.
  if (excuse) soon(() => soon(() => soon(() => latest === excuses && setExcuse(""))));
}

function excuseFor(error, text) {
  if (isForeign(location.href)) return `in a frame of ${location.hostname}`;
  if (performance.getEntriesByType("navigation")[0]?.responseStatus >= 500) return KNOWN;
  if (error instanceof DOMException && NOT_GRANTED.test(error.name)) return "for what was cancelled or not permitted";
  if (missingScript && /ReferenceError|\bwindow\.\w/.test(text))
    return `after a script of ${missingScript} did not load`;
  return "";
}

function screenError(event, error) {
  const text =
    error instanceof Error || error instanceof DOMException ? String(error) : (event.message ?? "A rejection");
  const why = text.includes("ResizeObserver loop") ? KNOWN : excuseFor(error, text);
  if (why) event.preventDefault();
  if (why && why !== KNOWN) tell("excused", `${why}: ${tidy(text)}`);
}

onWindow("unhandledrejection", (event) => screenError(event, event.reason));
onWindow("error", (event) => {
  if (event instanceof ErrorEvent) return screenError(event, event.error);
  const url = resolved(event.target.src ?? event.target.href ?? "");
  if (!isForeign(url)) return;
  judgeAnswer(url, 0);
  if (event.target.localName === "script") missingScript = new URL(url).hostname;
});
onWindow("beforeunload", () => (unloadedAt = native.now()));
for (const type of ["pointerdown", "keydown", "beforeinput"]) onWindow(type, () => setExcuse(""));
