import type { Webhook } from '@mlnd/domain';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A deleted webhook keeps its row until the `webhooks` topic forgets it. */
@Entity('webhooks')
export class WebhookRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { name: 'tenant_id' }) tenantId!: string;
  @Column('bigint', { name: 'created_at' }) createdAt!: number;
  @Column('boolean') deleted!: boolean;
  /** Whether its latest recovery is running. */
  @Column('boolean') recovering!: boolean;
  /** The secret and the headers' values are blank. */
  @Column('jsonb') state!: Webhook;
}
