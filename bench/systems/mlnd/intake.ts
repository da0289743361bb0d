import { gzipSync } from 'node:zlib';
import { KafkaClient } from '@mlnd/kafka';
import type { Settings } from '@mlnd/runtime';
import * as zstd from '@bokuweb/zstd-wasm';
import { compressFrameSync } from 'lz4-napi';
import { compressSync } from 'snappy';
import { kafkajs } from '../../../libs/kafka/src/kafkajs/index.js';
import type { BenchEvent } from '../../load/events.js';
import type { Codec, Publish, Site } from '../system.js';

export const envelope = ({ id, tenantId, type, data }: BenchEvent) =>
  `{"id":"${id}","type":"${type}","tenant_id":"${tenantId}",` +
  `"product":"${type === 'inbound.received' ? 'inbound' : 'transactional'}","domain":"mail.acme.example","data":${data}}`;

const { GZIP, Snappy, LZ4, ZSTD, None } = kafkajs.CompressionTypes;

const CODECS = {
  gzip: [GZIP, (bytes: Buffer) => gzipSync(bytes, { level: 1 })],
  snappy: [Snappy, (bytes: Buffer) => compressSync(bytes)],
  lz4: [LZ4, (bytes: Buffer) => compressFrameSync(bytes)],
  zstd: [ZSTD, (bytes: Buffer) => Buffer.from(zstd.compress(bytes, 1))],
} as const;

async function register(codec: Codec) {
  const [type, compress] = CODECS[codec];
  await zstd.init();
  kafkajs.CompressionCodecs[type] = () => ({
    compress: ({ buffer }: { buffer: Buffer }) => compress(buffer),
  });
  return type;
}

/** A producer on the `events` topic. Like Java's, it gives each batch of unkeyed records to one partition. */
export async function kafkaIntake({ stack, setup }: Site, settings: Settings): Promise<Publish> {
  const kafka = new KafkaClient(settings);
  await kafka.refresh(['events']);
  const partitions = setup.onePartition ? 1 : kafka.partitionsOf('events').length;
  await kafka.close();

  const compression = setup.codec ? await register(setup.codec) : None;
  const producer = kafka.connections.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  await producer.connect();
  stack.onClose(() => producer.disconnect());

  let batches = 0;
  return (events) => {
    const partition = batches++ % partitions;
    const messages = events.map((event) => ({ partition, value: Buffer.from(envelope(event), 'latin1') }));
    return producer.send({ topic: kafka.nameOf('events'), acks: -1, compression, messages });
  };
}
