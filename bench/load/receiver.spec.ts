import { once } from 'node:events';
import { connect } from 'node:tls';
import { describe, expect, it, onTestFinished } from 'vitest';
import { makeCertificate } from '../../apps/cli/src/local/certificate.js';
import { Audience, type AudienceSpec } from './audience.js';
import type { BenchEvent } from './events.js';
import { Receiver } from './receiver.js';

const certificate = await makeCertificate(['127.0.0.1']);

async function serving(spec: AudienceSpec) {
  const receiver = await Receiver.start(certificate);
  onTestFinished(() => receiver.close());
  const audience = new Audience('some', spec);
  receiver.serve(audience);
  const socket = connect({ host: '127.0.0.1', port: receiver.port, ca: certificate.ca });
  onTestFinished(() => void socket.destroy());

  /** Gives the status. The head and the body travel apart. */
  async function post(webhook: number, { data }: BenchEvent) {
    socket.write(`POST /some/${webhook} HTTP/1.1\r\nContent-Length: ${data.length}\r\n\r\n`);
    socket.write(data);
    const [answer] = await once(socket, 'data');
    return Number(String(answer).split(' ')[1]);
  }
  return { audience, post };
}

describe("the benchmark's receiver", () => {
  it.each([200, 1100, 900_000])('enters each delivery of a %i-byte event once', async (eventBytes) => {
    const { audience, post } = await serving({ tenants: 1, webhooksPerTenant: 2, eventBytes });
    const [event] = audience.take(1);
    for (const webhook of [0, 1, 1]) expect(await post(webhook, event)).toBe(200);
    expect(audience).toMatchObject({ owed: 0, delivered: 2, repeated: 1 });
  });

  it("voids a run in which an event is missing, although another came twice and it reached another's webhook", async () => {
    const { audience, post } = await serving({ tenants: 2 });
    const [first, second] = audience.take(2);
    for (const event of [first, first, second]) await post(0, event);
    await expect(audience.drained({ patienceSeconds: 0 })).rejects.toThrow('1 still missing');
  });

  it('still owes a delivery whose first attempt it failed', async () => {
    const { audience, post } = await serving({ tenants: 1, failsFirst: true });
    const [event] = audience.take(1);
    expect([await post(0, event), audience.owed]).toEqual([503, 1]);
    expect([await post(0, event), audience.owed]).toEqual([200, 0]);
  });
});
