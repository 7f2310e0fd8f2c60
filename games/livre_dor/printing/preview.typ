// The picture that messaging apps show for an entry's link.
#let entry = json("data.json")
#let accent = rgb("#a02f26")
#set page(width: 600pt, height: 315pt, margin: 24pt, fill: rgb("#f8f0df"))
#set text(font: ("Fraunces", "Libertinus Serif", "OpenMoji"), variations: (SOFT: 50, WONK: 0))
#set text(lang: entry.language, fill: rgb("#2c1d16"))
#let capitals(body) = text(font: "Alegreya Sans", size: 13pt, tracking: 0.09em, fill: accent, upper(body))
#let fitted(body, width, height, sizes) = context {
  let fits(size) = measure(text(size: size, body), width: width).height <= height
  text(size: sizes.find(size => fits(size) or size == sizes.last()), body)
}

#let card = if entry.picture != "" {
  image(entry.picture, width: 100%, height: 100%, fit: "cover")
} else {
  rect(width: 100%, height: 100%, radius: 10pt, inset: 14pt, stroke: 4pt + accent, fill: rgb("#fffcf5"), {
    set align(center + horizon)
    block(capitals(entry.kind))
    fitted(emph(entry.prompt), 172pt, 200pt, (16pt, 13pt, 10pt, 8pt))
  })
}
#let opening = entry.stanzas.flatten().map(line => line.words).join(linebreak())

#grid(
  columns: (200pt, 1fr),
  rows: 100%,
  column-gutter: 26pt,
  box(clip: true, radius: 10pt, card),
  grid(
    rows: (auto, 1fr, auto),
    align: horizon,
    capitals(entry.book + " · Tablée"),
    fitted(opening, 326pt, 195pt, (26pt, 22pt, 19pt, 16pt, 14pt, 11pt)),
    text(size: 17pt, style: "italic", fill: accent, entry.author),
  ),
)
