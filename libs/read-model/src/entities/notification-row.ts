import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Tells a tenant of one pause. */
@Entity('notifications')
export class NotificationRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { name: 'tenant_id' }) tenantId!: string;
  @Column('text', { name: 'webhook_id' }) webhookId!: string;
  /** The activation that the pause ended. */
  @Column('integer') activation!: number;
  /** As it was at the pause. */
  @Column('text') url!: string;
  @Column('text') reason!: string;
  @Column('bigint', { name: 'created_at' }) createdAt!: number;
  @Column('bigint', { name: 'read_at', nullable: true }) readAt!: number | null;
}
