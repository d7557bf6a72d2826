/** @import { Note } from "./sounds.js" */

const SILENCE = 0.002;

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/** Play these notes into `output`, from now. @param {Note[]} notes @param {AudioNode} output */
export function synthesise(notes, output) {
  const { context } = output;
  for (const { wave, at, length, pitch, to = pitch, gain = 0.2, attack = 0.005, bright = 9000 } of notes) {
    const start = context.currentTime + at;
    const end = start + length;
    const noise = wave === "noise";
    const source = noise
      ? new AudioBufferSourceNode(context, { buffer: noiseFor(context), loop: true })
      : new OscillatorNode(context, { type: wave });
    const filter = new BiquadFilterNode(context, { type: noise ? "bandpass" : "lowpass", frequency: bright });
    const sliding = source instanceof OscillatorNode ? source.frequency : filter.frequency;
    sliding.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, end);
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(gain, start + attack)
      .exponentialRampToValueAtTime(gain / 3, (start + attack + end) / 2)
      .exponentialRampToValueAtTime(SILENCE, end);
    source.connect(filter).connect(volume).connect(output);
    source.start(start);
    source.stop(end);
  }
}

/** @param {BaseAudioContext} context */
function noiseFor(context) {
  let buffer = noises.get(context);
  if (!buffer) {
    buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
      0,
    );
    noises.set(context, buffer);
  }
  return buffer;
}
