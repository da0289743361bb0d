import type { Ticket } from '@mlnd/domain';
import Denque from 'denque';
import { Line, LONGEST_WAIT_MS } from './line.js';
import { type Limits, OWN_REQUESTS, Pace } from './pace.js';
import type { Pool } from './pool.js';

/** What every lane may queue, whatever its endpoint and the others do. */
const OWN_QUEUE = 16;
/** Beyond that, a lane keeps what it can start in this time. */
const KEEP_SECONDS = 2;
/** A lane's own jobs may weigh an eighth of the free memory, so large bodies never take the last of it. */
const OWN_SHARE = 1 / 8;
/** However many endpoints hang, half of the memory is kept from them. */
const SILENT_RESERVE = 1 / 2;
const LARGE_JOB_BYTES = 16 * 1024;
const JOB_OVERHEAD_BYTES = 2048;
/** A new lane takes its endpoint to be prompt, so only another kind is worth remembering for long. */
const IDLE_MS = { prompt: 3000, otherwise: 60_000 };

export interface Queueable {
  body: Buffer;
  ticket: Ticket | undefined;
}

export const weightOf = (job: Queueable) => job.body.length + JOB_OVERHEAD_BYTES;

/** One webhook's queue, and the rules for what may enter and leave it. */
export class Lane<Job extends Queueable> {
  readonly queue = new Denque<Job>();
  readonly pace = new Pace();
  readonly line = new Line();
  /** Of its queued and running jobs. */
  bytes = 0;
  usedAt = 0;
  timer: NodeJS.Timeout | undefined;

  constructor(
    readonly webhookId: string,
    readonly tenantId: string,
  ) {}

  hasRoomFor(job: Job, limits: Limits, memory: Pool, now: number): boolean {
    const weight = weightOf(job);
    if (memory.free < memory.size * this.#reserve(weight, now)) return false;

    const isOwn = this.queue.length + this.pace.running < OWN_REQUESTS + OWN_QUEUE;
    if (isOwn && this.bytes + weight <= memory.free * OWN_SHARE) return true;
    if (!this.pace.isAnswering(now) || !memory.hasRoomFor(this.tenantId, weight)) return false;

    // Half of the queue is kept for the front of the line, so that newcomers cannot starve it.
    const soon = this.pace.rate(limits, now) * KEEP_SECONDS;
    return this.queue.length < (this.line.placeOf(job.ticket) < soon ? soon : soon / 2);
  }

  /** The part of the memory that this lane must leave free. A hang takes a second to show, so trust is earned. */
  #reserve(weight: number, now: number): number {
    if (!this.pace.isAnswering(now)) return SILENT_RESERVE;
    if (this.pace.hasJustAnswered(now)) return 0;
    if (weight > LARGE_JOB_BYTES) return 3 / 8;
    return this.bytes > 0 ? 1 / 4 : 0;
  }

  /** Gives a job that it has no room for a place in line, and says when the job should come back. */
  putOff(job: Job, limits: Limits, now: number): number {
    // Every return copies the body through Kafka, so even the front of a line that stands still backs off.
    // A lane that holds nothing and yet has no room is waiting for memory.
    const standsStill = this.bytes === 0 || this.pace.hangs;
    const { ticket, waitMs } = this.line.putOff(job.ticket, standsStill ? 0 : this.pace.rate(limits, now));
    job.ticket = ticket;
    return waitMs;
  }

  /** How much of its queue it may keep. */
  keeps(memory: Pool, now: number): number {
    if (this.pace.isAnswering(now)) return Infinity;
    return memory.free < memory.size * SILENT_RESERVE ? 0 : OWN_QUEUE;
  }

  /** When it may be forgotten, if it holds no job and gets none. */
  rememberedUntil(limits: Limits): number {
    const idleFrom = Math.max(this.usedAt, this.pace.nextStartAt(limits));
    if (this.line.length > 0) return idleFrom + LONGEST_WAIT_MS + IDLE_MS.otherwise;
    return idleFrom + (this.pace.isPrompt ? IDLE_MS.prompt : IDLE_MS.otherwise);
  }

  hasFreeSlot(limits: Limits, requests: Pool, now: number): boolean {
    const { running } = this.pace;
    if (running >= this.pace.concurrency(limits, now)) return false;
    return running < OWN_REQUESTS || requests.hasRoomFor(this.tenantId, 1);
  }
}
