const MODULUS = 2 ** 31 - 1;

/** A seeded source of choices (Lehmer's generator), so that any generated cluster can be built again. */
export class Random {
  #state: number;

  constructor(seed: number) {
    // Spread out, or neighbouring seeds would begin with the same choices.
    this.#state = ((Math.imul(seed + 1, 0x9e3779b1) >>> 0) % (MODULUS - 1)) + 1;
  }

  #fraction(): number {
    this.#state = (this.#state * 48_271) % MODULUS;
    return this.#state / MODULUS;
  }

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.#fraction() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.#fraction() < probability;
  }

  pick<const T>(choices: readonly T[]): T {
    return choices[this.int(0, choices.length - 1)] as T;
  }

  maybe<T>(probability: number, make: () => T): T | undefined {
    return this.chance(probability) ? make() : undefined;
  }

  list<T>(min: number, max: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.int(min, max) }, (_, index) => make(index));
  }

  /** From `min` to `max` different choices, in random order. */
  some<const T>(choices: readonly T[], min: number, max: number): T[] {
    const left = [...choices];
    return this.list(min, max, () => left.splice(this.int(0, left.length - 1), 1)).flat() as T[];
  }
}
