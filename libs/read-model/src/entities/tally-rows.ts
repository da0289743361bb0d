import type { EventType, Product } from '@mlnd/domain';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The events of one minute that no subscription can tell apart. */
@Entity('event_tallies')
export class EventTallyRow {
  @PrimaryColumn('text', { name: 'tenant_id' }) tenantId!: string;
  @PrimaryColumn('bigint') minute!: number;
  /** Stands for the next four columns, which may be null or too long for a key. */
  @PrimaryColumn('text') kind!: string;
  @Column('text') type!: EventType;
  @Column('text', { nullable: true }) product!: Product | null;
  @Column('text', { name: 'domain_key', nullable: true }) domainKey!: string | null;
  @Column('jsonb', { name: 'recipient_keys', nullable: true }) recipientKeys!: string[] | null;
  @Column('bigint') checksum!: number;
}

/** A webhook's minute. */
@Entity('attempt_tallies')
export class AttemptTallyRow {
  @PrimaryColumn('text', { name: 'webhook_id' }) webhookId!: string;
  @PrimaryColumn('bigint') minute!: number;
  @Column('integer') delivered!: number;
  /** Those of `delivered` that are not `USUAL`. */
  @Column('integer', { name: 'unusual_successes' }) unusualSuccesses!: number;
  @Column('integer') retrying!: number;
  @Column('integer') failed!: number;
  @Column('integer', { name: 'not_sent' }) notSent!: number;
  @Column('bigint', { name: 'last_success_at', nullable: true }) lastSuccessAt!: number | null;
  /** Of the events published in this minute whose ladder has ended, whenever and however it did. */
  @Column('bigint') checksum!: number;
}
