import type { MigrationInterface, QueryRunner } from 'typeorm';

// `attempts_by_kind` must be spelled as in find-attempts.ts. Minutes from before this count no unusual success,
// which only makes a search look into more of them. The drops come last, since they hold readers back.
const UP = `
  CREATE INDEX attempts_by_kind
    ON attempts ((webhook_id || outcome || event_type || coalesce(status_code, 0)::text || ' ' || public_id))
    WHERE outcome <> 'delivered' OR status_code IS DISTINCT FROM 200 OR event_type <> 'message.delivered';
  ALTER TABLE attempt_tallies ADD unusual_successes integer NOT NULL DEFAULT 0;
  DROP INDEX attempts_unsuccessful, attempts_by_outcome, attempts_by_status, attempts_by_type`;

export class IndexKinds implements MigrationInterface {
  readonly name = 'IndexKinds1798891200000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(UP);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, run `mlnd rebuild` of the older release'));
  }
}
