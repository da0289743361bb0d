import { setTimeout as sleep } from 'node:timers/promises';
import { applyChange, commandOn, exists, isoTime, isSealedOnlyBy, type Webhook } from '@mlnd/domain';
import {
  commitsOf,
  connectKafka,
  decodeFact,
  followTopic,
  type KafkaClient,
  type LogRecord,
  offsetIn,
} from '@mlnd/kafka';
import { readDatabase } from '@mlnd/read-model';
import { Keyring, LINK_VALID_FOR_MS, OperatorError, required } from '@mlnd/runtime';
import { operatorSettings } from '../installation/operator-settings.js';
import { counted } from '../output.js';
import { sendCommands } from '../webhooks/send-commands.js';

const OBEYED_WITHIN_MS = 60_000;
/** The second finds what was changed during the first. More are needed only while an API seals with another key. */
const MOST_PASSES = 3;

/** A command that still waits may carry a secret under an old key, which no webhook shows yet. */
async function untilObeyed(kafka: KafkaClient): Promise<void> {
  const ends = await kafka.offsets(['commands'], 'latest');
  const deadline = Date.now() + OBEYED_WITHIN_MS;
  const isWaiting = async () =>
    (await commitsOf(kafka, 'sender')).some((commit) => (commit.offset ?? 0) < offsetIn(ends, commit));
  while (await isWaiting()) {
    if (Date.now() > deadline) throw new OperatorError('Commands wait for a dispatcher: see `mlnd status`');
    await sleep(200);
  }
}

function fold(webhooks: Map<string, Webhook | undefined>, record: LogRecord): void {
  const { webhookId, change } = decodeFact(record);
  webhooks.set(webhookId, change && applyChange(webhooks.get(webhookId), change));
}

/** Postgres holds no secrets, so which keys are in use is read from the `webhooks` topic. Nothing is opened here. */
export async function reseal(): Promise<void> {
  const settings = await operatorSettings();
  const keyId = new Keyring(required(settings, 'MLND_MASTER_KEY')).sealingKeyId;
  const [kafka, database] = await Promise.all([connectKafka(settings), readDatabase(settings)]);
  const webhooks = new Map<string, Webhook | undefined>();
  const facts = await followTopic(kafka, 'webhooks', (record) => fold(webhooks, record));

  let resealed = 0;
  for (let passes = 0; ; passes++) {
    await untilObeyed(kafka);
    await facts.catchUp();
    const stale = [...webhooks.values()].filter(exists).filter((each) => !isSealedOnlyBy(keyId, each));
    if (stale.length === 0) break;
    if (passes === MOST_PASSES) {
      throw new OperatorError(`Keep every key: an API still seals with another first key than ${keyId}`);
    }

    const commands = stale.map((webhook) => commandOn(webhook, { type: 'reseal', keyId }));
    const rows = await sendCommands('Resealing', commands, { kafka, database });
    resealed += rows.filter(({ changed }) => changed).length;
    const refused = rows.filter(({ rejection }) => rejection && rejection.code !== 'not_found');
    if (refused[0]) {
      const { webhookId, rejection } = refused[0];
      throw new OperatorError(
        `Keep every key: could not reseal ${counted(refused.length, 'webhook')}, such as ${webhookId}. ${rejection?.message}`,
      );
    }
  }
  await facts.close();
  await Promise.all([kafka.close(), database.destroy()]);

  console.log(`Resealed ${counted(resealed, 'webhook')}. Every secret and header is sealed under key ${keyId}.
If every API and dispatcher has that key first, the others can go at ${isoTime(Date.now() + LINK_VALID_FOR_MS)},
when the last attachment link that they sealed has expired.`);
}
