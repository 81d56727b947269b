// Keeps errors that are not the app's own from counting as uncaught. They go to the driver as notes instead.

const NOT_GRANTED = /^(AbortError|NotAllowedError)$/;
let excuse = ""; // why the code that runs right now may fail
let excuses = 0;
let missingScript = "";
let unloadedAt = -Infinity;

const tell = (topic, text) => native.debug(`${config.marker}${topic} ${text}`);

/** Called as the app is handed an answer; status 0 means that there was none. */
function judgeAnswer(url, status) {
  const latest = ++excuses;
  if (isForeign(url)) excuse = status === 0 || status >= 400 ? `after a request to ${new URL(url).host} failed` : "";
  else if (status >= 500) excuse = "known"; // the answer itself is the fault
  else if (status === 0) excuse = native.now() - unloadedAt < 1000 ? "known" : "after a request got no answer";
  else excuse = "";
  // A rejection is reported in a later task.
  if (excuse) soon(() => soon(() => soon(() => latest === excuses && (excuse = ""))));
}

function excuseFor(error, text) {
  if (excuse) return excuse;
  if (isForeign(location.href)) return `in a frame of ${location.host}`;
  if (performance.getEntriesByType("navigation")[0]?.responseStatus >= 500) return "known";
  if (error instanceof DOMException && NOT_GRANTED.test(error.name)) return "for what was cancelled or not permitted";
  if (missingScript && /ReferenceError|\bwindow\.\w/.test(text)) return `after a script of ${missingScript} did not load`;
  return "";
}

function screenError(event, error) {
  const text = error instanceof Error || error instanceof DOMException ? String(error) : (event.message ?? "A rejection");
  const why = text.includes("ResizeObserver loop") ? "known" : excuseFor(error, text);
  if (why) event.preventDefault();
  if (why && why !== "known") tell("excused", `${why}: ${tidy(text)}`);
}

onWindow("unhandledrejection", (event) => screenError(event, event.reason));
onWindow("error", (event) => {
  if (event instanceof ErrorEvent) return screenError(event, event.error);
  const url = resolved(event.target.src ?? event.target.href ?? "");
  if (!isForeign(url)) return;
  judgeAnswer(url, 0);
  if (event.target.localName === "script") missingScript = new URL(url).host;
});
onWindow("beforeunload", () => (unloadedAt = native.now()));
for (const type of ["pointerdown", "keydown", "beforeinput"]) onWindow(type, () => (excuse = ""));

// Requests of service workers can only be guarded through CDP.
if (!config.serviceWorkers) wrap(window.ServiceWorkerContainer?.prototype, "register", () => new Promise(() => {}));
