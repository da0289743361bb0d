import { vi } from 'vitest';

/**
 * Repeats `check` until it stops throwing, and gives what it returned; past the deadline, its last error.
 * Unlike `expect.poll`, it also works in concurrent tests.
 */
export const eventually = <Value>(check: () => Value | Promise<Value>, timeout = 60_000) =>
  vi.waitFor(check, { timeout, interval: 100 });

/** Waits for a list to hold at least `count` items, and gives them all. */
export const atLeast = <Item>(count: number, what: string, list: () => Item[] | Promise<Item[]>) =>
  eventually(async () => {
    const items = await list();
    if (items.length < count) throw new Error(`Waited for ${count} ${what}, and saw ${items.length}`);
    return items;
  });
