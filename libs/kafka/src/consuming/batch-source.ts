import type { Topic } from '../topics.js';

export type BatchHandler = (topic: Topic, batch: unknown) => Promise<void>;

/** What the Nest transport draws batches from. */
export interface BatchSource {
  /** Resolves once it is at work. */
  start(handle: BatchHandler): Promise<void>;
  close(): Promise<void>;
}
