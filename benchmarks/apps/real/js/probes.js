// The page's half of instrument.js: reports each statement when it first runs.
window.$ran = new Uint8Array(1 << 16);
window.$hit = (() => {
  const fresh = [];
  return (statement) => {
    $ran[statement] = 1;
    if (fresh.push(statement) === 1) queueMicrotask(() => $report(fresh.splice(0).join()));
  };
})();
