// An A5 book. Nothing reaches the edge of the paper, so a printer needs no bleed.
#let book = json("data.json")
#let (ink, faded, accent, gold) = (rgb("#1f1612"), rgb("#5f4c3c"), rgb("#a02f26"), rgb("#a8801f"))
#let sans = ("Alegreya Sans", "Libertinus Serif", "OpenMoji")
// A thick book comes in parts: `before` counts the pages of the earlier ones, and `pages` places their texts.
#let part = if book.part == none { (front: true, back: true, before: 0, pages: none) } else { book.part }
#let texts = book.sections.map(section => section.texts).flatten()

#set document(title: book.plain_title, author: if book.publisher == "" { () } else { book.publisher })
#set text(font: ("Fraunces", "Libertinus Serif", "OpenMoji"), variations: (SOFT: 50, WONK: 0))
#set text(size: 11pt, weight: 380, lang: "fr", fill: ink)
#set par(leading: 0.72em, spacing: 0.72em)

#let small(body, size: 9pt, fill: faded) = text(font: sans, size: size, weight: 400, fill: fill, body)
#let capitals(body, ..style) = small(text(size: 0.82em, tracking: 0.1em, upper(body)), ..style)
#let ornament = {
  let rule = line(length: 9mm, stroke: 0.4pt + gold)
  let pip = rotate(45deg, square(size: 1.3mm, fill: gold))
  box(grid(columns: 3, align: horizon, column-gutter: 2mm, rule, pip, rule))
}
#let place-of(number) = label("text-" + str(number))
#let page-at(place) = part.before + locate(place).page()
#let page-number(number) = if part.pages == none { page-at(place-of(number)) } else { part.pages.at(str(number)) }
#let link-to(number, body) = link(if part.pages == none { place-of(number) } else { "page:" + str(page-number(number)) }, body)
#let page-of(number) = link-to(number, context page-number(number))

// Pages left blank so that a part starts on the right carry no running head and no number.
#let to-right-page() = {
  [#metadata(none) <last-page>]
  pagebreak(weak: true, to: "odd")
  [#metadata(none) <first-page>]
}
#let is-blank() = {
  let pages(mark) = query(mark).map(found => found.location().page())
  pages(<last-page>).zip(pages(<first-page>)).any(((last, first)) => last < here().page() and here().page() < first)
}
#let running-foot = context if not is-blank() {
  let number = small(str(page-at(here())), size: 9.5pt, fill: ink)
  if calc.even(page-at(here())) { number + h(5mm) + capitals(book.title, size: 8.5pt) } else { align(right, number) }
}

#let framed(name, width, height, alt: none) = context {
  let natural = measure(image(name))
  let scale = calc.min(width / natural.width, height / natural.height)
  box(clip: true, radius: 2mm, image(name, width: natural.width * scale, alt: alt))
}

#let written(piece, closing: none) = {
  set text(lang: piece.language)
  let set-line(line) = h(line.indent * 0.3em) + line.words
  let lines = piece.stanzas.flatten()
  if piece.verse {
    // A poem is centred as a whole, its lines flush left; a short stanza stays on one page.
    set text(hyphenate: false)
    align(center, block(align(left, for stanza in piece.stanzas {
      block(above: 1.5em, breakable: stanza.len() > 8, for line in stanza { par(hanging-indent: 1.5em, set-line(line)) })
    })))
    block(closing)
  } else if lines.len() == 1 and lines.first().words.clusters().len() < 130 {
    align(center, pad(x: 6mm, text(size: 1.15em, hyphenate: false, lines.first().words)))
    block(closing)
  } else {
    // As the last line of the last paragraph, a signature is never left alone on a page.
    let stanzas = piece.stanzas.map(stanza => stanza.map(set-line))
    if closing != none { stanzas.last().last() += linebreak() + closing }
    for stanza in stanzas {
      block(above: 1.3em, width: 100%, for line in stanza { par(justify: true, first-line-indent: 1.3em, line) })
    }
  }
}

#let signed(piece) = {
  [#metadata(none) #place-of(piece.number)]
  if piece.title != "" {
    block(sticky: true, width: 100%, below: 6mm, align(center, text(size: 14pt, weight: 560, piece.title)))
  }
  written(piece, closing: box(width: 100%, inset: (top: 4mm), align(center, {
    text(style: "italic", size: 11.5pt, fill: accent, piece.author)
    if piece.remarks != "" { linebreak() + small(piece.remarks, size: 8.5pt) }
  })))
}

#let card(section, height) = block(width: 100%, breakable: false, below: 8mm, align(center, {
  if section.picture != "" {
    framed(section.picture, 108mm, height, alt: section.prompt)
    if section.caption != "" { block(above: 3mm, text(style: "italic", hyphenate: false, section.caption)) }
  } else if section.prompt != "" {
    block(width: 88%, inset: (x: 6mm, y: 5mm), radius: 2mm, stroke: 0.6pt + accent, {
      capitals(section.kind, fill: accent, size: 10pt)
      block(above: 3mm, text(style: "italic", hyphenate: false, section.prompt))
    })
  }
  if section.street != "" { block(above: 4mm, capitals(section.street, size: 10.5pt)) }
}))

#show heading: it => block(width: 100%, below: 9mm, align(center, {
  v(8mm)
  text(size: 18pt, weight: 520, it.body)
  block(above: 4mm, ornament)
}))
#let bookmark(name) = place(hide({
  show heading: none
  heading(name)
}))
#let title-block(size) = {
  set par(leading: 0.42em)
  show regex("\\b\\w{1,4}-\\w{1,10}\\b"): box
  let shrink = if book.title.clusters().len() > 36 { 0.72 } else { 1 }
  text(size: size * shrink, weight: 560, variations: (SOFT: 100, WONK: 0), hyphenate: false, book.title)
  if book.subtitle != "" { block(above: 5mm, text(size: 13pt, style: "italic", fill: faded, book.subtitle)) }
}
#let cover(body) = page(margin: 9mm, footer: none, {
  set align(center)
  let inner = rect(width: 100%, height: 100%, stroke: 0.4pt + gold, inset: (x: 10mm, y: 12mm), body)
  rect(width: 100%, height: 100%, stroke: 1.4pt + accent, fill: rgb("#fbf5e7"), inset: 1.6mm, inner)
})

#set page(paper: "a5", margin: (inside: 22mm, outside: 18mm, top: 18mm, bottom: 22mm), footer: none)
#set page(binding: if calc.even(part.before) { left } else { right })

#if part.front [
  #cover({
    capitals(if book.publisher != "" { book.publisher } else { "Dé-mots" }, size: 12pt, fill: accent)
    v(1fr)
    title-block(31pt)
    v(1fr)
    if book.cover != "" { framed(book.cover, 96mm, 88mm) } else { ornament }
    v(1.2fr)
    capitals(book.period, size: 11pt)
  })
  #page[]
  #page(align(center, {
    v(1fr)
    title-block(23pt)
    block(above: 8mm, below: 12mm, ornament)
    for line in book.dedication { par(spacing: 1.6em, text(style: "italic", line)) }
    v(2fr)
    capitals(book.publisher, size: 11pt)
  }))
  #page[]
]

#set page(footer: running-foot)
#if part.front and book.foreword.stanzas.len() > 0 {
  heading(book.words.foreword)
  written(book.foreword)
  to-right-page()
}

#for section in book.sections {
  pagebreak(weak: true)
  if section.chapter != "" {
    bookmark(section.chapter)
    align(center, block(below: 6mm, text(size: 16pt, weight: 520, section.chapter)))
    card(section, 62mm)
    for (index, piece) in section.texts.enumerate() {
      layout(room => {
        let whole = {
          if index > 0 { block(width: 100%, below: 7mm, sticky: true, align(center, ornament)) }
          block(above: 0mm, width: 100%, signed(piece))
        }
        block(breakable: measure(whole, width: room.width).height > 75mm, whole)
      })
      v(7mm, weak: true)
    }
  } else {
    let piece = section.texts.first()
    bookmark(piece.name)
    context {
      // The picture gives way, down to a point, so that a text and its signature share one page.
      // Each measure lays a text out once more, and keeps it in memory: a text with no picture needs none.
      let left-over = if section.picture == "" { 0mm } else { 150mm - measure(signed(piece), width: 108mm).height }
      v(1fr)
      card(section, if left-over < 38mm { 58mm } else { calc.min(left-over, 80mm) })
      block(above: 0mm, width: 100%, signed(piece))
      v(2.5fr)
    }
    if piece.photo != "" {
      pagebreak(weak: true)
      align(center + horizon, framed(piece.photo, 108mm, 160mm, alt: piece.name))
    }
  }
}

#if not part.back {
  // This is how the last part learns on which page each text is.
  context {
    let pages = texts.map(piece => (str(piece.number), page-at(place-of(piece.number)))).to-dict()
    set document(keywords: json.encode(pages, pretty: false))
  }
} else [
  #let leader = box(width: 1fr, inset: (x: 1.5mm), text(fill: faded, size: 8pt, repeat(gap: 0.35em)[.]))
  #pagebreak(weak: true)
  #heading(book.words.contents)
  #{
    set text(size: 9.5pt, hyphenate: false)
    set par(hanging-indent: 4mm, spacing: 0.95em, leading: 0.5em)
    for section in book.contents {
      if section.chapter != "" {
        block(above: 5mm, sticky: true, capitals(section.chapter, size: 10.5pt, fill: accent))
      }
      for piece in section.texts {
        let name = link-to(piece.number, piece.name + h(2mm) + small(piece.author))
        block(above: 0.95em, grid(
          columns: (1fr, 8mm),
          align: (left, right + bottom),
          par(name + leader), page-of(piece.number),
        ))
      }
    }
  }

  #pagebreak(weak: true)
  #heading(book.words.authors)
  #columns(if book.authors.len() > 22 { 2 } else { 1 }, gutter: 6mm, context {
    set text(size: 9.5pt, hyphenate: false)
    for author in book.authors {
      let pages = author.texts.dedup(key: page-number)
      par(hanging-indent: 4mm, spacing: 0.95em, author.name + leader + small(pages.map(page-of).join(", "), size: 9.5pt))
    }
  })

  #pagebreak(weak: true)
  #set page(footer: none)
  #bookmark(book.words.credits)
  #align(center + bottom, pad(x: 6mm, {
    set par(spacing: 1.1em, leading: 0.55em)
    capitals(book.words.credits, size: 10.5pt, fill: accent)
    block(above: 3mm, below: 4mm, ornament)
    for sentence in book.credits + (book.words.colophon,) { par(small(sentence)) }
    [#metadata(none) <end>]
  }))

  // A folded and stapled book has a multiple of four pages, the back cover and its blank inside included.
  #context for _ in range(1 + calc.rem-euclid(-(page-at(<end>) + 2), 4)) { page[] }
  #cover(align(horizon, {
    ornament
    if book.authors.len() <= 45 {
      set par(leading: 0.9em)
      let names = book.authors.map(author => author.name.replace(" ", "\u{a0}")).join("\u{a0}· ")
      if names.clusters().len() < 900 {
        block(above: 7mm, below: 7mm, text(style: "italic", size: 11.5pt, hyphenate: false, names))
        ornament
      }
    }
  }))
]
