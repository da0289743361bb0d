import type { Visit } from './account.js';

export const NOTHING = {
  /** Deliveries that are owed: one for each event and webhook. */
  published: 0,
  /** Never accepted by the endpoint. */
  lost: 0,
  /** Requests beyond the first with the same event and attempt number. */
  repeated: 0,
  /** Deliveries that repeated one attempt and also the next. */
  secondLadders: 0,
  /** Retries that came before their wait was over. */
  early: 0,
  /** Deliveries that history does not show as delivered. */
  unrecorded: 0,
  /** Attempts with more or fewer rows than requests. */
  misrecorded: 0,
  /** Rows of failures that the endpoint did not cause. */
  blamed: 0,
  /** Webhooks that are paused, or whose counter is not zero. */
  counted: 0,
};

export type Tally = typeof NOTHING;

export interface Books {
  published: number;
  visits: Visit[];
  rows: { eventId: string; messageId: string; attemptNumber: number; success: boolean; statusCode: number }[];
  webhook: { isActive: boolean; consecutiveFailures: number };
}

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key) {
  const groups = new Map<Key, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return (key: Key) => groups.get(key) ?? [];
}

/** Compares what was published, what arrived and what history says, webhook by webhook. */
export function reconcile(allBooks: Books[], retryWaitMs: number): Tally {
  const tally = { ...NOTHING };
  for (const { published, visits, rows, webhook } of allBooks) {
    const visitsOf = groupBy(visits, ({ number }) => `t_${number}`);
    const rowsOf = groupBy(rows, ({ messageId }) => messageId);
    for (let number = 0; number < published; number++) {
      addDelivery(tally, visitsOf(`t_${number}`), rowsOf(`t_${number}`), retryWaitMs);
    }
    if (!webhook.isActive || webhook.consecutiveFailures > 0) tally.counted++;
  }
  return tally;
}

function addDelivery(tally: Tally, visits: Visit[], rows: Books['rows'], retryWaitMs: number) {
  tally.published++;
  if (!visits.some(({ status }) => status === 200)) tally.lost++;
  if (!rows.some(({ success }) => success)) tally.unrecorded++;
  tally.blamed += rows.filter((row) => !row.success && row.statusCode === null).length;

  const requestsAt = groupBy(visits, ({ attempt }) => attempt);
  const rowsAt = groupBy(rows, ({ attemptNumber }) => attemptNumber);
  const attempts = [
    ...new Set([...visits.map((each) => each.attempt), ...rows.map((row) => row.attemptNumber)]),
  ];
  const isRepeated = (attempt: number) => requestsAt(attempt).length > 1;
  if (attempts.some((attempt) => isRepeated(attempt) && isRepeated(attempt + 1))) tally.secondLadders++;

  for (const attempt of attempts) {
    const [[first, ...repeats], [before]] = [requestsAt(attempt), requestsAt(attempt - 1)];
    tally.repeated += repeats.length;
    if (first && before && first.arrival.at < before.arrival.at + retryWaitMs) tally.early++;
    if (rowsAt(attempt).length !== requestsAt(attempt).length) tally.misrecorded++;
  }
}
