import type { Command } from '@mlnd/domain';
import { type KafkaClient, KafkaUnavailable, Producer } from '@mlnd/kafka';
import { CommandRow, Confirmations } from '@mlnd/read-model';
import { OperatorError } from '@mlnd/runtime';
import type { DataSource } from 'typeorm';
import { startBar } from '../output.js';

const COMMANDS_AT_ONCE = 500;
const PATIENCE_MS = 30_000;

/** Has the dispatchers obey the commands, and gives the row of each, in order. */
export async function sendCommands(
  title: string,
  commands: Command[],
  { kafka, database }: { kafka: KafkaClient; database: DataSource },
): Promise<CommandRow[]> {
  const producer = new Producer(kafka, { patienceMs: PATIENCE_MS });
  const confirmations = new Confirmations(database.getRepository(CommandRow));
  const bar = startBar(title, commands.length);
  const rows: CommandRow[] = [];
  const stopped = (cause: string) =>
    new OperatorError(`${cause}, after ${rows.length} of ${commands.length}. It is safe to run this again`);

  async function send(command: Command): Promise<CommandRow> {
    await producer.publish('commands', command).catch((error: unknown) => {
      throw error instanceof KafkaUnavailable ? stopped(error.message) : error;
    });
    const row = await confirmations.of(command.id, PATIENCE_MS);
    if (!row) throw stopped('Commands are waiting in Kafka, unconfirmed (see `mlnd status`)');
    bar.increment();
    return row;
  }

  try {
    for (let at = 0; at < commands.length; at += COMMANDS_AT_ONCE) {
      rows.push(...(await Promise.all(commands.slice(at, at + COMMANDS_AT_ONCE).map(send))));
    }
  } finally {
    bar.stop();
  }
  await producer.close();
  return rows;
}
