// The game's sounds, made of oscillators and noise. Each takes an audio output and plays at once.
const SILENT = 0.0001;
const PENTATONIC = [0, 2, 4, 7, 9];
const pitch = (semitones) => 523.25 * 2 ** (semitones / 12);
const degree = (step) => pitch(12 * Math.floor(step / 5) + PENTATONIC[step % 5]);

function sound(out, source, last, { after = 0, lasts, volume }) {
  const start = out.context.currentTime + after;
  const envelope = out.context.createGain();
  envelope.gain.setValueAtTime(SILENT, start);
  envelope.gain.exponentialRampToValueAtTime(volume, start + 0.006);
  envelope.gain.exponentialRampToValueAtTime(SILENT, start + lasts);
  last.connect(envelope).connect(out);
  source.start(start);
  source.stop(start + lasts);
}

function tone(out, hertz, { type = "sine", to, ...shape }) {
  const oscillator = out.context.createOscillator();
  const start = out.context.currentTime + (shape.after ?? 0);
  oscillator.type = type;
  oscillator.frequency.setValueAtTime(hertz, start);
  if (to) oscillator.frequency.exponentialRampToValueAtTime(to, start + shape.lasts);
  sound(out, oscillator, oscillator, shape);
}

function noise(out, hertz, shape) {
  const { context } = out;
  const [source, filter] = [context.createBufferSource(), context.createBiquadFilter()];
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * shape.lasts), context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  source.buffer = buffer;
  filter.type = "bandpass";
  filter.frequency.value = hertz;
  sound(out, source, source.connect(filter), shape);
}

function knock(out, hertz, after = 0, volume = 0.5) {
  tone(out, hertz, { to: hertz * 0.6, after, lasts: 0.09, volume });
  noise(out, hertz * 4, { after, lasts: 0.04, volume });
}

function bell(out, hertz, after = 0, lasts = 0.7) {
  tone(out, hertz, { after, lasts, volume: 0.35 });
  tone(out, hertz * 3, { after, lasts: lasts / 3, volume: 0.08 });
}

function tune(out, notes) {
  for (const [after, lasts, ...chord] of notes) {
    for (const note of chord) tone(out, pitch(note), { type: "triangle", after, lasts, volume: 0.4 / chord.length });
    bell(out, pitch(chord[0]), after, lasts);
  }
}

function applause(out, after, seconds) {
  for (let clap = 0; clap < 40 * seconds; clap++) {
    const share = Math.random();
    noise(out, 1200 + 1500 * Math.random(), {
      after: after + share * seconds,
      lasts: 0.05,
      volume: 0.4 - 0.35 * share,
    });
  }
}

export const SOUNDS = {
  die(out) {
    for (const after of [0, 0.2, 0.36, 0.48, 0.57, 0.63]) knock(out, 520 + 260 * Math.random(), after, 0.6 - after / 2);
  },
  steps(out, { steps, seconds }) {
    for (let step = 1; step <= steps; step++) knock(out, step % 2 ? 300 : 380, (step * seconds) / steps);
  },
  card(out) {
    noise(out, 2600, { lasts: 0.25, volume: 0.3 });
    bell(out, pitch(7), 0.3);
    bell(out, pitch(12), 0.42, 1.1);
  },
  page: (out) => noise(out, 3200, { lasts: 0.3, volume: 0.35 }),
  surprise(out) {
    tone(out, 220, { type: "triangle", to: 1100, lasts: 0.35, volume: 0.4 });
    for (let step = 0; step < 6; step++) bell(out, degree(step + 3), 0.25 + step * 0.06, 0.5);
  },
  tick: (out, { left }) => knock(out, left % 2 ? 900 : 700, 0, left > 3 ? 0.3 : 0.6),
  gong(out) {
    for (const hertz of [196, 294, 467]) tone(out, hertz, { lasts: 2, volume: 0.25 });
  },
  // The three knocks that open a French play.
  drums(out) {
    for (const after of [0, 0.28, 0.56]) knock(out, 150, after, 0.9);
  },
  vote: (out, { at }) => bell(out, degree(Math.round(at * 2.8) - 2), 0, 0.5),
  author: (out) => tone(out, 260, { type: "triangle", to: 520, lasts: 0.16, volume: 0.4 }),
  leader(out) {
    for (let beat = 0; beat < 14; beat++)
      noise(out, 900, { after: beat * 0.04, lasts: 0.07, volume: 0.15 + beat / 30 });
  },
  winner(out) {
    tune(out, [
      [0, 0.2, -5],
      [0.12, 0.2, 0],
      [0.24, 0.2, 4],
      [0.38, 1.4, 7, 4, 0, -12],
    ]);
    applause(out, 0.4, 2);
  },
  nobody: (out) =>
    tune(out, [
      [0, 0.35, -5],
      [0.3, 0.35, -6],
      [0.6, 1, -7],
    ]),
  win(out) {
    tune(out, [
      [0, 0.2, 0],
      [0.15, 0.2, 0],
      [0.3, 0.2, 0],
      [0.45, 0.6, 5, 0, -3],
      [0.9, 0.6, 7, 2, -1],
      [1.35, 2.2, 12, 7, 4, -12],
    ]);
    applause(out, 1.3, 3);
  },
};
