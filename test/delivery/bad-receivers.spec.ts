import { afterAll, expect } from 'vitest';
import { makeCertificate } from '../../apps/cli/src/local/certificate.js';
import { BAD_RECEIVERS, startBadReceivers } from '../support/bad-receivers.js';
import { testsOn } from '../support/tests-on.js';

const { ca, ...certificate } = await makeCertificate(['127.0.0.1']);
const server = await startBadReceivers(certificate);
afterAll(() => server.close());

// The retry is an hour away, so a second row could only be a second result of the first attempt.
const it = testsOn({
  reaches: [{ port: server.port, ca }],
  settings: { MLND_RETRY_SCHEDULE: '1h', MLND_ATTEMPT_TIMEOUT: '5s' },
});

const OUTCOMES = { accepted: 'delivered', retryable: 'retrying', final: 'failed' };
const webhookIds = [];

it.concurrent.for(BAD_RECEIVERS.map(({ name, ...rest }) => [name, rest]))(
  'a receiver that %s ends in a well-formed row',
  async ([, { path, expected }], { tenant }) => {
    const { kind, statusCode, errorMessage = expect.stringMatching(/^Timed out after 5 s/) } = expected;
    const webhook = await tenant.createWebhook({ url: `https://127.0.0.1:${server.port}${path}` });
    webhookIds.push(webhook.id);
    await tenant.emit();
    const [row] = await tenant.rows(webhook, 1);

    expect(row).toMatchObject({
      outcome: OUTCOMES[kind],
      success: kind === 'accepted',
      statusCode,
      errorMessage,
    });
    expect(await tenant.read(`${webhook.path}/deliveries/${row.publicId}`)).toMatchObject(row);
  },
);

it('each of them left one result, with at most 4 KiB of its body, and no fault of ours', async ({ mlnd }) => {
  const [dispatcher] = mlnd.running('dispatcher');
  expect(await dispatcher.metric('mlnd_own_faults_total')).toBe(0);
  expect(await dispatcher.stop()).toBe(0);

  const results = await mlnd.kafka.read('attempts');
  expect(results).toHaveLength(webhookIds.length);
  expect(new Set(results.map(({ head }) => head.webhookId))).toEqual(new Set(webhookIds));
  expect(Math.max(...results.map(({ payload }) => payload.length))).toBe(4096);
});
