import { hash } from 'node:crypto';

export const SEED = process.env.TEST_SEED ?? '1';

/** Chooses when a fault strikes and whom. The same scenario and `TEST_SEED` choose alike. */
export class Dice {
  #throws = 0;

  constructor(private readonly scenario: string) {}

  below(limit: number) {
    return hash('sha256', `${SEED}/${this.scenario}/${this.#throws++}`, 'buffer').readUInt32BE() % limit;
  }

  shuffle<Item>(items: Item[]) {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
