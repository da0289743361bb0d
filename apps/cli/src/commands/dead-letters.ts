import { isUtf8 } from 'node:buffer';
import { type DeadLetter, instantSchema, isoTime } from '@mlnd/domain';
import { connectKafka, decodeRecord, followTopic } from '@mlnd/kafka';
import { oneLine } from '../dead-letters/one-line.js';
import { operatorSettings } from '../installation/operator-settings.js';
import { parseOption } from '../option.js';
import { print } from '../output.js';

export interface DeadLettersOptions {
  values?: boolean;
  since?: string;
}

function printLetter({ reason, origin, size }: DeadLetter, bytes: Buffer): Promise<void> {
  const letter = {
    reason,
    origin: { ...origin, timestamp: isoTime(origin.timestamp) },
    size,
    ...(isUtf8(bytes) ? { value: bytes.toString() } : { valueBase64: bytes.toString('base64') }),
  };
  return print(`${JSON.stringify(letter)}\n`);
}

async function printValue({ reason, origin, size }: DeadLetter, bytes: Buffer): Promise<void> {
  const place = `${origin.topic}/${origin.partition}@${origin.offset}`;
  if (size === 0) return console.error(`mlnd: left out ${place}: ${reason}`);
  if (size > bytes.length) console.error(`mlnd: only ${bytes.length} of ${size} bytes were kept of ${place}`);
  await print(oneLine(bytes));
}

export async function deadLetters(options: DeadLettersOptions): Promise<void> {
  const since = parseOption('--since', instantSchema.default(0), options.since);
  const kafka = await connectKafka(await operatorSettings());
  const reader = await followTopic(kafka, 'events.dead', async (record) => {
    if (record.timestamp < since) return;
    const { head, payload } = decodeRecord<'events.dead'>(record);
    await (options.values ? printValue : printLetter)(head, payload);
  });
  await reader.catchUp();
  await reader.close();
  await kafka.close();
}
