import { randomUUID } from 'node:crypto';
import {
  DEFAULT_SETTINGS,
  eventIdOf,
  keyOfEvent,
  newCommandId,
  newPublicId,
  newWebhookId,
  sampleEvent,
} from '@mlnd/domain';
import { connectKafka, factKeyOf, type KafkaClient, Producer } from '@mlnd/kafka';
import { loadSettings } from '@mlnd/runtime';
import pg from 'pg';
import { eventually } from '../support/eventually.js';
import type { Installation } from '../support/installation.js';

const TABLES = [
  'webhooks',
  'recoveries',
  'event_tallies',
  'attempt_tallies',
  'commands',
  'notifications',
  'events',
  'attempts',
  'checkpoints',
];

/** Writes to an installation's topics what its producers and its dispatcher would. */
export class Feed {
  readonly producer;
  #commands = 0;

  private constructor(
    readonly mlnd: Installation,
    readonly kafka: KafkaClient,
  ) {
    this.producer = new Producer(kafka);
  }

  static async to(mlnd: Installation) {
    return new Feed(mlnd, await connectKafka(loadSettings(mlnd.env)));
  }

  /** Creates a webhook, and gives the ways to write about it. */
  webhook({ tenantId = randomUUID(), at = Date.now() } = {}) {
    const webhookId = newWebhookId();
    const change = (fact, more = {}) => {
      const head = { webhookId, tenantId, at: Date.now(), facts: [fact], ...more };
      void this.producer.publish('webhooks', head, undefined, factKeyOf(head));
    };
    const command = (fact, { id = newCommandId(), ...more } = {}) => {
      change(fact, { command: { id, offset: this.#commands++ }, ...more });
      return id;
    };
    const headers = [{ name: 'Authorization', value: 'sealed-header' }];
    const settings = { ...DEFAULT_SETTINGS, url: 'https://acme.example/hooks', headers };
    command({ type: 'created', settings, secret: 'sealed-secret', fingerprint: '' }, { at });

    return {
      id: webhookId,
      tenantId,
      change,
      command,
      result: (commandId, more = {}) => {
        const head = { kind: 'commandResult', commandId, webhookId, tenantId, at: Date.now(), ...more };
        void this.producer.publish('attempts', head);
      },
      /** Events, each with one successful attempt. */
      deliver: (count) => {
        for (let each = 0; each < count; each++) {
          const event = sampleEvent('message.delivered', { id: randomUUID(), tenantId });
          void this.producer.publishEvent(Buffer.from(JSON.stringify(event)));
          this.attempt(webhookId, { eventId: eventIdOf(keyOfEvent({ ...event, tenantId }), webhookId) });
        }
      },
    };
  }

  attempt(webhookId, more = {}, excerpt?) {
    const attempt = {
      kind: 'attempt',
      webhookId,
      publicId: newPublicId(Date.now()),
      eventId: eventIdOf(randomUUID().replaceAll('-', ''), webhookId),
      eventType: 'message.delivered',
      messageId: 't_1',
      trigger: 'event',
      ladder: '0:0',
      attemptNumber: 1,
      outcome: 'delivered',
      statusCode: 200,
      responseTimeMs: 3,
      errorMessage: null,
      nextAttemptAt: null,
      ...more,
    };
    void this.producer.publish('attempts', attempt, excerpt);
    return attempt;
  }

  /** Waits until the live checkpoints are at the topics' ends. */
  async projected() {
    await this.producer.flushed();
    const ends = await this.kafka.offsets(['webhooks', 'events', 'attempts'], 'latest');
    await eventually(async () => {
      for (const { topic, partition, offset } of ends.filter(({ offset }) => offset > 0)) {
        const where = '(topic, log_partition, log_offset) = ($1, $2, $3)';
        if (await this.count('checkpoints', where, topic, partition, offset)) continue;
        throw new Error(`The checkpoint of ${topic}/${partition} is not at ${offset}`);
      }
    });
  }

  /** A table's rows as JSON. */
  async rows(table, where = 'true', ...values) {
    const sql = `SELECT to_jsonb(each) AS row FROM mlnd.${table} AS each WHERE ${where} ORDER BY each`;
    return (await this.mlnd.sql(sql, values)).map(({ row }) => row);
  }

  async count(table, where = 'true', ...values) {
    return (await this.mlnd.sql(`SELECT count(*)::int FROM mlnd.${table} WHERE ${where}`, values))[0].count;
  }

  /** Each table's size and a digest of all its rows. */
  digests() {
    const of = (table) =>
      `SELECT '${table}' AS name, count(*), md5(string_agg(each::text, '' ORDER BY each::text)) FROM mlnd.${table} AS each`;
    return this.mlnd.sql(`${TABLES.map(of).join(' UNION ALL ')} ORDER BY name`);
  }

  /** Runs a statement in a transaction that stays open, and gives the way to end it. */
  async hold(statement) {
    const client = new pg.Client(this.mlnd.env.DATABASE_URL);
    await client.connect();
    await client.query(`BEGIN; ${statement}`);
    return () => client.end();
  }

  /** How many statements wait for a lock. */
  async blocked() {
    const waiting =
      "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    return (await this.mlnd.sql(waiting)).length;
  }

  async close() {
    await this.producer.close();
    await this.kafka.close();
  }
}
