// The whole photo, with the community's four corners to drag. A corner is [x, y], from 0 to 1 across the photo.
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const KEY_STEP = 0.005;
const within = (value) => Math.min(1, Math.max(0, value));

/** Where a point of the straightened square lies among these corners, in perspective. */
function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (y1 - y2) * (x3 - x2) || 1e-9;
  const g = (sx * (y3 - y2) - sy * (x3 - x2)) / area;
  const h = ((x1 - x2) * sy - (y1 - y2) * sx) / area;
  return (u, v) => {
    const depth = g * u + h * v + 1 || 1e-9;
    const along = (first, second, fourth) =>
      (second - first + g * second) * u + (fourth - first + h * fourth) * v + first;
    return `${along(x0, x1, x3) / depth} ${along(y0, y1, y3) / depth}`;
  };
}

export function cornerEditor(stage) {
  const handles = [...stage.querySelectorAll("button")];
  let corners = [];

  function draw() {
    const at = projection(corners);
    const lines = [0, 0.25, 0.5, 0.75, 1].map((t) => `M${at(t, 0)}L${at(t, 1)}M${at(0, t)}L${at(1, t)}`);
    stage.querySelector("path").setAttribute("d", lines.join(""));
    handles.forEach((handle, index) => {
      [handle.style.left, handle.style.top] = corners[index].map((share) => `${100 * share}%`);
    });
  }

  function move(index, [x, y], dx, dy) {
    corners[index] = [within(x + dx), within(y + dy)];
    draw();
  }

  handles.forEach((handle, index) => {
    let grip = null;
    handle.addEventListener("pointerdown", (event) => {
      handle.setPointerCapture(event.pointerId);
      grip = { corner: corners[index], x: event.clientX, y: event.clientY };
    });
    handle.addEventListener("pointermove", (event) => {
      const { width, height } = stage.getBoundingClientRect();
      if (grip) move(index, grip.corner, (event.clientX - grip.x) / width, (event.clientY - grip.y) / height);
    });
    handle.addEventListener("lostpointercapture", () => {
      grip = null;
    });
    handle.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      move(index, corners[index], ...ARROWS[event.key].map((way) => way * KEY_STEP * (event.shiftKey ? 10 : 1)));
      event.preventDefault();
    });
  });

  return {
    corners: () => corners,
    open(picture) {
      stage.querySelector("img").src = picture.whole;
      stage.style.width = `${100 * Math.min(1, picture.shape)}%`;
      stage.style.height = `${100 * Math.min(1, 1 / picture.shape)}%`;
      corners = picture.corners.map((corner) => corner.map(within));
      draw();
    },
  };
}
