import { expect } from 'vitest';
import { eventually } from '../support/eventually.js';

export const many = (count) => Array.from({ length: count }, () => ({}));

/** Waits for a resource to have these fields, and gives it. */
export const becomes = (tenant, path, fields, timeout?) =>
  eventually(async () => {
    const body = await tenant.read(path);
    expect(body).toMatchObject(fields);
    return body;
  }, timeout);

export const eventsOf = (tenant, webhook, query = {}) => tenant.list(`${webhook.path}/events`, query);

/** Waits for exactly this many events to have a status, and gives them. */
export const withStatus = (tenant, webhook, status, count) =>
  eventually(async () => {
    const events = await eventsOf(tenant, webhook, { status });
    expect(events.length, status).toBe(count);
    return events;
  });

/** Starts a recovery, and gives its path. */
export async function recover(tenant, webhook, request?) {
  const { status, text, body } = await tenant.post(`${webhook.path}/recover`, request);
  expect(status, text).toBe(202);
  const path = `${webhook.path}/recoveries/${body.id}`;
  await eventually(() => tenant.read(path));
  return path;
}

/** Resumes with a recovery, and gives its path. */
export async function resumeAndRecover(tenant, webhook) {
  const before = await tenant.read(webhook.path);
  await tenant.post(`${webhook.path}/resume`, { recover: true });
  const { lastRecoveryId } = await becomes(tenant, webhook.path, {
    lastRecoveryId: expect.toSatisfy((id) => id !== before.lastRecoveryId),
  });
  return `${webhook.path}/recoveries/${lastRecoveryId}`;
}

export async function setActive(tenant, webhook, isActive) {
  await tenant.patch(webhook.path, { isActive });
  await becomes(tenant, webhook.path, { isActive });
}

/** Waits until the router has passed all that was published. */
export const routed = (mlnd) =>
  mlnd.kafka.administer((admin) =>
    eventually(async () => {
      const prefix = mlnd.env.MLND_TOPIC_PREFIX;
      const topic = `${prefix}events`;
      const [{ partitions }] = await admin.fetchOffsets({ groupId: `${prefix}mlnd-router`, topics: [topic] });
      const ends = await admin.fetchTopicOffsets(topic);
      for (const { partition, offset } of partitions) {
        expect(offset).toBe(ends.find((end) => end.partition === partition).high);
      }
    }),
  );

/** Disables a webhook, and publishes events that it misses. */
export async function miss(mlnd, tenant, webhook, fields) {
  await setActive(tenant, webhook, false);
  const events = await tenant.emitTogether(...fields);
  await routed(mlnd);
  return events;
}

export const idsIn = (requests): string[] => requests.map(({ headers }) => headers['x-mlnd-event-id']).sort();
