import type { Message } from 'kafkajs';
import type { Topic } from './topics.js';

// kafkajs never splits a partition's batch, and Kafka refuses one that is too large for good.
const ROUND_BYTES = 1_000_000;
const RECORD_OVERHEAD_BYTES = 100;

/** The records of one produce request, until each partition has acknowledged its own. */
export class Round {
  readonly openedAt = Date.now();
  resolve!: () => void;
  reject!: (error: unknown) => void;
  /** One promise for all of its records. */
  readonly acknowledged = new Promise<void>((resolve, reject) => Object.assign(this, { resolve, reject }));
  bytes = 0;
  isHurried = false;
  readonly #batches = new Map<Topic, Map<number, Message[]>>();

  constructor(readonly serial: number) {}

  static sizeOf = (value: Buffer | null) => (value?.length ?? 0) + RECORD_OVERHEAD_BYTES;

  hasRoom(bytes: number): boolean {
    return this.bytes + bytes <= ROUND_BYTES;
  }

  add(topic: Topic, message: Message & { partition: number }, bytes: number): void {
    let partitions = this.#batches.get(topic);
    if (!partitions) this.#batches.set(topic, (partitions = new Map()));
    const batch = partitions.get(message.partition);
    if (batch) batch.push(message);
    else partitions.set(message.partition, [message]);
    this.bytes += bytes;
  }

  unacknowledged(): { topic: Topic; messages: Message[] }[] {
    return Array.from(this.#batches, ([topic, partitions]) => ({
      topic,
      messages: ([] as Message[]).concat(...partitions.values()),
    }));
  }

  acknowledge(topic: Topic, partition: number): void {
    const partitions = this.#batches.get(topic);
    partitions?.delete(partition);
    if (partitions?.size === 0) this.#batches.delete(topic);
  }

  get isAcknowledged(): boolean {
    return this.#batches.size === 0;
  }
}
