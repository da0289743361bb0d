import type { Delivery, Ticket } from '@mlnd/domain';
import type { Claim } from '@mlnd/kafka';

/** A delivery in this process's hands, and the offset that stays unfinished meanwhile. */
export class Job {
  /** No attempt starts before this. */
  dueAt = 0;
  ticket: Ticket | undefined;
  #holds = 1;

  constructor(
    readonly claim: Claim,
    /** Unknown while the job is ahead of its record. */
    private offset: number | undefined,
    public delivery: Delivery,
    readonly body: Buffer,
  ) {}

  /** Keeps the offset unfinished until Kafka has acknowledged this write too. */
  owes(write: Promise<unknown>): void {
    this.#holds++;
    void write.then(() => this.done());
  }

  /** Nothing more is to be done here, beyond what is owed. */
  done(): void {
    if (--this.#holds === 0 && this.offset !== undefined) this.claim.finish(this.offset);
  }

  foundAt(offset: number): void {
    this.offset = offset;
    if (this.#holds === 0) this.claim.finish(offset);
  }
}
