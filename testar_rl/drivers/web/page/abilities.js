// What can be done with an element. Rare kinds of action are offered only on evidence.

const CLICKED_ROLES = new Set(
  "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox".split(" "),
);
const ROLE_KEYS = { slider: ["ArrowRight", "ArrowLeft", "Home", "End"], spinbutton: ["ArrowUp", "ArrowDown"] };
const PRESSES = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
const HOVERS = ["mouseenter", "mouseover", "pointerenter"];
const ACTION_ATTRIBUTE =
  /^(data-(action|click|toggle|bs-toggle|dismiss|cmd|command|href)|(data-)?(ng-click|hx-(get|post|put|patch|delete))|wire:click|phx-click|jsaction)$/;
const DRAG_CURSOR = /^(grab|grabbing|move|all-scroll|\w+-resize)$/;
const CODE_EDITOR = ".CodeMirror, .ace_editor, .monaco-editor";
const CODE_LINES = ".CodeMirror-code, .ace_text-layer, .view-lines";
const UNTYPED = /^(checkbox|radio|file)$/;

const hasAny = (handlers, types) => handlers !== NONE && types.some((type) => handlers.has(type));
const hasClass = (element, classes) => classes.length > 0 && classes.some((name) => element.classList.contains(name));

/** Such an editor draws its text itself and takes keys through a hidden field. */
const isCodeEditor = (element) => element.localName === "div" && element.matches(CODE_EDITOR);

function fieldAbilities(element, handlers) {
  if (element.localName === "select") return ["select"];
  if (element.type === "file") return ["upload"];
  if (UNTYPED.test(element.type)) return ["click"];
  const opens = handlers.has("click") || element.hasAttribute("aria-haspopup") || attr(element, "role") === "combobox";
  if (element.readOnly) return opens || styleOf(element).cursor === "pointer" ? ["click"] : [];
  const abilities = opens ? ["type", "click"] : ["type"];
  // Enter is the only way to send a form without a button, and often to send a field without a form.
  const needsEnter = !(element.form && hasSubmitButton(element.form)) || keyHandlers(handlers).length;
  return needsEnter && element.localName === "input" && !/range|color/.test(element.type)
    ? [...abilities, "key"]
    : abilities;
}

const hasSubmitButton = memo((form) =>
  [...form.querySelectorAll("button, input")].some((each) => /^(submit|image)$/.test(each.type) && isVisible(each)),
);

/** How sure it is that a click does something: "sure", "listens" (perhaps for what it holds), or "". */
function clickEvidence(element, role, handlers, cursor, around) {
  if (CLICKED_ROLES.has(role) || hasClass(element, config.clickableClasses)) return "sure";
  if (element.localName === "label" && element.control) return "";
  const pointer = cursor === "pointer";
  if (pointer && around.cursor !== "pointer" && !around.clickable) return "sure";
  if (element.hasAttributes() && element.getAttributeNames().some((name) => ACTION_ATTRIBUTE.test(name))) return "sure";
  if (hasAny(handlers, around.clickable ? ["click"] : PRESSES))
    return pointer && !around.clickable ? "sure" : "listens";
  return around.listening && attr(element, "tabindex") === "0" && !around.clickable ? "listens" : "";
}

const isDragHandle = (element) =>
  /^(draggable|sortable)$/.test(attr(element, "aria-roledescription")) ||
  attr(element, "class").includes("ui-draggable-handle");

function isScrollable(element, style) {
  return /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1;
}

/** Returns the abilities, and whether the click among them may only be delegation. */
function abilitiesOf(element, role, style, cursor, around) {
  const handlers = handlersOf(element);
  if (isField(element)) return { abilities: fieldAbilities(element, handlers), handlers };
  if (isEditor(element) || isCodeEditor(element) || hasClass(element, config.typeableClasses)) {
    return { abilities: ["type"], handlers, whole: true };
  }
  if (role === "canvas") return { abilities: ["click", "drag", ...rareAbilities(element, role, handlers)], handlers };
  const evidence = clickEvidence(element, role, handlers, cursor, around);
  const abilities = evidence ? ["click"] : [];
  if (handlers !== NONE || role in ROLE_KEYS) abilities.push(...rareAbilities(element, role, handlers));
  const hovers = !evidence || element.hasAttribute("aria-haspopup") || element.childElementCount > 1;
  if (around.hoverHosts.has(element) || (hovers && hasAny(handlers, HOVERS))) abilities.push("hover");
  if (
    attr(element, "draggable") === "true" ||
    isDragHandle(element) ||
    (DRAG_CURSOR.test(cursor) && cursor !== around.cursor)
  ) {
    abilities.push("drag");
    if (attr(element, "draggable") !== "true" && !cursor.endsWith("resize")) abilities.push("drop");
  }
  if (hasAny(handlers, ["drop", "dragover"]) && !abilities.includes("drop")) abilities.push("drop");
  if ((handlers.has("scroll") || (watchesScrolling && element.childElementCount)) && isScrollable(element, style)) {
    abilities.push("scroll");
  }
  return { abilities, handlers, unsure: evidence === "listens" };
}

function rareAbilities(element, role, handlers) {
  const abilities = [];
  if (handlers.has("dblclick")) abilities.push("double_click");
  if (handlers.has("contextmenu")) abilities.push("right_click");
  if (element.tabIndex >= 0 && keysFor(role, handlers).length) abilities.push("key");
  return abilities;
}

function keysFor(role, handlers) {
  if (role in ROLE_KEYS) return ROLE_KEYS[role];
  const clicks = CLICKED_ROLES.has(role); // then Enter and Space do what a click does
  const named = keysNamedBy(handlers).filter((key) => !clicks || !/^(Enter|Space)$/.test(key));
  return named.length || clicks || !keyHandlers(handlers).length ? named : ["Enter", "ArrowDown", "ArrowRight"];
}

/** The keys and scrolling that the window as a whole takes. */
function windowCommands(hasPopup) {
  const all = [window, document, document.body].filter(Boolean).map(handlersOf);
  const keys = new Set(all.flatMap(keysNamedBy));
  if (hasPopup || (!keys.size && all.some((handlers) => keyHandlers(handlers).length))) keys.add("Escape");
  if (document.activeElement && isField(document.activeElement)) keys.add("Tab");
  const root = document.scrollingElement;
  const watched = watchesScrolling || all.some((handlers) => handlers.has("scroll"));
  return { keys: [...keys], scrolls: watched && root?.scrollHeight > innerHeight + 1 };
}
