import { commandOn, newRecoveryId, type Webhook } from '@mlnd/domain';
import { connectKafka } from '@mlnd/kafka';
import { readDatabase } from '@mlnd/read-model';
import { operatorSettings } from '../installation/operator-settings.js';
import { counted, printJson, printTable } from '../output.js';
import { type Selection, summaryOf, webhooksMatching } from '../webhooks/find-webhooks.js';
import { sendCommands } from '../webhooks/send-commands.js';

export interface WebhooksOptions extends Selection {
  json?: boolean;
  recover?: boolean;
  dryRun?: boolean;
}

function printWebhooks(webhooks: Webhook[], json: boolean | undefined): Promise<void> {
  const summaries = webhooks.map(summaryOf);
  if (json) return printJson(summaries);
  return printTable([
    ['WEBHOOK', 'TENANT', 'STATUS', 'PAUSED AT', 'URL', 'REASON'],
    ...summaries.map(({ id, tenantId, status, pausedAt, url, pausedReason }) => [
      id,
      tenantId,
      status,
      pausedAt ?? '',
      url,
      pausedReason ?? '',
    ]),
  ]);
}

export async function list(options: WebhooksOptions): Promise<void> {
  const find = webhooksMatching(options);
  const database = await readDatabase(await operatorSettings());
  await printWebhooks(await find(database), options.json);
  await database.destroy();
}

export async function resume(options: WebhooksOptions): Promise<void> {
  if (options.dryRun) {
    await list({ ...options, paused: true });
    return console.error('These would be resumed. Nothing was changed');
  }
  const find = webhooksMatching({ ...options, paused: true });
  const settings = await operatorSettings();
  const [kafka, database] = await Promise.all([connectKafka(settings), readDatabase(settings)]);

  const commands = (await find(database)).map((webhook) =>
    commandOn(webhook, {
      type: 'resume',
      afterPause: webhook.activation,
      recovery: options.recover ? { id: newRecoveryId() } : undefined,
    }),
  );
  const rows = await sendCommands('Resuming', commands, { kafka, database });
  await Promise.all([kafka.close(), database.destroy()]);

  const results = rows.map(({ webhookId: id, tenantId, rejection }) => ({
    id,
    tenantId,
    resumed: !rejection,
    reason: rejection?.message ?? null,
  }));
  if (options.json) return printJson(results);
  await printTable(
    results.map(({ id, tenantId, reason }) => [id, tenantId, reason ? `left alone: ${reason}` : 'resumed']),
  );
  const count = results.filter(({ resumed }) => resumed).length;
  console.log(`Resumed ${counted(count, 'webhook')}${options.recover ? ', each with a recovery' : ''}`);
}
