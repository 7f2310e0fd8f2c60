// Shows, while one types, whether a DÉFI's constraints are met. It mirrors cards/decks/constraint_checking.py.
const LONGEST_FREE_WORD = 3;
const SPELLED_OUT = { œ: "oe", æ: "ae", ß: "ss", ς: "σ", ʼ: "'" };
const ENGLISH_PLURALS = [
  [/(s|x|z|ch|sh|o)$/, "$1es"],
  [/([^aeiou])y$/, "$1ies"],
  [/(l|ea|oa|ie|ar|i)fe?$/, "$1ves"],
];

const fold = (text) =>
  text
    .toLowerCase()
    .replace(/[œæßςʼ]/g, (letter) => SPELLED_OUT[letter])
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "");
const wordsOf = (text) => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const wholeWords = (text, language) =>
  wordsOf(language === "en" ? text.replace(/([\p{L}\p{N}_])['’ʼ](?=[\p{L}\p{N}_])/gu, "$1") : text);
const lettersOf = (text) => wordsOf(text).join("");
const linesOf = (text) => text.split("\n").map(lettersOf).filter(Boolean);
const wordCount = (text) => text.split(/[ \t\n\r\u00a0\u202f]/).filter(lettersOf).length;
const size = (word) => [...word].length;

const reached = (met, note = "") => [met ? "met" : "pending", note];
const broken = (note = "") => ["broken", note];

function withPlurals(word, language) {
  const others = language === "en" ? ENGLISH_PLURALS.map((rule) => word.replace(...rule)) : [`${word}x`];
  return [word, `${word}s`, ...others];
}

function holds(text, phrase, language) {
  const pattern = wordsOf(phrase)
    .map((word) => `(?:${withPlurals(word, language).join("|")})`)
    .join(" ");
  return new RegExp(` ${pattern} `, "u").test(` ${wordsOf(text).join(" ")} `);
}

function noWord(text, language, atFault) {
  const culprit = wholeWords(text, language).find(atFault);
  return culprit ? broken(culprit) : reached(true);
}

function everyLine(text, fits) {
  const lines = linesOf(text);
  return lines.slice(0, -1).every(fits) ? reached(lines.every(fits)) : broken();
}

function counted(count, target, { atLeast, atMost }) {
  const note = `${count}/${target}`;
  return atMost && count > Number(target) ? broken(note) : reached(!atLeast || count >= Number(target), note);
}

const JUDGES = {
  starts_with(text, phrase) {
    const [written, asked] = [lettersOf(text), lettersOf(phrase)];
    return written.startsWith(asked) || asked.startsWith(written) ? reached(written.startsWith(asked)) : broken();
  },
  words: (text, word, language) => reached(holds(text, word, language)),
  banned_words: (text, word, language) => (holds(text, word, language) ? broken() : reached(true)),
  banned_letters(text, letters, language) {
    const banned = [...lettersOf(letters)];
    return noWord(text, language, (word) => banned.some((letter) => word.includes(letter)));
  },
  acrostic(text, word) {
    const [initials, asked] = [
      linesOf(text)
        .map(([first]) => first)
        .join(""),
      lettersOf(word),
    ];
    const note = `${size(initials)}/${size(asked)}`;
    return asked.startsWith(initials) ? reached(initials === asked, note) : broken(note);
  },
  initial: (text, letter, language) =>
    noWord(text, language, (word) => size(word) > LONGEST_FREE_WORD && !word.startsWith(lettersOf(letter))),
  line_start: (text, phrase) => everyLine(text, (line) => line.startsWith(lettersOf(phrase))),
  line_end(text, ending, language) {
    const endings = language === "en" ? [lettersOf(ending)] : withPlurals(lettersOf(ending), language);
    return everyLine(text, (line) => endings.some((each) => line.endsWith(each)));
  },
  lines: (text, count) => counted(linesOf(text).length, count, { atLeast: true, atMost: true }),
  min_words: (text, count) => counted(wordCount(text), count, { atLeast: true }),
  max_words: (text, count) => counted(wordCount(text), count, { atMost: true }),
  exact_words: (text, count) => counted(wordCount(text), count, { atLeast: true, atMost: true }),
  longest_word: (text, count, language) => noWord(text, language, (word) => size(word) > Number(count)),
  ends_with: (text, phrase) => reached(lettersOf(text).endsWith(lettersOf(phrase))),
};

function refresh() {
  for (const list of document.querySelectorAll("[data-constraints-for]")) {
    const text = document.getElementById(list.dataset.constraintsFor)?.value;
    if (text === undefined) continue;
    const blank = !lettersOf(text);
    for (const item of list.children) {
      const [state, note] = JUDGES[item.dataset.name](text, item.dataset.target, list.dataset.language);
      item.dataset.state = blank ? "pending" : state;
      item.querySelector(".constraint-note").textContent = note;
    }
  }
}

// Capturing also hears an `input` that a script fires without bubbling.
document.addEventListener("input", refresh, true);
document.addEventListener("htmx:load", refresh);
window.addEventListener("pageshow", refresh);
