import { allowListSchema, eventTypePatternSchema } from '@mlnd/domain';
import ms from 'ms';
import { z } from 'zod';
import { OperatorError } from './errors.js';

const list = z.string().transform((text) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
);

const wholeNumber = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};

/** A span of time such as `15s` or `30d`, in milliseconds. */
export const durationSchema = z
  .string()
  .regex(/^\d+(\.\d+)?(ms|s|m|h|d)$/i, 'must be a duration with a unit, such as 500ms, 15s, 5m, 1h or 30d')
  .transform((text) => Math.round(ms(text as ms.StringValue)));

const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });

const brokerAddress = z
  .string()
  .refine(
    (address) => /^[^/@]+:\d+$/.test(address) && URL.canParse(`kafka://${address}`),
    'must be host:port, or several with commas between',
  );

const masterKey = z
  .string()
  .transform((text) => Buffer.from(text, 'base64'))
  .refine((key) => key.length === 32, 'must be 32 bytes in base64; make one with `openssl rand -base64 32`');

function isDatabaseUrl(url: string): boolean {
  try {
    // The host may be left out, for a socket. A stray % would otherwise fail later, as "URI malformed".
    decodeURIComponent(new URL(url.replace('@/', '@host/')).password);
    return true;
  } catch {
    return false;
  }
}

export const settingsSchema = z.object({
  KAFKA_BROKERS: list.pipe(z.array(brokerAddress).min(1, 'must name a broker')).optional(),
  KAFKA_TLS: z.stringbool({ error: 'must be true or false' }).default(false),
  KAFKA_TLS_CA_FILE: z.string().optional(),
  KAFKA_SASL_MECHANISM: z
    .string()
    .toLowerCase()
    .pipe(
      z.enum(['plain', 'scram-sha-256', 'scram-sha-512'], 'must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512'),
    )
    .optional(),
  KAFKA_SASL_USERNAME: z.string().optional(),
  KAFKA_SASL_PASSWORD: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, { error: 'must start with postgres://', abort: true })
    .refine(isDatabaseUrl, 'is not a valid URL: percent-encode any of %/?# in its password')
    .optional(),
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(1, 65_535).default(8080),
  MLND_OPS_PORT: wholeNumber(0, 65_535).default(9464),
  MLND_DATA_DIR: z.string().default('.mlnd'),
  MLND_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error']).default('info'),
  MLND_JWT_SECRET: z.string().optional(),
  MLND_JWKS_URL: httpUrl.optional(),
  MLND_JWT_ISSUER: z.string().optional(),
  MLND_JWT_AUDIENCE: z.string().optional(),
  MLND_MASTER_KEY: list.pipe(z.array(masterKey).min(1)).optional(),
  MLND_PUBLIC_URL: httpUrl.transform((url) => url.replace(/\/+$/, '')).optional(),
  MLND_ATTACHMENT_STORE: z
    .string()
    .regex(/^(s3:\/\/[^/]|(?![\w+.-]+:\/\/))/, 'must be a folder or s3://bucket/prefix')
    .optional(),
  MLND_TENANT_RATE_LIMIT: wholeNumber(1, 1_000_000).default(100),
  MLND_TENANT_CHANGE_LIMIT: wholeNumber(1, 1_000_000_000).default(10_000),
  MLND_RECOVERY_RATE: wholeNumber(1, 1_000_000).default(1000),
  MLND_RETRY_SCHEDULE: list.pipe(z.array(durationSchema).min(1)).prefault('0s,1m,5m,15m,1h'),
  MLND_ATTEMPT_TIMEOUT: durationSchema.refine((span) => span > 0, 'must be above zero').prefault('15s'),
  MLND_EGRESS_ALLOW: list.pipe(allowListSchema).prefault(''),
  MLND_RETENTION: durationSchema.refine((span) => span >= ms('2d'), 'must be at least 2d').prefault('30d'),
  MLND_TOPIC_PREFIX: z
    .string()
    .regex(/^[\w.-]{1,200}$/, 'may hold only letters, digits, dots, dashes and underscores')
    .default(''),
  MLND_PARTITIONS: wholeNumber(1, 1000).optional(),
  MLND_REPLICATION_FACTOR: wholeNumber(1, 9).optional(),
  MLND_ENABLE_EVENT_TYPES: list.pipe(z.array(eventTypePatternSchema)).prefault(''),
});

export type Settings = z.output<typeof settingsSchema>;

/** Reads the settings from the environment. A variable that is empty counts as unset. */
export function loadSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const given = Object.entries(env).filter(([, value]) => value?.trim());
  const parsed = settingsSchema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  throw new OperatorError(
    parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('; '),
  );
}

/** A setting that has no default, for a caller that cannot work without it. */
export function required<Name extends keyof Settings>(
  settings: Settings,
  name: Name,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value === undefined) throw new OperatorError(`${name} is not set, and this command needs it`);
  return value;
}
