/**
 * Something that all tenants share. A tenant may take more only while it holds less than is still free:
 * alone it gets half, n greedy tenants get 1/(n+1) each, and there is always some left for a newcomer.
 */
export class Pool {
  used = 0;
  readonly #held = new Map<string, number>();

  constructor(readonly size: number) {}

  get free(): number {
    return this.size - this.used;
  }

  hasRoomFor(tenantId: string, amount: number): boolean {
    return (this.#held.get(tenantId) ?? 0) + amount <= this.free;
  }

  take(tenantId: string, amount: number): void {
    this.used += amount;
    const held = (this.#held.get(tenantId) ?? 0) + amount;
    if (held === 0) this.#held.delete(tenantId);
    else this.#held.set(tenantId, held);
  }

  giveBack(tenantId: string, amount: number): void {
    this.take(tenantId, -amount);
  }
}
