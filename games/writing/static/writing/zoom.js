// A tap on a card's picture or a sheet's photo shows it as large as the screen allows.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".zoomed")) target.remove();
  else if (target.matches(".prompt img, .handwritten"))
    document.body.append(Object.assign(target.cloneNode(), { className: "zoomed" }));
});
for (const change of ["keydown", "clock:out"])
  document.addEventListener(change, () => document.querySelector(".zoomed")?.remove());
