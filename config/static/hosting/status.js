// The server calls no clock outside, so the reader's device is its second opinion.
import { byId } from "../site/page.js";

const gap = byId("clock-gap");
if (Math.abs(Date.now() / 1000 - Number(gap.dataset.now)) > 60) {
  const check = gap.closest("section");
  gap.hidden = false;
  if (check.dataset.level === "fine") {
    check.dataset.level = "warning";
    check.querySelector("small").textContent = gap.dataset.label;
  }
}
