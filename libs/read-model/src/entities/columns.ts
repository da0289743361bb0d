import { Column } from 'typeorm';

/** An event's key: 32 hex digits to us, a 16-byte `uuid` to Postgres, which takes it with or without dashes. */
export const EventKeyColumn = (name: string, { primary = false } = {}) =>
  Column('uuid', {
    name,
    primary,
    transformer: { to: (key: unknown) => key, from: (uuid: string) => uuid.replaceAll('-', '') },
  });
