// The companion's hourglass. It counts to a deadline, so a sleeping or reloaded tab loses no time.
import { keepAwake } from "../site/awake.js";
import { byId, minutesAndSeconds, prefersCalm, tryStorage } from "../site/page.js";

const timer = byId("hourglass");
const duration = timer.querySelector("select");
const alert = timer.querySelector(".timer-over");
let glass, sound, wokenAt;

function become(next) {
  glass = { ...glass, ...next, round: timer.dataset.round, duration: duration.value };
  tryStorage(() => sessionStorage.setItem("hourglass", JSON.stringify(glass)));
  alert.textContent = glass.state === "over" ? alert.dataset.message : "";
  duration.disabled = glass.state === "running";
  if (glass.state === "running") wakeSound();
  keepScreenOn();
  show();
}

const left = () => (glass.state === "running" ? Math.max(0, glass.deadline - Date.now()) : glass.left);
const reset = () => become({ state: "ready", total: duration.value * 1000, left: duration.value * 1000 });

function show() {
  const seconds = Math.ceil(left() / 1000);
  const muted = glass.state === "running" && sound && sound.state !== "running" && performance.now() - wokenAt > 500;
  timer.querySelector(".timer-muted").hidden = !muted;
  timer.dataset.state = glass.state;
  timer.style.setProperty("--fallen", 1 - left() / glass.total);
  timer.querySelector(".timer-time").textContent = minutesAndSeconds(seconds);
}

function keepScreenOn() {
  keepAwake(glass.state === "running");
}

// After a reload, a browser may hold sound back until the next tap: the page then asks for one.
function wakeSound() {
  sound ??= window.AudioContext && new AudioContext();
  if (sound && sound.state !== "running") sound.resume().catch(() => {});
  wokenAt = performance.now();
}

function chime() {
  navigator.vibrate?.([200, 100, 200]);
  if (sound?.state !== "running") return;
  [784, 988, 1319].forEach((pitch, index) => {
    const start = sound.currentTime + index * 0.22;
    const note = new OscillatorNode(sound, { frequency: pitch });
    const volume = new GainNode(sound);
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 1.4);
    note.connect(volume).connect(sound.destination);
    note.start(start);
    note.stop(start + 1.4);
  });
}

const actions = {
  toggle() {
    if (glass.state === "running") return become({ state: "paused", left: left() });
    if (glass.state !== "paused") {
      reset();
      if (!prefersCalm())
        timer.querySelector("svg").animate({ rotate: ["-180deg", "0deg"] }, { duration: 500, easing: "ease-out" });
    }
    become({ state: "running", deadline: Date.now() + glass.left });
  },
  extend: () => become({ deadline: glass.deadline + 30_000, total: glass.total + 30_000 }),
  reset,
};

timer.addEventListener("click", (event) => actions[event.target.closest("[data-action]")?.dataset.action]?.());
document.addEventListener("click", () => glass.state === "running" && wakeSound());
duration.addEventListener("change", reset);
document.addEventListener("visibilitychange", keepScreenOn);
setInterval(() => {
  if (glass.state !== "running") return;
  if (left() > 0) return show();
  become({ state: "over", left: 0 });
  chime();
}, 200);

const earlier = tryStorage(() => JSON.parse(sessionStorage.getItem("hourglass")));
if (earlier) duration.value = earlier.duration;
if (earlier?.round === timer.dataset.round) become(earlier);
else reset();
