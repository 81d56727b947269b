// Work that the app is waiting for: requests, replies, storage, the page's own load.

const REPLY_TIME = 500;
const jobs = new Set();
const latestJobs = new Map(); // by sign
const polled = new Set(); // signs of the requests that no action caused
const background = new Set(); // signs of timers and jobs that were found to go on for ever
let patient = false; // a reply may still come, so the clock must not be moved in this step
let needsPaint = false;
let stirred = false;
let leaving = false;
let opening = false;
let wake = () => {};

const isBackground = (work) => !work.direct && (background.has(work.sign) || background.has(work.starter));
const isOurs = (work) => work.step === step && !isBackground(work);

/** What ends and does not start again was only slow, and is waited for the next time. */
function reconsider(sign, isOver) {
  if (background.has(sign)) native.setTimeout(() => isOver() && background.delete(sign), 1000);
}

/** Returns the function to call when the job is done. */
function startJob(sign) {
  const direct = Boolean(window.event?.isTrusted) && (event instanceof UIEvent || event.type === "submit");
  const job = { sign, direct, again: latestJobs.get(sign)?.step === step, ...cause() };
  jobs.add(job);
  latestJobs.set(sign, job);
  if (isOurs(job)) polled.delete(sign);
  else polled.add(sign);
  return () => {
    if (!jobs.delete(job)) return;
    reconsider(sign, () => latestJobs.get(sign) === job);
    wake();
  };
}

function jobUntil(sign, target, ...types) {
  const done = startJob(sign);
  for (const type of types) on(target, type, done, { once: true });
  return done;
}

/** A message may have no reply. Then this kind of message is not waited for again. */
function expectReply(sign, target) {
  const done = jobUntil(sign, target, "message");
  const job = latestJobs.get(sign);
  patient ||= isBackground(job) && job.step === step && !background.has(job.starter);
  native.setTimeout(() => {
    if (!jobs.has(job)) return;
    background.add(sign);
    patient = true;
    jobs.delete(job);
    wake();
  }, REPLY_TIME);
}

const requestSign = (method, url) => `${method.toUpperCase()} ${maskDigits(url.split(/[?#]/)[0])}`;

wrap(window, "fetch", (original, self, args) => {
  const [input, options] = args;
  const url = resolved(input?.url ?? input);
  const done = startJob(requestSign(String(options?.method ?? input?.method ?? "GET"), url));
  return Reflect.apply(original, self, args).then(
    (response) => (done(), judgeAnswer(response.url || url, response.status), response),
    (error) => {
      done();
      judgeAnswer(url, 0);
      throw error;
    },
  );
});

for (const name of ["arrayBuffer", "blob", "formData", "json", "text"]) {
  wrap(Response.prototype, name, (original, response) => {
    const done = startJob(requestSign("body", response.url));
    return original.call(response).finally(() => (done(), judgeAnswer(response.url, response.status)));
  });
}

const opened = new WeakMap();
spy(XMLHttpRequest.prototype, "open", (request, [method, url]) => {
  opened.get(request)?.done?.();
  opened.set(request, { method: String(method), url: resolved(url) });
});
wrap(XMLHttpRequest.prototype, "send", (original, request, args) => {
  const call = opened.get(request);
  if (call) {
    const judge = () => request.readyState === 4 && judgeAnswer(call.url, request.status);
    on(request, "readystatechange", judge, true);
    call.done = jobUntil(requestSign(call.method, call.url), request, "loadend");
  }
  try {
    return Reflect.apply(original, request, args);
  } catch (error) {
    call?.done();
    if (call) judgeAnswer(call.url, 0);
    throw error;
  }
});

wrap(WebSocket.prototype, "send", (original, socket, args) => {
  if (isForeign(socket.url)) return tell("blocked", socket.url);
  Reflect.apply(original, socket, args);
  expectReply(`socket ${maskDigits(String(args[0]).slice(0, 24)).toWellFormed()}`, socket);
});
spy(window.Worker?.prototype, "postMessage", (worker) => expectReply("worker", worker));

function trackResult(owner, name, ...types) {
  wrap(owner, name, (original, self, args) => {
    const result = Reflect.apply(original, self, args);
    jobUntil(name, result ?? self, ...types);
    return result;
  });
}

trackResult(window.IDBFactory?.prototype, "open", "success", "error", "blocked");
trackResult(window.IDBDatabase?.prototype, "transaction", "complete", "abort");
for (const name of ["readAsArrayBuffer", "readAsDataURL", "readAsText"]) {
  trackResult(FileReader.prototype, name, "loadend");
}

// The driver answers a file chooser that a script opens.
for (const name of ["click", "showPicker"]) {
  spy(name === "click" ? HTMLElement.prototype : HTMLInputElement.prototype, name, (input) => {
    if (input.type !== "file" || !navigator.userActivation?.isActive) return;
    native.setTimeout(jobUntil("file chooser", input, "change", "cancel"), 2000);
  });
}

// Observers, and scroll handlers, are only called when a frame is drawn.
let watchesScrolling = false;
spy(IntersectionObserver.prototype, "observe", () => (needsPaint = watchesScrolling = true));
spy(ResizeObserver.prototype, "observe", () => (needsPaint = true));
spy(MessagePort.prototype, "postMessage", () => (stirred = true)); // how React and others put off rendering

for (const name of ["back", "forward", "go"]) spy(History.prototype, name, expectTraversal);
function expectTraversal() {
  native.setTimeout(jobUntil("history", window, "popstate"), REPLY_TIME);
}

const opensTab = (target) => !/^(|_self|_top|_parent)$/i.test(target) && !(target in window);
spy(window, "open", (_, [, target]) => (opening ||= opensTab(String(target || "_blank"))));

/** Looks at a click or a submission once the app has had its chance to prevent it. */
function foresee(event) {
  const source = event.type === "submit" ? event.target : event.composedPath().find((node) => node.href);
  if (!source?.getAttribute) return;
  const target = event.submitter?.getAttribute("formtarget") ?? source.getAttribute("target");
  const tab = opensTab(target ?? document.querySelector("base[target]")?.target ?? "");
  soon(() => (opening ||= tab && !event.defaultPrevented));
}

onWindow("click", foresee);
onWindow("submit", foresee);
onWindow("beforeunload", () => {
  leaving = true;
  wake();
});
