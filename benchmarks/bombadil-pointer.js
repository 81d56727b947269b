// Bombadil's defaults, with clicks on whatever shows a pointer cursor, as a user of a role-less app would add.
import { actions, extract, getFingerprint, weighted } from "@antithesishq/bombadil/browser";
import { clicks, inputs, navigation, scroll, waitOnce } from "@antithesishq/bombadil/browser/defaults/actions";

export { noUncaughtExceptions, noUnhandledPromiseRejections } from "@antithesishq/bombadil/browser/defaults/properties";

const pointed = extract(({ document, window }) =>
  Array.from(document.querySelectorAll("body *")).flatMap((element) => {
    const box = element.getBoundingClientRect();
    const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const onTop = document.elementFromPoint(point.x, point.y) === element;
    const clickable = onTop && window.getComputedStyle(element).cursor === "pointer";
    return clickable ? [{ fingerprint: getFingerprint(element), point }] : [];
  }),
);
const pointerClicks = actions(() => pointed.current.map((target) => ({ Click: target })));

// A reload would wipe this app's data, so its navigation keeps the smallest weight.
export const allActions = weighted([
  [100, pointerClicks],
  [100, clicks],
  [100, inputs],
  [50, scroll],
  [1, navigation],
  [1, waitOnce],
]);
