import { publicIdFloorSql } from '@mlnd/read-model';
import type { Mlnd } from './mlnd.js';

/** The share of the rows that is already past the retention. */
const EXPIRED_SHARE = 0.1;

/**
 * Adds that many delivered events to the tables, as older copies of those that are there. Delivering them for real
 * would take minutes a run, and could not give them the age that retention acts on.
 */
export async function prefill(mlnd: Mlnd, count: number): Promise<void> {
  const stepMs = Math.floor(mlnd.settings.MLND_RETENTION / (1 - EXPIRED_SHARE) / count);
  const oldest = Date.now() - 3_600_000 - stepMs * count;
  await mlnd.sql(`
    CREATE TEMP TABLE models AS
      SELECT row_number() OVER () - 1 AS number, webhook_id, event_id, ladder, events.*
      FROM attempts JOIN events ON key = event_key LIMIT 1000;
    CREATE TEMP VIEW copies AS
      SELECT models.*, md5(n::text) AS id, ${oldest} + n * ${stepMs}::bigint AS old_at
      FROM generate_series(1, ${count}) AS n JOIN models ON number = n % (SELECT count(*) FROM models);

    INSERT INTO events (key, at, log_offset, log_partition, state_version, tenant_id, source_id, type, product, domain,
        message_id, payload)
      SELECT id::uuid, old_at, log_offset, log_partition, state_version, tenant_id, id, type, product, domain, id, payload
      FROM copies;
    INSERT INTO attempts (event_key, attempt_number, response_time_ms, status_code, webhook_id, public_id, event_id,
        event_type, message_id, trigger, ladder, outcome, excerpt)
      SELECT id::uuid, 1, 1, 200, webhook_id, ${publicIdFloorSql('old_at')} || '000000', 'evt_' || id || right(event_id, 12),
        type, id, 'event', ladder, 'delivered', ''
      FROM copies`);
  // As on tables that grew over a month, none of this is left for the timed part.
  await mlnd.sql('VACUUM ANALYZE');
  await mlnd.sql('CHECKPOINT');
}
