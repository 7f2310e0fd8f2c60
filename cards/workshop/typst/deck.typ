// Nine cards of 63 × 88 mm to an A4 sheet. The grid is centred, so that backs fall behind their cards.
#let data = json("data.json")
#let (card-width, card-height) = (63mm, 88mm)
#let (side, head) = ((210mm - 3 * card-width) / 2, (297mm - 3 * card-height) / 2)
#let tint = rgb((image: "#1f5b7d", defi: "#a02f26", surprise: "#a87408").at(data.kind))
#let faded = rgb("#67523f")
#let serif = ("Fraunces", "Alegreya Sans")

#set document(title: data.name, date: none)
#set page(paper: "a4", margin: (x: side, y: head))
#set text(font: "Alegreya Sans", fill: rgb("#2c1d16"), lang: data.language, number-type: "lining")

#let cut-marks = {
  set line(stroke: .3pt)
  for column in range(4) {
    for y in (head - 6mm, 297mm - head + 1mm) {
      place(top + left, dx: side + column * card-width, dy: y, line(length: 5mm, angle: 90deg))
    }
  }
  for row in range(4) {
    for x in (side - 6mm, 210mm - side + 1mm) {
      place(top + left, dx: x, dy: head + row * card-height, line(length: 5mm))
    }
  }
}

// The largest type, up to `size`, at which the body fits its room.
#let fitted(size, body) = layout(room => {
  let sized(size) = block(width: room.width, text(size: size, body))
  let size = size
  while size > 4pt and measure(sized(size)).height > room.height { size -= .5pt }
  block(height: room.height, clip: true, outset: 1mm, align(horizon, sized(size)))
})

#let picture-card(card) = layout(room => {
  let natural = measure(image(card.picture))
  let shown(width, height) = image(card.picture, width: width, height: height, fit: "contain", alt: card.text)
  block(width: 100%, height: 100%, radius: 2.5mm, clip: true, if natural.width > natural.height {
    rotate(-90deg, reflow: true, shown(room.height, room.width))
  } else { shown(room.width, room.height) })
})

#let words-card(card) = block(width: 100%, height: 100%, radius: 2.5mm, stroke: 1.5pt + tint, clip: true, {
  set align(center)
  grid(
    columns: 100%, rows: (14mm, 1fr, 7mm), align: center + horizon,
    grid.cell(fill: tint.lighten(86%), inset: (x: 3mm, y: 1.5mm), fitted(10pt, {
      set par(leading: .45em)
      text(font: serif, size: 1.25em, weight: 700, tracking: .1em, fill: tint.darken(15%), data.kind_name)
      if card.family != "" { linebreak(); text(fill: faded, card.family) }
    })),
    grid.cell(inset: (x: 4mm, top: 3mm), fitted(14pt, {
      set par(leading: .55em)
      text(font: serif, lang: card.language, card.text)
      if card.rule != "" {
        block(above: 1em, below: .8em, line(length: 14mm, stroke: .6pt + tint))
        text(size: if data.kind == "surprise" { .9em } else { .72em }, weight: 700, fill: tint.darken(25%), card.rule)
      }
    })),
    text(size: 8pt, fill: faded, card.level),
  )
})

#let front(index, card) = block(width: 100%, height: 100%, inset: (x: 2.5mm, y: 3.4mm), {
  if card.picture != "" { picture-card(card) } else { words-card(card) }
  // The credits refer to this number.
  place(bottom + center, dy: 2.2mm, text(size: 5pt, fill: faded, str(index + 1)))
})

#let back = pad(4mm, block(width: 100%, height: 100%, radius: 2.5mm, fill: tint, inset: 2.5mm, {
  block(width: 100%, height: 100%, radius: 1.5mm, stroke: .6pt + white, align(center + horizon, {
    text(font: serif, size: 21pt, weight: 700, tracking: .06em, fill: white, data.kind_name)
    linebreak()
    text(size: 11pt, tracking: .1em, fill: white, "Tablée")
  }))
}))

#let sheet(cells) = grid(columns: (card-width,) * 3, rows: (card-height,) * 3, ..cells)

#let caption = place(bottom + center, dy: -6mm, text(size: 7.5pt, fill: faded, {
  (data.name, data.words.how, ..if data.credits != () { (data.words.see_credits,) }).join(" · ")
}))

#for cards in data.cards.enumerate().chunks(9) {
  page(background: cut-marks + caption, sheet(cards.map(numbered => front(..numbered))))
  if data.backs {
    // Turning the sheet over on its long edge mirrors the columns.
    page(sheet(range(9).map(cell => if cell + 2 - 2 * calc.rem(cell, 3) < cards.len() { back })))
  }
}

#page(margin: 22mm, {
  text(font: serif, size: 22pt, weight: 600, data.name)
  parbreak()
  data.words.unofficial
  if data.credits != () {
    heading(text(font: serif, data.words.credits))
    for credit in data.credits { par[*#data.words.cards #credit.cards* \ #credit.text] }
  }
})
