// Short sounds made from oscillators, and vibrations. One switch turns both off, on this device.

import type { Cue } from "../view";
import { keep, recall } from "./storage";

const MUTED_KEY = "quoridor-muted";

/** A note: its pitch in hertz, when it starts and how long it rings in seconds. */
type Tone = [pitch: number, start: number, length: number];

interface Signal {
  wave: OscillatorType;
  tones: Tone[];
  /** Milliseconds of vibration and of pause, in turn. */
  buzz: number[];
}

// prettier-ignore
const SIGNALS: Record<Cue, Signal> = {
  Step: { wave: "sine", tones: [[520, 0, 0.07]], buzz: [8] },
  Wall: { wave: "triangle", tones: [[190, 0, 0.1], [150, 0.05, 0.14]], buzz: [22] },
  Refusal: { wave: "triangle", tones: [[140, 0, 0.08], [140, 0.11, 0.08]], buzz: [15, 60, 15] },
  LowTime: { wave: "sine", tones: [[990, 0, 0.09], [990, 0.16, 0.09], [990, 0.32, 0.09]], buzz: [40, 90, 40, 90, 40] },
  End: { wave: "sine", tones: [[523, 0, 0.2], [659, 0.11, 0.2], [784, 0.22, 0.45]], buzz: [30, 50, 70] },
  Loss: { wave: "sine", tones: [[392, 0, 0.22], [294, 0.16, 0.45]], buzz: [90] },
};

const VOLUME = 0.2;

export class Sound {
  isOn = !isMuted();
  private audio: AudioContext | undefined;

  constructor() {
    addEventListener("storage", () => (this.isOn = !isMuted()));
    // A browser lets a page sound only after a press, and Safari only from within one.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.wake(), true);
  }

  toggle(): void {
    this.isOn = !this.isOn;
    // If that is refused, the choice lasts as long as the tab.
    keep("localStorage", MUTED_KEY, this.isOn ? null : "yes");
    this.wake();
    this.play("Step");
  }

  play(cue: Cue): void {
    const { audio } = this;
    if (!this.isOn || !audio) return;
    const { wave, tones, buzz } = SIGNALS[cue];
    if ("vibrate" in navigator) navigator.vibrate(buzz);
    for (const [frequency, start, length] of tones) {
      const [begin, end] = [audio.currentTime + start, audio.currentTime + start + length];
      const voice = new OscillatorNode(audio, { type: wave, frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, begin).linearRampToValueAtTime(VOLUME, begin + 0.005);
      volume.gain.exponentialRampToValueAtTime(0.001, end);
      voice.connect(volume).connect(audio.destination);
      voice.start(begin);
      voice.stop(end);
    }
  }

  private wake(): void {
    if (!this.isOn) return;
    this.audio ??= new AudioContext();
    if (this.audio.state !== "running") this.audio.resume().catch(() => undefined);
  }
}

function isMuted(): boolean {
  return recall("localStorage", MUTED_KEY) !== null;
}
