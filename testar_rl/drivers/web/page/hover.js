// Finds the elements that a style sheet makes show more controls under the pointer.

const REVEALING = ["display", "visibility", "opacity", "max-height", "height", "left", "transform"];
const hoverRules = new WeakMap(); // for each style sheet, its size when read and its pairs of selectors

function revealingRules(rules, found = []) {
  for (const rule of rules) {
    const selectors = rule.selectorText;
    if (selectors === undefined) revealingRules(rule.cssRules ?? readable(rule.styleSheet), found);
    else if (selectors.includes(":hover") && REVEALING.some((name) => rule.style.getPropertyValue(name))) {
      for (const selector of selectors.split(",")) {
        const [, host, rest] = /^(.*?):hover([^\s>+~]*[\s>+~].*)$/.exec(selector.trim()) ?? [];
        if (rest) found.push([host.replace(/(^|[\s>+~])$/, "$1*"), host + rest.replaceAll(":hover", "")]);
      }
    }
  }
  return found;
}

function readable(sheet) {
  try {
    return sheet?.cssRules ?? [];
  } catch {
    return []; // from another origin
  }
}

/** The elements that a `:hover` rule makes show something that is hidden now. */
const hoverHosts = memo((root) => {
  const hosts = new Set();
  for (const sheet of [...root.styleSheets, ...(root.adoptedStyleSheets ?? [])]) {
    const rules = readable(sheet);
    if (hoverRules.get(sheet)?.size !== rules.length) {
      hoverRules.set(sheet, { size: rules.length, pairs: revealingRules(rules) });
    }
    for (const [host, revealed] of hoverRules.get(sheet).pairs) {
      const hidden = [...select(revealed, root)].filter(hidesControls);
      const candidates = new Set(hidden.length ? select(host, root) : []);
      for (let element of hidden) {
        while (element && !candidates.has(element.parentElement) && !candidates.has(element.previousElementSibling)) {
          element = element.parentElement;
        }
        if (element)
          hosts.add(candidates.has(element.parentElement) ? element.parentElement : element.previousElementSibling);
      }
    }
  }
  return hosts;
});

function hidesControls(element) {
  if (isVisible(element) && rectOf(element).height && rectOf(element).right > 0) return false;
  const inner = [element, ...element.querySelectorAll("*")].slice(0, 30);
  return inner.some(
    (each) => each.matches(OBVIOUS_CONTROL) || listeners.has(each) || styleOf(each).cursor === "pointer",
  );
}
