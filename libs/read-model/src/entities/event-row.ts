import type { EventType, MailSummary, Product } from '@mlnd/domain';
import { Column, Entity } from 'typeorm';
import { EventKeyColumn } from './columns.js';

/** Of an event's copies, the one lowest by timestamp, partition and offset. */
@Entity('events')
export class EventRow {
  @EventKeyColumn('key', { primary: true }) key!: string;
  /** The record's timestamp. */
  @Column('bigint') at!: number;
  @Column('integer', { name: 'log_partition' }) partition!: number;
  @Column('bigint', { name: 'log_offset' }) offset!: number;
  @Column('text', { name: 'tenant_id' }) tenantId!: string;
  /** The producer's `id`. */
  @Column('text', { name: 'source_id' }) sourceId!: string;
  @Column('text') type!: EventType;
  @Column('text', { nullable: true }) product!: Product | null;
  @Column('text', { nullable: true }) domain!: string | null;
  /** These two are from `filterKeysOf`. */
  @Column('text', { name: 'domain_key', nullable: true }) domainKey!: string | null;
  @Column('jsonb', { name: 'recipient_keys', nullable: true }) recipientKeys!: string[] | null;
  @Column('text', { name: 'message_id', nullable: true }) messageId!: string | null;
  @Column('bigint', { name: 'state_version', nullable: true }) stateVersion!: number | null;
  @Column('jsonb', { nullable: true }) recipients!: string[] | null;
  @Column('jsonb', { nullable: true }) mail!: MailSummary | null;
  /** The `domainKey` of inbound mail; otherwise null. */
  @Column('text', { name: 'mail_domain', nullable: true }) mailDomain!: string | null;
  /** From `payloadOf`. Bytes, since `jsonb` reorders keys and refuses NUL. */
  @Column('bytea') payload!: Buffer;
}
