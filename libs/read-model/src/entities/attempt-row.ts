import type { EventType, Hop, Outcome, Trigger } from '@mlnd/domain';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { EventKeyColumn } from './columns.js';

/** One row of history, which never changes. Its time is in `publicId`. */
@Entity('attempts')
export class AttemptRow {
  @PrimaryColumn('text', { name: 'webhook_id' }) webhookId!: string;
  @PrimaryColumn('text', { name: 'public_id' }) publicId!: string;
  /** Indexed, which `eventId` and `messageId` are not: look either up through this. */
  @EventKeyColumn('event_key') eventKey!: string;
  /** The delivery's `eventAt`. */
  @Column('bigint', { name: 'event_at', nullable: true }) eventAt!: number | null;
  @Column('text', { name: 'event_id' }) eventId!: string;
  @Column('text', { name: 'event_type' }) eventType!: EventType;
  @Column('text', { name: 'message_id', nullable: true }) messageId!: string | null;
  @Column('text') trigger!: Trigger;
  @Column('text') ladder!: string;
  @Column('integer', { name: 'attempt_number' }) attemptNumber!: number;
  @Column('text') outcome!: Outcome;
  @Column('integer', { name: 'status_code', nullable: true }) statusCode!: number | null;
  @Column('integer', { name: 'response_time_ms' }) responseTimeMs!: number;
  @Column('text', { name: 'error_message', nullable: true }) errorMessage!: string | null;
  @Column('bigint', { name: 'next_attempt_at', nullable: true }) nextAttemptAt!: number | null;
  /** Null when there was no redirect. */
  @Column('jsonb', { nullable: true }) hops!: Hop[] | null;
  @Column('text', { name: 'test_body', nullable: true }) testBody!: string | null;
  /** The start of the response body, as it came. */
  @Column('bytea') excerpt!: Buffer;
}
