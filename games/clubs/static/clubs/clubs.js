// Comforts only: every form of a club works without this file.
for (const form of document.querySelectorAll("[data-submits-on-change]")) {
  // Arrow keys change a closed list at each press: someone at a keyboard confirms with Enter.
  let browsing = false;
  form.addEventListener("pointerdown", () => (browsing = false));
  form.addEventListener("keydown", (event) => {
    const changed = event.target.selectedOptions?.[0]?.defaultSelected === false;
    if (event.key === "Enter" && browsing && changed) form.requestSubmit();
    browsing = event.key !== "Enter";
  });
  form.addEventListener("change", () => browsing || form.requestSubmit());
}

for (const picker of document.querySelectorAll("[data-counts-ticks]")) {
  const count = () => (picker.querySelector("output").value = picker.querySelectorAll(":checked").length);
  picker.addEventListener("input", count);
  count();
}

for (const row of document.querySelectorAll(".seat-row")) {
  const [present, winner] = row.querySelectorAll("[type=checkbox]");
  row.addEventListener("input", ({ target }) => {
    if (target !== present) present.checked ||= target === winner ? winner.checked : Boolean(target.value);
    else if (!present.checked) {
      winner.checked = false;
      for (const name of row.querySelectorAll(".present [type=text]")) name.value = "";
    }
  });
}

const otherTitle = document.querySelector(".result-form [name=other_title]");
otherTitle?.form.addEventListener("input", ({ target }) => {
  if (target.name === "title") otherTitle.value = "";
  if (target === otherTitle)
    for (const title of otherTitle.form.querySelectorAll("[name=title]")) title.checked = false;
});
