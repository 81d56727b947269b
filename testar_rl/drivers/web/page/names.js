// What an element is and what a person would call it.

const OBVIOUS_CONTROL =
  "a[href], button, input:not([type=hidden]), select, textarea, summary, [onclick], [role=button]";
const INLINE = new Set("a abbr b code em i kbd mark s small span strong sub sup u".split(" "));
const WORDLESS = new Set("script style template noscript select textarea datalist".split(" "));
const TAG_ROLES = new Map(
  Object.entries({
    ...{ button: "button", summary: "button", textarea: "textbox", canvas: "canvas", dialog: "dialog", img: "img" },
    ...{ main: "main", nav: "navigation", header: "banner", footer: "contentinfo", aside: "complementary" },
    ...{ form: "form", fieldset: "group", details: "group", article: "article", menu: "list", ul: "list", ol: "list" },
    ...{ li: "listitem", table: "table", tr: "row", td: "cell", th: "columnheader" },
    ...{ h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading" },
  }),
);
const INPUT_ROLES = {
  ...{ button: "button", submit: "button", reset: "button", image: "button", file: "button" },
  ...{ checkbox: "checkbox", radio: "radio", range: "slider", number: "spinbutton", search: "searchbox" },
};
const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
const PASSING_CLASS =
  /\d|active|selected|open|focus|hover|current|disabled|checked|expanded|collapsed|show|^(css|sc|ng)-/;

const isEditor = (element) =>
  element.hasAttribute("contenteditable") && element.isContentEditable && !parentOf(element)?.isContentEditable;
const isField = (element) =>
  element.localName === "input"
    ? INPUT_ROLES[element.type] !== "button" || element.type === "file"
    : element.localName === "select" || element.localName === "textarea";

function roleOf(element) {
  const given = element.getAttribute("role")?.trim().split(" ")[0];
  if (given && given !== "presentation" && given !== "none") return given;
  const tag = element.localName;
  if (tag === "input") return INPUT_ROLES[element.type] ?? (element.list ? "combobox" : "textbox");
  if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (tag === "a" || tag === "area") return hrefOf(element) === null ? "" : "link";
  return isEditor(element) ? "textbox" : (TAG_ROLES.get(tag) ?? "");
}

const hrefOf = (element) => element.getAttribute("href") ?? element.getAttribute("xlink:href");

function childNodesOf(element) {
  const nodes = element.localName === "slot" ? element.assignedNodes({ flatten: true }) : [];
  if (nodes.length) return nodes;
  let node = (element.shadowRoot ?? element).firstChild;
  for (; node && nodes.length < 100; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** The text that shows in an element, without what was typed there. It stops early, however big the element is. */
const textOf = memo((root) => {
  if (!root.firstElementChild && !root.shadowRoot && root.localName !== "slot") return tidy(root.textContent);
  let text = "";
  let budget = 300;
  const gather = (element) => {
    for (const node of childNodesOf(element)) {
      if (text.length > 400 || budget-- < 0) return;
      const type = node.nodeType;
      if (type === 3) text += node.data.replace(/\s+/g, " "); // a text node
      if (type !== 1 || WORDLESS.has(node.localName) || isEditor(node)) continue;
      if (node.localName === "svg" && !node.hasAttribute("aria-label") && !node.textContent.trim()) continue;
      const shown = node.localName === "title" || isVisible(node) || styleOf(node).display === "contents";
      if (!shown || attr(node, "aria-hidden") === "true") continue;
      const gap = INLINE.has(node.localName) ? "" : " ";
      const label = !node.hasAttributes() || isField(node) ? "" : attr(node, "aria-label") || attr(node, "alt");
      text += gap + label;
      if (!label) gather(node);
      text += gap;
    }
  };
  gather(root);
  return tidy(text);
});

function ownText(element) {
  let text = "";
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node.nodeType === Node.TEXT_NODE) text += node.data;
  }
  return text;
}

function referredText(element, attribute) {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  const referred = ids.map((id) => element.getRootNode().getElementById?.(id)).filter(Boolean);
  return referred.map((other) => textOf(other) || tidy(other.textContent)).join(" ");
}

/** `element.labels` searches the whole document each time. */
const labelsIn = memo((root) => {
  const labels = new Map();
  for (const label of root.querySelectorAll("label")) {
    if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
  }
  return labels;
});
const labelsOf = (element) => labelsIn(element.getRootNode()).get(element) ?? [];

const headingIn = (element) => element.querySelector("h1, h2, h3, h4, h5, h6, [role=heading], legend");

function firstWords(element) {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (data.trim() && !WORDLESS.has(parentElement.localName) && isVisible(parentElement)) return data;
  }
  return "";
}

/** An area, such as a drop zone, is not named after all that it holds, as that keeps changing. */
function contentName(element, role, isArea) {
  if (element.localName === "input" && !isField(element)) {
    return attr(element, "alt") || element.value || { submit: "Submit", reset: "Reset" }[element.type];
  }
  if (isField(element) || isEditor(element) || isCodeEditor(element)) return labelsOf(element).map(textOf).join(" ");
  if (role.endsWith("dialog")) return headingIn(element) && textOf(headingIn(element));
  if (isArea) return headingIn(element) ? textOf(headingIn(element)) : firstWords(element);
  return attr(element, "alt") || textOf(element);
}

const nameOf = (element, role, isArea) =>
  tidy(
    referredText(element, "aria-labelledby") ||
      attr(element, "aria-label").trim() ||
      contentName(element, role, isArea) ||
      attr(element, "title") ||
      attr(element, "placeholder") ||
      attr((!isCodeEditor(element) && element.querySelector("[title]")) || element, "title"),
  );

function keyOf(element, name) {
  for (const attribute of TEST_IDS) if (element.hasAttribute(attribute)) return tidy(attr(element, attribute));
  const id = attr(element, "id");
  const key = attr(element, "name") || (/^[a-z][a-z_.-]*$/i.test(id) ? id : "") || attr(element, "data-action");
  if (key || name) return tidy(key);
  // An icon is told from its neighbours by its classes alone.
  const classes = [element, element.firstElementChild].flatMap((each) => [...(each?.classList ?? [])]);
  return tidy(classes.filter((each) => !PASSING_CLASS.test(each)).join(" "), 80);
}

function checkedOf(element) {
  if (element.localName === "input" && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  if (element.localName === "summary") return Boolean(element.parentElement?.open);
  for (const state of ["aria-checked", "aria-pressed", "aria-selected", "aria-expanded"]) {
    if (element.hasAttribute(state)) return attr(element, state) === "true";
  }
}

function valueOf(element) {
  if (element.localName === "select") return [...element.selectedOptions].map(optionLabel).join(", ");
  if (isEditor(element)) return tidy(element.textContent);
  if (isCodeEditor(element)) return tidy(element.querySelector(CODE_LINES)?.textContent ?? "");
  if (!isField(element)) return attr(element, "aria-valuenow");
  if (element.type === "password") return "*".repeat(Math.min(element.value.length, 8));
  return element.type === "file" ? (element.files[0]?.name ?? "") : tidy(element.value);
}

const optionLabel = (option) => tidy(option.label || option.value);
const usableOptions = (list) => [...list.options].filter((option) => !option.matches(":disabled") && !option.hidden);

/** The words next to a field that has no label, or its help and error text. */
function wordsAround(element) {
  const holder = element.parentElement;
  if (!holder) return "";
  if (holder.childElementCount > 4) return element.previousSibling?.textContent.slice(-60) ?? "";
  return `${holder.localName === "td" ? textOf(holder.previousElementSibling ?? holder) : ""} ${textOf(holder)}`;
}

function constraintsOf(element) {
  const tag = element.localName;
  const hints = ["placeholder", "autocomplete", "inputmode", "title"].map((name) => attr(element, name));
  const described = referredText(element, "aria-describedby") + referredText(element, "aria-errormessage");
  const complaint = element.value && element.validity?.valid === false ? element.validationMessage : "";
  const list = tag === "select" ? element : element.list;
  return {
    type: tag === "input" ? element.type : tag === "select" ? "text" : "textarea",
    required: element.required === true || attr(element, "aria-required") === "true",
    ...Object.fromEntries(["pattern", "min", "max", "step", "accept"].map((name) => [name, attr(element, name)])),
    min_length: Math.max(0, element.minLength ?? 0),
    max_length: element.maxLength >= 0 ? element.maxLength : null,
    hint: tidy([...hints, described || wordsAround(element), complaint].join(" ")),
    options: list?.options ? usableOptions(list).map(tag === "select" ? optionLabel : (each) => tidy(each.value)) : [],
  };
}
