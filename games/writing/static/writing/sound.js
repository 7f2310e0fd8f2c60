// When a sound plays, and the switch. Sound is on for the shared screen and off elsewhere, until a device says otherwise.
import { serverNow } from "../games/clock.js";
import { isOnAir, tryStorage } from "../site/page.js";
import { SOUNDS } from "./synth.js";

const TICKING_SECONDS = 10;
// Each of these sounds once, when it comes into view.
const SIGHTS = {
  die: '.die.rolling, .opening .die:not([data-face="0"])',
  card: ".desk .prompt, .screen [data-phase=write] .prompt",
  page: ".reading",
  surprise: ".surprise:not([data-past])",
  win: ".finale",
};
const onScreen = document.body.matches(".screen");
const MEMORY = onScreen ? "sound:screen" : "sound:player";
const heard = new WeakSet(document.querySelectorAll(isOnAir() ? ".die" : Object.values(SIGHTS).join()));
let wanted = (tryStorage(() => localStorage.getItem(MEMORY)) ?? (onScreen ? "on" : "off")) === "on";
let output, lastTick;

const isAudible = () => wanted && output?.context.state === "running";

function paint() {
  const button = document.querySelector(".sound button");
  button?.setAttribute("aria-pressed", wanted);
  button?.classList.toggle("locked", wanted && !isAudible());
  button?.parentElement.classList.toggle("following", wanted);
}

// A browser holds sound back until a gesture, and may do so again after a reload or a locked screen.
function wake() {
  if (wanted && !output && window.AudioContext) {
    const context = new AudioContext();
    output = context.createDynamicsCompressor();
    output.connect(context.destination);
    context.addEventListener("statechange", paint);
  }
  if (wanted && !isAudible()) output?.context.resume().catch(() => {});
  paint();
}

function play(name, detail = {}) {
  if (isAudible() && !document.hidden) SOUNDS[name](output, detail);
}

function toggle() {
  wanted = !wanted;
  tryStorage(() => localStorage.setItem(MEMORY, wanted ? "on" : "off"));
  // Closing it also drops the notes that were still to come.
  output?.context.close();
  output = null;
  wake();
  if (output) SOUNDS.card(output);
}

function look() {
  for (const [name, selector] of Object.entries(SIGHTS)) {
    const fresh = [...document.querySelectorAll(selector)].filter((sight) => !heard.has(sight));
    const seen = wanted ? fresh.filter((sight) => sight.offsetWidth) : fresh;
    for (const sight of seen) heard.add(sight);
    if (seen.length) play(name);
  }
}

function listenToHourglass() {
  const clock = document.querySelector("[data-phase=write] .clock.ending");
  const left = clock && Math.ceil(clock.dataset.deadline - serverNow());
  if (left !== lastTick && left > 0 && left <= TICKING_SECONDS) play("tick", { left });
  lastTick = left;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".sound button");
  // On the shared screen, a locked switch asks for this very click.
  if (button && !(onScreen && button.matches(".locked"))) toggle();
  else wake();
});
for (const chance of ["keyup", "visibilitychange"]) document.addEventListener(chance, wake);
document.addEventListener("sound:cue", ({ detail }) => play(detail.name, detail));
document.addEventListener("clock:out", ({ target }) => target.closest("[data-phase=write]") && play("gong"));
document.addEventListener("table:answered", paint);
setInterval(() => {
  if (!isOnAir()) look();
  listenToHourglass();
}, 100);
wake();
