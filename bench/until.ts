import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until nothing is missing. Gives up only when that number has stood still for `patienceSeconds`. */
export async function untilNone(
  what: string,
  missing: () => number | Promise<number>,
  { everyMs = 5, patienceSeconds = 60 } = {},
): Promise<void> {
  let [last, movedAt] = [Number.NaN, 0];
  for (let count = await missing(); count > 0; count = await missing()) {
    if (count !== last) [last, movedAt] = [count, performance.now()];
    if (performance.now() - movedAt > patienceSeconds * 1000) {
      throw new Error(`${what}: ${count} still missing, after ${patienceSeconds} s without progress`);
    }
    await sleep(everyMs);
  }
}

/** Says whether that many seconds have passed since it was made. */
export function after(seconds: number): () => boolean {
  const end = performance.now() + seconds * 1000;
  return () => performance.now() >= end;
}
