import type { Status } from '@mlnd/domain';
import {
  type Backlog,
  backlogFrom,
  backlogOf,
  connectKafka,
  membersOf,
  type Position,
  PROJECTED_TOPICS,
} from '@mlnd/kafka';
import { CheckpointRow, isLocked, LOCKS, readDatabase } from '@mlnd/read-model';
import { messageOf, type Settings } from '@mlnd/runtime';

/** Beyond six attempts in a row that each run into the default time-out, with no wait between. */
const OVERDUE_AFTER_MS = 120_000;

export interface Lag {
  reader: 'router' | 'sender' | 'projector';
  topic: string;
  records: number;
  overdueSeconds: number;
}

/** A null stands for what an unreachable server would have told. */
export interface Survey {
  healthy: boolean;
  problems: string[];
  dispatchers: number | null;
  projectorActive: boolean | null;
  webhooks: { active: number; paused: number; disabled: number } | null;
  waitingRetries: number | null;
  lag: Lag[];
}

async function askPostgres(settings: Settings) {
  const database = await readDatabase(settings);
  try {
    const counts = await database.query<{ kind: Status['kind']; count: number }[]>(
      `SELECT state -> 'status' ->> 'kind' AS kind, count(*) FROM webhooks GROUP BY 1`,
    );
    const countOf = (kind: Status['kind']) => counts.find((each) => each.kind === kind)?.count ?? 0;
    return {
      webhooks: { active: countOf('active'), paused: countOf('paused'), disabled: countOf('disabled') },
      projectorActive: await isLocked(database, LOCKS.activeProjector),
      checkpoints: await database.getRepository(CheckpointRow).find(),
    };
  } finally {
    await database.destroy();
  }
}

const lagOf = (reader: Lag['reader'], backlogs: Backlog[]): Lag[] =>
  backlogs.map(({ topic, records, overdueMs }) => ({
    reader,
    topic,
    records,
    overdueSeconds: Math.floor(overdueMs / 1000),
  }));

async function askKafka(settings: Settings, checkpoints: Position[] | undefined) {
  const kafka = await connectKafka(settings);
  try {
    const lag = [
      ...lagOf('router', await backlogOf(kafka, 'router')),
      ...lagOf('sender', await backlogOf(kafka, 'sender')),
      ...lagOf('projector', checkpoints ? await backlogFrom(kafka, PROJECTED_TOPICS, checkpoints) : []),
    ];
    return { lag, dispatchers: await membersOf(kafka, 'sender') };
  } finally {
    await kafka.close();
  }
}

export const isRetry = ({ topic }: Lag) => topic.startsWith('retry.');

/** Asks each server for what it knows, so that one being down does not hide the other's answer. */
export async function survey(settings: Settings): Promise<Survey> {
  const problems: string[] = [];
  const noteFailure = (error: unknown) => void problems.push(messageOf(error));
  const tables = await askPostgres(settings).catch(noteFailure);
  const topics = await askKafka(settings, tables?.checkpoints).catch(noteFailure);

  if (topics?.dispatchers === 0) problems.push('No dispatcher is running');
  if (tables?.projectorActive === false) problems.push('No projector is active');
  for (const { reader, topic, overdueSeconds } of topics?.lag ?? []) {
    if (overdueSeconds * 1000 > OVERDUE_AFTER_MS) {
      problems.push(`The ${reader} is ${overdueSeconds} s behind in ${topic}`);
    }
  }
  return {
    healthy: problems.length === 0,
    problems,
    dispatchers: topics?.dispatchers ?? null,
    projectorActive: tables?.projectorActive ?? null,
    webhooks: tables?.webhooks ?? null,
    waitingRetries: topics?.lag.filter(isRetry).reduce((sum, { records }) => sum + records, 0) ?? null,
    lag: topics?.lag ?? [],
  };
}
