// A host's act redraws the page, so the second tap of a double tap would land on whatever has come under the finger.
// On a download, it would save the file twice.
const DOUBLE_TAP_MS = 600,
  FINGER_PX = 24;
let last = null;

document.addEventListener(
  "click",
  (event) => {
    // A key press has no place on the screen.
    if (!event.detail) return;
    const { clientX: x, clientY: y, timeStamp: at } = event;
    if (last && at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = event.target.closest("button[name=act]:not([data-confirm]), a[download]") && { x, y, at };
    }
  },
  true,
);
