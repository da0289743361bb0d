import { availableTypes, EVENT_TYPES, identifierSchema, sampleEvent } from '@mlnd/domain';
import { connectKafka, Producer } from '@mlnd/kafka';
import { OperatorError } from '@mlnd/runtime';
import { z } from 'zod';
import { checkEvents, publishEvents } from '../emit/passes.js';
import { openSource, type Source, sourceOf } from '../emit/source.js';
import { operatorSettings } from '../installation/operator-settings.js';
import { parseOption } from '../option.js';
import { counted } from '../output.js';

export interface EmitOptions {
  check?: boolean;
  sample?: string;
  tenant?: string;
}

const PATIENCE_MS = 30_000;

function sampleSource({ sample, tenant }: EmitOptions): Source {
  const type = parseOption(
    '--sample',
    z.enum(EVENT_TYPES, `must be one of ${EVENT_TYPES.join(', ')}`),
    sample,
  );
  const tenantId = parseOption('--tenant', identifierSchema, tenant);
  const event = sampleEvent(type, { id: crypto.randomUUID(), tenantId });
  // A mail is one event whatever its id, so each sample is a message of its own.
  const data = 'message_id' in event.data ? { ...event.data, message_id: `sample_${event.id}` } : event.data;
  return sourceOf('the sample', Buffer.from(JSON.stringify({ ...event, data })));
}

async function chooseSource(file: string | undefined, options: EmitOptions): Promise<Source> {
  if (file === undefined && options.sample !== undefined) return sampleSource(options);
  if (file !== undefined && (options.sample ?? options.tenant) === undefined) return openSource(file);
  throw new OperatorError('Give either a file (- for standard input), or --sample with --tenant');
}

export async function emit(file: string | undefined, options: EmitOptions): Promise<void> {
  const settings = await operatorSettings();
  const source = await chooseSource(file, options);
  const { count, unavailable } = await checkEvents(source, availableTypes(settings.MLND_ENABLE_EVENT_TYPES));
  if (unavailable.length > 0) {
    console.error(`mlnd: not sent unless MLND_ENABLE_EVENT_TYPES names them: ${unavailable.join(', ')}`);
  }
  const events = counted(count, 'event');
  if (options.check) return console.log(`Checked ${events}: valid`);

  const kafka = await connectKafka(settings);
  const producer = new Producer(kafka, { patienceMs: PATIENCE_MS });
  await publishEvents(source, producer);
  await Promise.all([producer.close(), kafka.close()]);
  console.log(`Published ${events}`);
}
