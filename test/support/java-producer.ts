import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { kafkaJars } from '../../apps/cli/src/local/kafka-jars.js';
import { locate } from '../../apps/cli/src/local/programs.js';

type Bytes = string | Buffer | null;

export type JavaStep =
  | { by: string; topic: string; value: Bytes; key?: Bytes; partition?: number; timestamp?: number }
  | { by: string; end: 'commit' | 'abort' };

const base64 = (bytes: Bytes = null) => (bytes === null ? '-' : Buffer.from(bytes).toString('base64'));

const fieldsOf = (step: JavaStep) =>
  'end' in step
    ? [step.end, step.by]
    : [
        'send',
        step.by,
        step.topic,
        step.partition ?? '-',
        step.timestamp ?? '-',
        base64(step.key),
        base64(step.value),
      ];

/**
 * Writes with Apache Kafka's own Java client, in the order given. `producers` holds each one's settings;
 * one with a `transactional.id` begins a transaction with its next record. A call takes seconds, so make few.
 *
 *     await produceWithJava(brokers, { shop: { 'transactional.id': 'shop', 'compression.type': 'lz4' } }, [
 *       { by: 'shop', topic: 'events', value: '{}' },
 *       { by: 'shop', end: 'abort' },
 *     ]);
 */
export async function produceWithJava(
  brokers: string,
  producers: Record<string, Record<string, string | number | boolean>>,
  steps: JavaStep[],
) {
  const openings = Object.entries(producers).map(([name, settings]) => [
    'open',
    name,
    ...Object.entries({ 'bootstrap.servers': brokers, ...settings }).map((pair) => pair.join('=')),
  ]);
  const running = promisify(execFile)(locate('java').java, [
    '-XX:TieredStopAtLevel=1',
    '-XX:+UseSerialGC',
    '-Dorg.slf4j.simpleLogger.defaultLogLevel=error',
    '-cp',
    join(await kafkaJars(), '*'),
    join(import.meta.dirname, 'ScriptedProducers.java'),
  ]);
  // If Java stops reading, its own error says why.
  running.child.stdin?.on('error', () => {});
  running.child.stdin?.end(
    [...openings, ...steps.map(fieldsOf)].map((fields) => fields.join('\t')).join('\n'),
  );
  await running;
}
