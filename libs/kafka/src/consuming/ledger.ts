const MAX_METADATA_LENGTH = 4096;
const METADATA = /^1:[0-9a-z,]+$/;

/**
 * Answers "what can I commit?" for one partition whose records finish in any order.
 *
 * The commit is the lowest unfinished offset. So that one hanging request does not repeat all that finished
 * after it, the commit's metadata lists the other unfinished offsets and then the end of what was handed out,
 * each as its base-36 distance from the one before (nothing, for 1).
 */
export class OffsetLedger {
  // Only offsets that we were handed, never a range: transaction markers leave gaps. In ascending order.
  readonly #unfinished = new Set<number>();
  /** What the last owner left unfinished, and we have not fetched yet. */
  #inherited: number[];
  #end: number;

  /** Metadata that cannot be read means that everything from `offset` on is done again. */
  constructor(offset: number, metadata: string | null) {
    this.#inherited = [];
    this.#end = offset;
    if (!metadata || !METADATA.test(metadata)) return;
    for (const step of metadata.slice(2).split(',')) {
      this.#inherited.push(this.#end);
      this.#end += step === '' ? 1 : parseInt(step, 36);
    }
  }

  /** Takes the next stretch of the partition, up to `end`, and returns the records that are still to do. */
  admit<Item extends { offset: number }>(records: Item[], end: number): Item[] {
    let due = records;
    if (this.#inherited.length > 0 || (records[0]?.offset ?? end) < this.#end) {
      const inherited = new Set(this.#inherited);
      due = records.filter(({ offset }) => offset >= this.#end || inherited.has(offset));
      this.#inherited = this.#inherited.filter((offset) => offset >= end);
    }
    for (const { offset } of due) this.#unfinished.add(offset);
    this.#end = Math.max(this.#end, end);
    return due;
  }

  finish(offset: number): void {
    this.#unfinished.delete(offset);
  }

  commit(): { offset: number; metadata: string | null } {
    const [offset, ...later] = [...this.#unfinished, ...this.#inherited, this.#end];
    let steps = '';
    let previous = offset;
    for (const next of later) {
      const step = next - previous === 1 ? ',' : `${(next - previous).toString(36)},`;
      // Out of room: the last offset that fits becomes the end, and all after it would be done again.
      if (steps.length + step.length > MAX_METADATA_LENGTH - 1) break;
      steps += step;
      previous = next;
    }
    return { offset, metadata: steps.length > 1 ? `1:${steps.slice(0, -1)}` : null };
  }
}
