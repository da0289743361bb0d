import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DEFAULT_SETTINGS } from '@mlnd/domain';
import { encodeRecord, factKeyOf } from '@mlnd/kafka';
import { expect, it } from 'vitest';
import { Directory } from './directory.js';
import { FactsController } from './facts.controller.js';

const settings = { ...DEFAULT_SETTINGS, url: 'https://acme.example/h', autoResume: true };
const created = { type: 'created', settings, secret: 's', fingerprint: 'f' };
const event = { tenantId: 'acme', type: 'message.delivered', product: 'marketing', domain: 'acme.example' };

/** A directory, and the way to have it read one record of the topic. Without a fact, that is a tombstone. */
function folding() {
  const directory = new Directory();
  const controller = new FactsController(directory);
  let offset = 0;
  function read(webhookId, ...facts) {
    const command = { id: `cmd_${++offset}`, offset };
    const change = { webhookId, tenantId: 'acme', at: offset, command, facts };
    const value = facts.length > 0 ? encodeRecord(change) : null;
    controller.fold({ records: [{ key: factKeyOf(change), value, timestamp: offset }] });
  }
  return { directory, read };
}

function heapBytes() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return process.memoryUsage().heapUsed;
}

it('takes no more memory for a webhook that is changed in a loop', () => {
  const { directory, read } = folding();
  read('wh_1', created);
  const before = heapBytes();
  for (let turn = 1; turn <= 50_000; turn++) read('wh_1', { type: 'secretRotated', secret: `s${turn}` });
  expect(heapBytes() - before).toBeLessThan(1024 * 1024);
  expect(directory.get('wh_1').secret).toBe('s50000');
});

it('neither counts nor routes to a deleted webhook, and knows it until its tombstone', () => {
  const { directory, read } = folding();
  read('wh_1', created);
  read('wh_2', created);
  read('wh_1', { type: 'deleted' });
  expect([directory.countOf('acme'), directory.subscribersOf(event)]).toEqual([1, ['wh_2']]);
  expect([directory.idsDeletedBefore(3), directory.idsDeletedBefore(4)]).toEqual([[], ['wh_1']]);
  read('wh_1');
  expect(directory.idsDeletedBefore(4)).toEqual([]);
});

it('stops probing a webhook whose deletion was compacted away before it was read', () => {
  const { directory, read } = folding();
  read('wh_1', created, { type: 'paused', activation: 1, count: 10, reason: 'down' });
  expect([...directory.probed.keys()]).toEqual(['wh_1']);
  read('wh_1');
  expect([directory.probed.size, directory.countOf('acme')]).toEqual([0, 0]);
});
