import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The tables hold all of a partition below this offset. It moves in the transaction that writes the rows. */
@Entity('checkpoints')
export class CheckpointRow {
  @PrimaryColumn('text') topic!: 'webhooks' | 'events' | 'attempts';
  @PrimaryColumn('integer', { name: 'log_partition' }) partition!: number;
  @Column('bigint', { name: 'log_offset' }) offset!: number;
}
