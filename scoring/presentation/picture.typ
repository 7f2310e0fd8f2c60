#let data = json("data.json")
#let ink = rgb("#2c1d16")
#let faded = rgb("#67523f")
#let gold = rgb("#fbebbb")
#let serif(body, size) = text(font: "Fraunces", weight: 600, size: size, body)
// A long name without a space must still fit its column.
#let breakable(words) = words.replace(regex("[^\\s-]{10,}"), word => word.text.clusters().join("\u{200b}"))

#set page(width: 360pt, height: auto, margin: 20pt, fill: rgb("#f8f0df"))
#set text(font: "Alegreya Sans", size: 12pt, fill: ink, number-type: "lining")
#set block(spacing: 11pt)

#block(text(fill: faded, size: 10pt, weight: 700, tracking: 0.6pt, upper(data.date)))
#block(serif(breakable(data.title), 21pt))
#block(width: 100%, fill: gold, radius: 8pt, inset: 11pt, align(center, serif(breakable(data.headline), 14pt)))

#block(width: 100%, fill: rgb("#fffcf5"), radius: 8pt, clip: true, table(
  columns: (114pt, ..data.players.map(_ => 1fr)),
  align: (column, _) => horizon + if column == 0 { left } else { center },
  inset: (x: 4pt, y: 6pt),
  stroke: (_, row) => if row > 0 { (top: 0.5pt + rgb("#dccbab")) },
  fill: (column, _) => if column > 0 and data.players.at(column - 1).winner { gold },
  [], ..data.players.map(player => text(weight: 700, size: 11pt, breakable(player.name))),
  ..data.lines.map(line => (
    grid(columns: 2, gutter: 5pt, align: horizon, image(line.icon, width: 14pt), line.name),
    ..line.points,
  )).flatten(),
  serif(data.total, 14pt), ..data.players.map(player => serif(player.total, 18pt)),
))

#for remark in data.remarks { block(text(size: 10pt, fill: faded, remark)) }

#let painted = data.players.filter(player => player.board != none)
#if painted.len() > 0 {
  grid(
    columns: if painted.len() == 3 { (1fr, 1fr, 1fr) } else { (1fr, 1fr) },
    gutter: 11pt,
    ..painted.map(player => stack(
      spacing: 5pt,
      text(weight: 700, breakable(player.name) + " · " + player.total),
      block(radius: 5pt, clip: true, image(player.board, width: 100%)),
    )),
  )
}

#align(right, serif(text(fill: faded, "Tablée"), 10pt))
