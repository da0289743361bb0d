import type { MigrationInterface, QueryRunner } from 'typeorm';

// Times are milliseconds since the epoch, as in the records. Indexed text is compared by bytes, which is several
// times quicker than by a locale. There are no foreign keys, since no order across topics is assumed.

const WEBHOOKS = `
  CREATE TABLE webhooks (
    id         text COLLATE "C" PRIMARY KEY,
    tenant_id  text COLLATE "C" NOT NULL,
    created_at bigint NOT NULL,
    deleted    boolean NOT NULL,
    recovering boolean NOT NULL,
    state      jsonb NOT NULL
  ) WITH (fillfactor = 70);
  CREATE INDEX webhooks_of_tenant ON webhooks (tenant_id, created_at, id);
  CREATE INDEX webhooks_recovering ON webhooks (id) WHERE recovering;

  CREATE TABLE recoveries (
    id         text COLLATE "C" PRIMARY KEY,
    webhook_id text COLLATE "C" NOT NULL,
    ended_at   bigint NOT NULL,
    state      jsonb NOT NULL
  );
  CREATE INDEX recoveries_of_webhook ON recoveries (webhook_id, ended_at);

  CREATE TABLE commands (
    id         text COLLATE "C" PRIMARY KEY,
    tenant_id  text COLLATE "C" NOT NULL,
    webhook_id text COLLATE "C" NOT NULL,
    at         bigint NOT NULL,
    changed    boolean NOT NULL,
    rejection  jsonb,
    test       jsonb
  );
  CREATE INDEX commands_of_tenant ON commands (tenant_id, at);

  CREATE TABLE notifications (
    id         text COLLATE "C" PRIMARY KEY,
    tenant_id  text COLLATE "C" NOT NULL,
    webhook_id text COLLATE "C" NOT NULL,
    activation integer NOT NULL,
    url        text NOT NULL,
    reason     text NOT NULL,
    created_at bigint NOT NULL,
    read_at    bigint
  );
  CREATE INDEX notifications_of_tenant ON notifications (tenant_id, created_at, id);
  CREATE INDEX notifications_of_webhook ON notifications (webhook_id);`;

// By default a table is vacuumed once a fifth of it is dead: six days of a month's history.
const PROMPT_VACUUM = 'WITH (autovacuum_vacuum_scale_factor = 0.02)';

// The partial indexes find rare values among millions of rows, and cost the commonest row nothing:
// a `message.delivered` event that is answered with 200.
const HISTORY = `
  CREATE TABLE events (
    key            uuid PRIMARY KEY,
    at             bigint NOT NULL,
    log_offset     bigint NOT NULL,
    state_version  bigint,
    log_partition  integer NOT NULL,
    tenant_id      text COLLATE "C" NOT NULL,
    source_id      text COLLATE "C" NOT NULL,
    type           text COLLATE "C" NOT NULL,
    product        text,
    domain         text,
    domain_key     text COLLATE "C",
    recipient_keys jsonb,
    message_id     text COLLATE "C",
    recipients     jsonb,
    mail           jsonb,
    mail_domain    text COLLATE "C",
    payload        bytea COMPRESSION lz4 NOT NULL
  ) ${PROMPT_VACUUM};
  CREATE INDEX events_of_tenant ON events (tenant_id, at, key);
  CREATE INDEX events_of_message ON events (message_id, tenant_id);
  CREATE INDEX events_by_type ON events (tenant_id, type, at, key) WHERE type <> 'message.delivered';
  CREATE INDEX events_by_mail_domain ON events (tenant_id, mail_domain, at, key) WHERE mail_domain IS NOT NULL;

  CREATE TABLE attempts (
    event_key        uuid NOT NULL,
    event_at         bigint,
    next_attempt_at  bigint,
    attempt_number   integer NOT NULL,
    response_time_ms integer NOT NULL,
    status_code      integer,
    webhook_id       text COLLATE "C",
    public_id        text COLLATE "C",
    event_id         text COLLATE "C" NOT NULL,
    event_type       text COLLATE "C" NOT NULL,
    message_id       text COLLATE "C",
    trigger          text NOT NULL,
    ladder           text COLLATE "C" NOT NULL,
    outcome          text COLLATE "C" NOT NULL,
    error_message    text,
    hops             jsonb,
    test_body        text,
    excerpt          bytea COMPRESSION lz4 NOT NULL,
    PRIMARY KEY (webhook_id, public_id)
  ) ${PROMPT_VACUUM};
  CREATE INDEX attempts_of_event ON attempts (event_key);
  CREATE INDEX attempts_unsuccessful ON attempts (webhook_id, public_id) WHERE outcome <> 'delivered';
  CREATE INDEX attempts_given_up ON attempts (webhook_id, event_at, event_key)
    WHERE outcome IN ('failed', 'not_sent');
  CREATE INDEX attempts_by_outcome ON attempts (webhook_id, outcome, public_id) WHERE outcome <> 'delivered';
  CREATE INDEX attempts_by_status ON attempts (webhook_id, status_code, public_id) WHERE status_code <> 200;
  CREATE INDEX attempts_by_type ON attempts (webhook_id, event_type, public_id)
    WHERE event_type <> 'message.delivered';`;

// A minute's row is rewritten with every batch, which is cheap only while its page has room.
const TALLIES = `
  CREATE TABLE event_tallies (
    minute         bigint,
    checksum       bigint NOT NULL,
    tenant_id      text COLLATE "C",
    kind           text COLLATE "C",
    type           text COLLATE "C" NOT NULL,
    product        text,
    domain_key     text COLLATE "C",
    recipient_keys jsonb,
    PRIMARY KEY (tenant_id, minute, kind)
  ) WITH (fillfactor = 45);

  CREATE TABLE attempt_tallies (
    minute          bigint,
    checksum        bigint NOT NULL,
    last_success_at bigint,
    delivered       integer NOT NULL,
    retrying        integer NOT NULL,
    failed          integer NOT NULL,
    not_sent        integer NOT NULL,
    webhook_id      text COLLATE "C",
    PRIMARY KEY (webhook_id, minute)
  ) WITH (fillfactor = 45);`;

const CHECKPOINTS = `
  CREATE TABLE checkpoints (
    topic         text COLLATE "C",
    log_partition integer,
    log_offset    bigint NOT NULL,
    PRIMARY KEY (topic, log_partition)
  );`;

export class CreateTables implements MigrationInterface {
  readonly name = 'CreateTables1798848000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(WEBHOOKS + HISTORY + TALLIES + CHECKPOINTS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE webhooks, recoveries, commands, notifications, events, attempts,
      event_tallies, attempt_tallies, checkpoints`);
  }
}
