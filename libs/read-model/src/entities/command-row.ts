import type { Rejection, TestOutcome } from '@mlnd/domain';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What came of a command. The row and the command's effect become visible together. */
@Entity('commands')
export class CommandRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { name: 'tenant_id' }) tenantId!: string;
  @Column('text', { name: 'webhook_id' }) webhookId!: string;
  @Column('bigint') at!: number;
  /** Whether it gave a fact. A test, a retry and a repeated create give none. */
  @Column('boolean') changed!: boolean;
  @Column('jsonb', { nullable: true }) rejection!: Rejection | null;
  @Column('jsonb', { nullable: true }) test!: TestOutcome | null;
}
