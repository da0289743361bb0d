import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { styleText } from 'node:util';
import { isSignedBy } from '@mlnd/domain';
import type { Certificate } from '../local/certificate.js';
import { LOOPBACK } from '../local/ports.js';

interface Receiver {
  /** What its webhook is created with. */
  webhook: { description: string; eventTypes: string[] };
  statusOn(attempt: number): number;
}

export const RECEIVERS = new Map<string, Receiver>([
  [
    'healthy',
    { webhook: { description: 'Healthy: takes everything', eventTypes: ['*'] }, statusOn: () => 200 },
  ],
  [
    'flaky',
    {
      webhook: {
        description: 'Flaky: takes each event on its third attempt',
        eventTypes: ['message.deferred', 'inbound.received'],
      },
      statusOn: (attempt) => (attempt < 3 ? 503 : 200),
    },
  ],
  [
    'dead',
    {
      webhook: { description: 'Dead: fails until it is paused', eventTypes: ['message.bounced'] },
      statusOn: () => 500,
    },
  ],
]);

/** Prints one line of the demo's running account. */
export function report(name: string, color: 'green' | 'yellow' | 'red', text: string): void {
  const time = new Date().toTimeString().slice(0, 8);
  console.log(`${time}  ${styleText(color, name.padEnd(7))}  ${text}`);
}

async function receive(request: IncomingMessage, secret: string): Promise<number> {
  const name = request.url?.slice(1) ?? '';
  const receiver = RECEIVERS.get(name);
  if (!receiver) return 404;
  const body = await buffer(request);
  if (!isSignedBy(secret, body, request.headers['x-mlnd-signature'], Date.now())) {
    report(name, 'red', '401  refused: the signature does not match');
    return 401;
  }

  const event = JSON.parse(body.toString()) as { event_id: string; event_type: string };
  const attempt = Number(request.headers['x-mlnd-attempt']);
  const status = receiver.statusOn(attempt);
  const line = `${status}  ${event.event_type.padEnd(18)}  ${event.event_id}  attempt ${attempt}  signature verified`;
  report(name, status === 200 ? 'green' : 'yellow', line);
  return status;
}

/** Serves each receiver over HTTPS, under its name. */
export async function serveReceivers(
  port: number,
  { cert, key }: Certificate,
  secret: string,
): Promise<void> {
  const server = createServer({ cert, key }, (request, response) => {
    receive(request, secret).then(
      (status) => response.writeHead(status).end(),
      () => response.writeHead(400).end(),
    );
  });
  await once(server.listen(port, LOOPBACK), 'listening');
}
