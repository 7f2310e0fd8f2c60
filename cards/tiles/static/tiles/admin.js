// Redraws a tile as its plots are chosen.
const preview = document.querySelector(".tile-preview");
const form = preview?.closest("form");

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

if (form?.elements.top_left) {
  form.addEventListener("change", draw);
  if (!preview.firstChild) draw();
}
