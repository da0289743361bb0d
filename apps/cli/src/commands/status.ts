import { operatorSettings } from '../installation/operator-settings.js';
import { print, printJson, printTable } from '../output.js';
import { isRetry, type Survey, survey } from '../status/survey.js';

async function printSurvey(found: Survey): Promise<void> {
  const { problems, dispatchers, projectorActive, webhooks, waitingRetries, lag } = found;
  await print(
    found.healthy ? 'Healthy\n\n' : `Unhealthy\n${problems.map((each) => `- ${each}\n`).join('')}\n`,
  );
  const counts = webhooks && Object.entries(webhooks).map(([kind, count]) => `${count} ${kind}`);
  await printTable([
    ['Dispatchers', dispatchers ?? 'unknown'],
    ['Projector', projectorActive === null ? 'unknown' : projectorActive ? 'active' : 'none'],
    ['Webhooks', counts?.join(', ') ?? 'unknown'],
    ['Waiting retries', waitingRetries ?? 'unknown'],
  ]);
  if (lag.length === 0) return;
  await print('\n');
  await printTable([
    ['READER', 'TOPIC', 'LAG', 'OVERDUE'],
    ...lag
      .filter((each) => each.records > 0 || !isRetry(each))
      .map(({ reader, topic, records, overdueSeconds }) => [reader, topic, records, `${overdueSeconds} s`]),
  ]);
}

export async function status({ json }: { json?: boolean }): Promise<void> {
  const found = await survey(await operatorSettings());
  if (!found.healthy) process.exitCode = 1;
  await (json ? printJson(found) : printSurvey(found));
}
