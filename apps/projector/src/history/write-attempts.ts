import { type Attempt, type CommandResult, eventKeyOf, publicIdFloor } from '@mlnd/domain';
import { decodeRecord, type LogRecord } from '@mlnd/kafka';
import { AttemptRow, type CommandRow } from '@mlnd/read-model';
import type { EntityManager } from 'typeorm';
import { insertNewRows } from '../rows/insert-rows.js';
import { writeCommands } from '../rows/write-commands.js';
import type { AttemptTallies } from './tallies.js';

interface Results {
  attempts: AttemptRow[];
  commands: CommandRow[];
}

export function resultRowsOf(records: LogRecord[], keptSince: number): Results {
  const results: Results = { attempts: [], commands: [] };
  const oldestId = publicIdFloor(keptSince);
  for (const record of records) {
    const { head, payload } = decodeRecord<'attempts'>(record);
    if (head.kind === 'attempt') {
      if (head.publicId >= oldestId) results.attempts.push(attemptRowOf(head, payload));
    } else if (head.at >= keptSince) results.commands.push(commandRowOf(head));
  }
  return results;
}

export async function writeResults(
  manager: EntityManager,
  { attempts, commands }: Results,
  tallies: AttemptTallies,
): Promise<void> {
  for (const row of await insertNewRows(manager, AttemptRow, attempts)) tallies.add(row);
  await writeCommands(manager, commands);
}

const attemptRowOf = (attempt: Attempt, excerpt: Buffer): AttemptRow => ({
  webhookId: attempt.webhookId,
  publicId: attempt.publicId,
  eventKey: eventKeyOf(attempt.eventId),
  eventAt: attempt.eventAt ?? null,
  eventId: attempt.eventId,
  eventType: attempt.eventType,
  messageId: attempt.messageId,
  trigger: attempt.trigger,
  ladder: attempt.ladder,
  attemptNumber: attempt.attemptNumber,
  outcome: attempt.outcome,
  statusCode: attempt.statusCode,
  responseTimeMs: attempt.responseTimeMs,
  errorMessage: attempt.errorMessage,
  nextAttemptAt: attempt.nextAttemptAt,
  hops: attempt.hops?.length ? attempt.hops : null,
  testBody: attempt.testBody ?? null,
  excerpt,
});

const commandRowOf = ({
  commandId,
  tenantId,
  webhookId,
  at,
  rejection,
  test,
}: CommandResult): CommandRow => ({
  id: commandId,
  tenantId,
  webhookId,
  at,
  changed: false,
  rejection: rejection ?? null,
  test: test ?? null,
});
