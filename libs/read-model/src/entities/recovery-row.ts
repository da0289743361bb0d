import type { Recovery } from '@mlnd/domain';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A recovery that has ended. A webhook's latest one, ended or not, is also in the webhook's state. */
@Entity('recoveries')
export class RecoveryRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { name: 'webhook_id' }) webhookId!: string;
  @Column('bigint', { name: 'ended_at' }) endedAt!: number;
  @Column('jsonb') state!: Recovery;
}
