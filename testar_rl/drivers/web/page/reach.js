// Whether a person could get the pointer onto an element, at once or by scrolling.

const SPOTS = [
  [0.5, 0.5],
  [0.1, 0.5],
  [0.9, 0.5],
  [0.5, 0.1],
  [0.5, 0.9],
  [0.03, 0.03],
  [0.97, 0.97],
];
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const overlaps = (a, b) => a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;
const encloses = (a, b) => a.left <= b.left && a.right >= b.right && a.top <= b.top && a.bottom >= b.bottom;
const screenBox = memo(() => rect(0, 0, innerWidth, innerHeight));

function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

function isHit(element, hit) {
  if (!hit) return false;
  if (holds(element, hit) || hit.closest("label")?.control === element) return true;
  // A slotted text node is reported as its host.
  return hit === element.getRootNode().host && Boolean(element.querySelector("slot"));
}

/** Styled checkboxes and file fields are hidden, and operated through their label. */
function surfaceOf(element) {
  if (element.localName !== "input" || !UNTYPED.test(element.type)) return element;
  const { width, right } = rectOf(element);
  const shown = width > 2 && right > 0 && isVisible(element) && styleOf(element).pointerEvents !== "none";
  return shown ? element : (labelsOf(element).find(isVisible) ?? element);
}

/** An inline element that holds only blocks or floats has no box of its own. */
function boxOf(element) {
  const own = rectOf(element);
  if (own.width && own.height) return own;
  for (const child of element.children) {
    const inner = boxOf(child);
    if (inner.width && inner.height) return inner;
  }
  return own;
}

/** Points of the element that are in the viewport, the middle first. */
function* spotsOf(element) {
  const lines = element.getClientRects();
  for (const box of lines.length > 1 ? [...lines].slice(0, 3) : [boxOf(element)]) {
    const view = screenBox(document);
    if (!overlaps(box, view)) continue;
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, view.right) - left, Math.min(box.bottom, view.bottom) - top];
    for (const [x, y] of SPOTS) yield [left + x * width, top + y * height];
  }
}

/** The nearest ancestor that cuts the element off; null for the viewport; the element that is fixed, if one is. */
const clipperOf = memo((element) => {
  const { position } = styleOf(element);
  if (position === "fixed") return element;
  return clipperFrom(position === "absolute" ? containingBlockOf(element) : parentOf(element));
});

const clipperFrom = memo((box) => {
  if (!box || box === document.documentElement) return null;
  const style = styleOf(box);
  const passesOn = box === document.body && styleOf(document.documentElement).overflow === "visible";
  return style.overflow === "visible" || passesOn || /^(inline|contents)$/.test(style.display) ? clipperOf(box) : box;
});

function containingBlockOf(element) {
  let box = parentOf(element);
  while (box && styleOf(box).position === "static" && styleOf(box).transform === "none") box = parentOf(box);
  return box;
}

/** The layer that holds an element and stays in place when the page scrolls, such as a banner or a backdrop. */
const pinnedLayerOf = memo((element) =>
  isPinned(element, styleOf(element)) ? element : parentOf(element) && pinnedLayerOf(parentOf(element)),
);

function isPinned(element, { position }) {
  if (position === "absolute")
    return !element.firstElementChild && rectOf(element).height >= screenBox(document).height;
  return position === "fixed" || position === "sticky";
}

let pinned = []; // as of the latest reading; they spare most of the hit tests, which are slow on a long page
const pinnedBoxes = memo(() => pinned.map(boxOf));

const pinnedLayerAt = memo((spot) => {
  const hit = elementAt(...spot.split(" ").map(Number));
  return hit && pinnedLayerOf(hit);
});

/** How far a box can still be scrolled each way. */
const slackOf = memo((scroller) => {
  const isRoot = scroller === document.documentElement;
  const box = isRoot ? (document.scrollingElement ?? scroller) : scroller;
  const style = styleOf(isRoot && styleOf(scroller).overflow === "visible" ? (document.body ?? scroller) : scroller);
  const moves = (overflow) => (isRoot ? !/hidden|clip/.test(overflow) : /auto|scroll/.test(overflow));
  const width = moves(style.overflowX) ? box.scrollWidth - box.clientWidth : 0;
  const height = moves(style.overflowY) ? box.scrollHeight - box.clientHeight : 0;
  const left = style.direction === "rtl" ? width + box.scrollLeft : box.scrollLeft;
  return {
    x: width ? [-left, width - left] : [0, 0],
    y: height ? [-box.scrollTop, height - box.scrollTop] : [0, 0],
  };
});

/** Where a box would be once everything around it has been scrolled to centre it; null if it would be out of sight. */
function afterScrolling(element) {
  let box = boxOf(element);
  for (let inner = element; inner;) {
    const clipper = clipperOf(inner);
    if (clipper === inner) return overlaps(box, screenBox(document)) ? box : null;
    const frame = clipper ? rectOf(clipper) : screenBox(document);
    const slack = slackOf(clipper ?? document.documentElement);
    const dx = overlaps(box, rect(frame.x, box.y, frame.width, 1)) ? 0 : box.x - frame.x - frame.width / 2;
    const dy = box.y + box.height / 2 - frame.y - frame.height / 2;
    box = rect(box.x - clamp(dx, ...slack.x), box.y - clamp(dy, ...slack.y), box.width, box.height);
    if (!overlaps(box, frame)) return null;
    inner = clipper;
  }
  return box;
}

const isScrolledAway = (box, clipper) =>
  /auto|scroll/.test(styleOf(clipper).overflow) && !overlaps(box, rectOf(clipper));

function isCutOff(element, x, y) {
  for (let inner = element, clipper; (clipper = clipperOf(inner)) && clipper !== inner; inner = clipper) {
    if (!overlaps(rect(x, y, 0.1, 0.1), rectOf(clipper))) return true;
  }
  return false;
}

/** "" if the element can be reached, "covered" if something is in the way, and "hidden" if it cannot be seen at all. */
function obstacleTo(element) {
  const box = boxOf(element);
  if (box.width < 1 || box.height < 1 || (box.width <= 1 && box.height <= 1)) return "hidden";
  let cover = null;
  const clipper = clipperOf(element);
  const inView =
    overlaps(box, screenBox(document)) && (!clipper || clipper === element || !isScrolledAway(box, clipper));
  for (const [x, y] of inView ? spotsOf(element) : []) {
    const hit = elementAt(x, y);
    if (isHit(element, hit)) return "";
    if (hit && !isCutOff(element, x, y)) cover = hit;
    if (cover && !holds(cover, element) && encloses(rectOf(cover), box)) break;
  }
  const moved = afterScrolling(element);
  if (!moved) return "hidden";
  const layer = cover && pinnedLayerOf(cover);
  if (cover && (!layer || holds(layer, element) || (moved.x === box.x && moved.y === box.y))) return "covered";
  if (styleOf(element).pointerEvents === "none") return "covered";
  if (!pinnedBoxes(document).some((layer) => overlaps(layer, moved))) return "";
  const view = screenBox(document);
  const coarse = (value, size) => clamp(Math.round(value / 24) * 24, 1, size - 2);
  const spot = `${coarse(moved.x + moved.width / 2, view.width)} ${coarse(moved.y + moved.height / 2, view.height)}`;
  const inTheWay = pinnedLayerAt(spot);
  return inTheWay && !holds(inTheWay, element) ? "covered" : "";
}

function stateObstacle(element) {
  if (element.matches(":disabled")) return "disabled";
  return sealOf(element);
}

const sealOf = memo((element) => {
  if (element.hasAttribute("inert")) return "inert";
  if (attr(element, "aria-disabled") === "true") return "disabled";
  return parentOf(element) ? sealOf(parentOf(element)) : "";
});
