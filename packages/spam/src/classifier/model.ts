/**
 * A linear classifier with a wide margin, learnt by dual coordinate descent. Each feature is first weighted by how
 * unevenly it falls between spam and good mail, by its kind, and above all by how rare it is. The state is whole
 * numbers that lessons add to, so taking a lesson back restores it exactly.
 */
import { FEATURE_COUNT, MAX_FEATURES, worthOf } from './feature-set.ts';

export interface Example {
  features: Int32Array;
  isSpam: boolean;
}

export interface Lesson extends Example {
  /** What was added to the weight of each feature. */
  step: number;
}

/** Of each kind, before the model has a say. */
export const ENOUGH_EXAMPLES = 200;

// Each feature has three numbers, side by side. The totals come last, in the place of one more feature.
const [WEIGHT, SPAM, HAM, WIDTH] = [0, 1, 2, 3];
const TOTALS = FEATURE_COUNT * WIDTH;
const UNIT = 2 ** 20;

/** Imagined sightings in spam, and as many in proportion in good mail, which temper rare features. */
const SMOOTHING = 2;
/** Spam borrows the words of good mail more than good mail does those of spam. */
const WORTH_OF_INNOCENCE = 0.5;
/** Keeps a message with almost no evidence near a margin of 0. */
const LEAST_EVIDENCE = 5;
const SLACK = 0.005;
const PASSES = 5;
/** One user's word on one message cannot turn such mail from good to spam for everybody. */
const MOST_PULL = 1;
const MATURE_EXAMPLES = 1000;
const RARE_SHARE = 0.05;

/** Logarithms in steps of a sixteenth, up to 1,024. */
const LOGS = Float32Array.from({ length: 16 * 1024 }, (_, index) => Math.log(index / 16));
const fetched = new Int32Array(MAX_FEATURES);

export class Model {
  readonly #cells: Int32Array;

  constructor(bytes?: Buffer) {
    this.#cells = new Int32Array(TOTALS + WIDTH);
    bytes?.copy(this.bytes);
  }

  /** A view of the whole state. */
  get bytes(): Buffer {
    return Buffer.from(this.#cells.buffer);
  }

  get spamCount(): number {
    return this.#cells[TOTALS + SPAM] ?? 0;
  }

  get hamCount(): number {
    return this.#cells[TOTALS + HAM] ?? 0;
  }

  get isReady(): boolean {
    return Math.min(this.spamCount, this.hamCount) >= ENOUGH_EXAMPLES;
  }

  /** The margin past which a message is spam. A model that has seen little must be surer. */
  get threshold(): number {
    return Math.max(0.65, 12 / Math.sqrt(Math.min(this.spamCount, this.hamCount)));
  }

  /** About 1 for typical spam, and −1 for typical good mail. */
  margin(features: Int32Array): number {
    return this.#assess(features, 1).margin;
  }

  /** The features that few messages have, and that therefore tell one kind of mail from another. */
  rareAmong(features: Int32Array): Int32Array {
    const cells = this.#cells;
    const most = RARE_SHARE * (this.spamCount + this.hamCount);
    return features.filter(
      (feature) => (cells[feature * WIDTH + SPAM] ?? 0) + (cells[feature * WIDTH + HAM] ?? 0) <= most,
    );
  }

  /** A step toward getting this example right. The model is as before until the lesson is applied. */
  lessonFrom(example: Example): Lesson {
    this.apply({ ...example, step: 0 }, 1);
    const { pull, step } = this.#correction(example, 0, 1);
    this.apply({ ...example, step: 0 }, -1);
    // A young model finds little evidence in anything, and its large steps would later outweigh all others.
    const maturity = Math.min(1, (this.spamCount + this.hamCount + 1) / MATURE_EXAMPLES);
    return { ...example, step: Math.round(step * maturity * Math.min(1, MOST_PULL / pull)) };
  }

  /** Adds a lesson, or with −1 takes it back. */
  apply({ features, isSpam, step }: Lesson, times: number): void {
    const kind = isSpam ? SPAM : HAM;
    this.#add(features, kind, times);
    this.#add([FEATURE_COUNT], kind, times);
    this.#add(features, WEIGHT, step * times);
  }

  /** Learns many examples together, in several passes. The same examples always give the same model. */
  train(examples: Example[]): void {
    // What only one example has is ignored meanwhile, or each would be learnt by heart from words that never recur.
    for (const example of examples) this.apply({ ...example, step: 0 }, 1);
    const pupils = examples.map((example, index) => ({ example, pull: 0, turn: index + 1 }));
    for (let pass = 0; pass < PASSES; pass++) {
      // A fixed shuffle: examples that come sorted by kind would pull the model from side to side.
      for (const pupil of pupils) pupil.turn = Math.imul(pupil.turn ^ (pupil.turn >>> 15), 0x9e3779b1);
      for (const pupil of pupils.sort((a, b) => a.turn - b.turn)) {
        const { pull, step } = this.#correction(pupil.example, pupil.pull, 2);
        pupil.pull = pull;
        if (step !== 0) this.#add(pupil.example.features, WEIGHT, step);
      }
    }
  }

  /** `pulled` is how hard the example has pulled on the weights so far. */
  #correction({ features, isSpam }: Example, pulled: number, fewest: number): { pull: number; step: number } {
    const sign = isSpam ? 1 : -1;
    const { margin, length } = this.#assess(features, fewest);
    const pull = Math.max(0, pulled + (1 - sign * margin - SLACK * pulled) / (1 + SLACK));
    return { pull, step: Math.round((sign * (pull - pulled) * UNIT) / length) };
  }

  /** By the features that at least `fewest` examples have. */
  #assess(features: Int32Array, fewest: number): { margin: number; length: number } {
    const cells = this.#cells;
    // Fetched in a loop of their own, in which the processor can wait for many at once.
    for (let index = 0; index < features.length; index++) {
      const at = (features[index] ?? 0) * WIDTH;
      fetched[index] = (cells[at + WEIGHT] ?? 0) | (cells[at + HAM] ?? 0);
    }

    const spamPerHam = (this.spamCount + 1) / (this.hamCount + 1);
    const logTotal = Math.log(this.spamCount + this.hamCount + 1);
    let sum = 0;
    let evidence = LEAST_EVIDENCE;
    for (let index = 0; index < features.length; index++) {
      const feature = features[index] ?? 0;
      const at = feature * WIDTH;
      const spam = cells[at + SPAM] ?? 0;
      const ham = cells[at + HAM] ?? 0;
      if (spam + ham < fewest) continue;
      const unevenness = logOf(spam + SMOOTHING) - logOf(ham * spamPerHam + SMOOTHING);
      const rarity = (logTotal - logOf(spam + ham + 1)) / 3;
      const leaning = unevenness < 0 ? -unevenness * WORTH_OF_INNOCENCE : unevenness;
      const importance = worthOf(feature) * leaning * (rarity * rarity) * (rarity * rarity);
      sum += importance * (cells[at + WEIGHT] ?? 0);
      evidence += importance;
    }
    const length = Math.sqrt(evidence);
    return { margin: sum / UNIT / length, length };
  }

  #add(features: Int32Array | number[], column: number, amount: number): void {
    const cells = this.#cells;
    for (const feature of features) {
      const at = feature * WIDTH + column;
      cells[at] = (cells[at] ?? 0) + amount;
    }
  }
}

function logOf(value: number): number {
  return value < 1023 ? (LOGS[(16 * value + 0.5) | 0] ?? 0) : Math.log(value);
}
