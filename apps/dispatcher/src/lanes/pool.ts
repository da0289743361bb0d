import { Counts } from '../counts.js';

/**
 * Something that all tenants share. A tenant may take more only while it holds less than is still free:
 * alone it gets half, n greedy tenants get 1/(n+1) each, and there is always some left for a newcomer.
 */
export class Pool {
  used = 0;
  readonly #held = new Counts();

  constructor(readonly size: number) {}

  get free(): number {
    return this.size - this.used;
  }

  hasRoomFor(tenantId: string, amount: number): boolean {
    return this.#held.of(tenantId) + amount <= this.free;
  }

  take(tenantId: string, amount: number): void {
    this.used += amount;
    this.#held.add(tenantId, amount);
  }

  giveBack(tenantId: string, amount: number): void {
    this.take(tenantId, -amount);
  }
}
