import type { ChatTransition } from "./chat-transitions.ts";

const FREQUENCIES_HZ = { ended: [660, 880], asking: [880, 660, 880] };
const NOTE_SECONDS = 0.16;
const VOLUME = 0.08;

let context: AudioContext | undefined;

export function playSound(kind: ChatTransition["kind"]): void {
  // Before the first interaction, a browser would postpone the sound instead of playing it.
  if (!navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  void context.resume();
  for (const [index, frequency] of FREQUENCIES_HZ[kind].entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const envelope = new GainNode(context);
    envelope.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, end);
    const oscillator = new OscillatorNode(context, { frequency });
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
