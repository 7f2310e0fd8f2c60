// Redraws a tile as its plots are chosen.
document.addEventListener("DOMContentLoaded", () => {
  const preview = document.querySelector(".tile-preview");
  const form = preview?.closest("form");
  if (!form?.elements.top_left) return;
  let latest = 0;

  const draw = async () => {
    const query = new URLSearchParams(new FormData(form));
    query.delete("csrfmiddlewaretoken");
    query.delete("start");
    const asked = ++latest;
    const answer = await fetch(`${preview.dataset.url}?${query}`);
    const picture = await answer.text();
    if (answer.ok && !answer.redirected && asked === latest) preview.innerHTML = picture;
  };

  form.addEventListener("change", draw);
  if (!preview.firstChild) draw();
});
