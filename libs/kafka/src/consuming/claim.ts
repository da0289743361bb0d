import type { LogRecord } from '../records.js';
import type { Position, Topic } from '../topics.js';
import { Inbox, recordsIn } from './inbox.js';
import { OffsetLedger } from './ledger.js';

const INBOX_BYTES = 512 * 1024;

/** Records of one partition. Each stays unfinished, and holds the commit back, until `claim.finish`. */
export interface ClaimedBatch {
  claim: Claim;
  records: LogRecord[];
}

/** One partition, for as long as this process has it without a break. */
export class Claim {
  readonly topic: Topic;
  readonly partition: number;
  readonly inbox: Inbox;
  readonly ledger: OffsetLedger;
  /** Another process may have the partition now, and will repeat what is unfinished. */
  revoked = false;
  readonly #halted = new AbortController();

  constructor(start: Position, metadata: string | null, handle: (batch: ClaimedBatch) => Promise<void>) {
    this.topic = start.topic;
    this.partition = start.partition;
    this.ledger = new OffsetLedger(start.offset, metadata);
    this.inbox = new Inbox(INBOX_BYTES, async (slices) => {
      const records = this.ledger.admit(recordsIn(slices), slices.at(-1)?.end ?? 0);
      if (records.length > 0) await handle({ claim: this, records });
    });
  }

  /** Aborts when the handler should stop taking on records: the claim is revoked, or the process is stopping. */
  get signal(): AbortSignal {
    return this.#halted.signal;
  }

  /** To be called once Kafka has acknowledged all that follows from the record. */
  finish(offset: number): void {
    this.ledger.finish(offset);
  }

  halt(): Promise<void> {
    this.#halted.abort();
    return this.inbox.close();
  }

  revoke(): void {
    this.revoked = true;
    void this.halt();
  }
}
