import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { loadSettings } from '@mlnd/runtime';
import { expect, it, onTestFinished, vi } from 'vitest';
import { KafkaClient } from './kafka-client.js';

it('names the cause when no address of a broker that has several listens', async () => {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  const lookup = vi
    .spyOn(dns, 'lookup')
    .mockImplementation((_name, _options, done) => process.nextTick(done, null, addresses));
  onTestFinished(() => lookup.mockRestore());

  const kafka = new KafkaClient(loadSettings({ KAFKA_BROKERS: `localhost:${port}` }));
  await expect(kafka.administer(async () => {})).rejects.toThrow(/Connection error: ECONNREFUSED$/);
});
