// What must be in place before a page is drawn or touched. It is not a module,
// since a module waits for the whole page; so it declares nothing at its top level.
document.documentElement.classList.add("js");

// Safari has no requestSubmit before iOS 16, and does not name the button that submits before 15.4.
if (!HTMLFormElement.prototype.requestSubmit) {
  HTMLFormElement.prototype.requestSubmit = function (submitter) {
    // A stand-in, because the button itself may be disabled.
    const button = submitter?.cloneNode() ?? document.createElement("button");
    this.append(Object.assign(button, { hidden: true, disabled: false }));
    button.click();
    button.remove();
  };
  let clicked;
  window.addEventListener(
    "click",
    ({ target }) => {
      clicked = target.closest("button, input");
    },
    true,
  );
  window.addEventListener(
    "submit",
    (event) => {
      if (event.submitter || clicked?.type !== "submit" || clicked.form !== event.target) return;
      Object.defineProperty(event, "submitter", { value: clicked });
      clicked = null;
    },
    true,
  );
}

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && window.print());

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Over plain HTTP on a local network there is no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.copied;
});

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !window.confirm(question)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

// htmx sends the button that has the focus, and so misses one that a script submits with.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.formData.set(button.name, button.value);
});
