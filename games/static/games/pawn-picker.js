// The chosen figure wears the chosen colour.
const figures = document.querySelector(".figure-picks");

function paint() {
  figures.className = `figure-picks colour-${document.querySelector("[name=colour]:checked")?.value}`;
}

document.addEventListener("change", paint);
paint();
