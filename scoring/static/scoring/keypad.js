// On a touch screen, a key for each usual number: one tap writes it and goes to the next box.
// A phone's own number pad takes two, and an iPhone's has no "next" key.
import { byId } from "../site/page.js";

export function offerKeypad(form, boxes, boxAfter) {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const keypad = byId("keypad");
  let box = null;

  function silenceKeyboard() {
    for (const each of boxes()) each.inputMode = "none";
  }

  function open(target) {
    box = target;
    keypad.hidden = false;
    form.classList.add("with-keypad");
    // The player comes first, since a long line is cut.
    byId("keypad-title").textContent = box.getAttribute("aria-label").split(" · ").reverse().join(" · ");
    for (const key of keypad.querySelectorAll("[value]")) key.disabled = Number(key.value) > Number(box.dataset.most);
    // Only what the keys hide is scrolled to: a page that moves under the finger gets a wrong tap.
    if (box.getBoundingClientRect().bottom > keypad.getBoundingClientRect().top)
      box.scrollIntoView({ block: "center" });
  }

  function close() {
    keypad.hidden = true;
    box?.blur();
  }

  function write(value) {
    box.value = value;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function next() {
    const after = boxAfter(box);
    if (after) after.focus();
    else close();
  }

  const actions = {
    close,
    next,
    erase: () => write(""),
    number(key) {
      write(key.value);
      next();
    },
    keyboard() {
      close();
      box.inputMode = "numeric";
      box.focus();
    },
  };

  silenceKeyboard();
  form.addEventListener("focusout", silenceKeyboard);
  form.addEventListener("focusin", ({ target }) => {
    if (target.inputMode === "none") open(target);
    else if (!keypad.contains(target)) keypad.hidden = true;
  });
  // The box keeps the focus, which shows where the next key writes.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("click", ({ target }) => {
    const key = target.closest("#keypad [data-key]");
    if (key) actions[key.dataset.key](key);
    else if (target.closest("button, a") && !keypad.hidden) close();
  });
}
