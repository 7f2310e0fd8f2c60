// The board on one A4 sheet, then as a poster of up to three sheets to glue together.
#let data = json("data.json")
#let ratio = data.height / data.width
#let faded = rgb("#67523f")
#let pawns = ("#c9302c", "#2263c4", "#257a3e", "#f4c620", "#7d3fb0", "#f58a26", "#f7a3c8", "#30303a")

#set document(title: data.name, date: none)
#set page(paper: "a4", margin: 10mm)
#set text(font: "Alegreya Sans", size: 10pt, hyphenate: false, fill: rgb("#2c1d16"), lang: data.language, number-type: "lining")

#grid(
  columns: (1fr, 38mm), rows: 100%, column-gutter: 6mm,
  image("town.svg", width: 100%, height: 100%, fit: "contain", alt: data.name),
  {
    par(leading: .45em, text(font: "Fraunces", size: 16pt, weight: 600, data.name))
    par(data.words.poster)
    v(1fr)
    for (icon, name, meaning) in data.legend {
      grid(columns: (9mm, 1fr), column-gutter: 2mm, align: horizon, image(icon), text(size: 11pt, strong(name)))
      block(above: 1.5mm, below: 5mm, meaning)
    }
    par(data.words.round)
    v(1fr)
    par(strong(data.words.pawns))
    grid(columns: 2, gutter: 4mm, ..pawns.map(colour => circle(radius: 7mm, stroke: (thickness: .3pt, dash: "dashed"), inset: 0pt, {
      align(center + horizon, circle(radius: 5.5mm, fill: rgb(colour)))
    })))
    v(1fr)
    par(text(fill: faded, data.words.unofficial))
  },
)

#let strip = 180mm
#let width = calc.min(267mm, 3 * strip / ratio)
#let height = width * ratio
#let sheets = calc.max(1, calc.ceil(height / strip - .001))
#let side = (297mm - width) / 2

#for sheet in range(sheets) {
  let shown = calc.min(strip, height - sheet * strip)
  page(flipped: true, margin: (x: side, top: 12mm, bottom: 0mm), {
    block(width: width, height: shown, clip: true, {
      place(dy: -sheet * strip, box(width: width, height: height, image("town.svg", width: width, height: height, alt: data.name)))
    })
    for y in (0mm, shown) {
      for x in (-7mm, width + 1mm) { place(top + left, dx: x, dy: y, line(length: 6mm, stroke: .3pt)) }
    }
    if sheet + 1 < sheets {
      place(top + center, dy: shown + 4mm, text(fill: faded)[#(sheet + 1)/#sheets · #data.words.glue])
    }
  })
}
