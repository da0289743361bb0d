/** A number for each key. One that is back at zero takes no memory. */
export class Counts {
  readonly #byKey = new Map<string, number>();

  of(key: string): number {
    return this.#byKey.get(key) ?? 0;
  }

  add(key: string, change: number): void {
    const count = this.of(key) + change;
    if (count === 0) this.#byKey.delete(key);
    else this.#byKey.set(key, count);
  }
}
