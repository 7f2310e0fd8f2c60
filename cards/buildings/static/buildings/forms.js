// Shows only the parameters that a side's kinds use, and the card's sentences as they change.
for (const editor of document.querySelectorAll(".side-editor")) {
  const sentences = editor.querySelector(".side-sentences");
  let latest = 0;

  const showUsedRows = () => {
    for (const row of editor.querySelectorAll("[data-depends-on]")) {
      const master = editor.querySelector(`[name="${row.dataset.dependsOn}"]`);
      row.hidden = master.closest(".side-row").hidden || !row.dataset.values.split(" ").includes(master.value);
      // The browser cannot point at a hidden field that it finds invalid.
      row.querySelector("input")?.toggleAttribute("readonly", row.hidden);
    }
  };

  const preview = async () => {
    const query = new URLSearchParams();
    for (const field of editor.querySelectorAll("[name]")) {
      if (field.type !== "checkbox" || field.checked)
        query.set(field.name.slice(editor.dataset.side.length + 1), field.value);
    }
    const asked = ++latest;
    const answer = await fetch(`${editor.dataset.preview}?${query}`)
      .then((response) => response.json())
      .catch(() => null);
    if (asked !== latest) return;
    sentences.textContent = answer?.text ?? "";
    sentences.classList.toggle("invalid", answer?.valid === false);
  };

  editor.addEventListener("input", () => {
    showUsedRows();
    preview();
  });
  showUsedRows();
  if (!sentences.textContent && !editor.querySelector(".errorlist")) preview();
}

for (const select of document.querySelectorAll("select")) {
  if (!select.querySelector("[data-sentences]")) continue;
  const note = Object.assign(document.createElement("small"), { className: "card-sentences" });
  const show = () => {
    note.textContent = select.selectedOptions[0]?.dataset.sentences ?? "";
  };
  select.after(note);
  select.addEventListener("change", show);
  show();
}
