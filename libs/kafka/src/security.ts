import { readFileSync } from 'node:fs';
import { errorCode, messageOf, OperatorError, required, type Settings } from '@mlnd/runtime';
import type { KafkaConfig, SASLOptions } from 'kafkajs';

function tlsOf({ KAFKA_TLS, KAFKA_TLS_CA_FILE }: Settings): KafkaConfig['ssl'] {
  if (KAFKA_TLS_CA_FILE === undefined) return KAFKA_TLS;
  try {
    return { ca: readFileSync(KAFKA_TLS_CA_FILE) };
  } catch (error) {
    throw new OperatorError(`Cannot read KAFKA_TLS_CA_FILE: ${messageOf(error)}`);
  }
}

function saslOf(settings: Settings): SASLOptions | undefined {
  if (!(settings.KAFKA_SASL_MECHANISM ?? settings.KAFKA_SASL_USERNAME ?? settings.KAFKA_SASL_PASSWORD)) {
    return undefined;
  }
  return {
    mechanism: required(settings, 'KAFKA_SASL_MECHANISM'),
    username: required(settings, 'KAFKA_SASL_USERNAME'),
    password: required(settings, 'KAFKA_SASL_PASSWORD'),
  } as SASLOptions;
}

export const securityOf = (settings: Settings) => ({ ssl: tlsOf(settings), sasl: saslOf(settings) });

/** Whether an ACL stood in the way. kafkajs wraps a broker's answer in other errors, one or many. */
export function isDenied(error: unknown): boolean {
  const {
    type = '',
    cause,
    errors = [],
  } = (error ?? {}) as { type?: string; cause?: Error; errors?: Error[] };
  return type.endsWith('_AUTHORIZATION_FAILED') || [cause, ...errors].filter(Boolean).some(isDenied);
}

/** What to check, where a connection's error does not say. A listener of another kind just hangs up. */
export function hintFor({ message, cause }: Error): string {
  // For a name with several addresses, as `localhost` mostly is, Node's error has only a code.
  if (message.endsWith('Connection error: ')) return errorCode(cause) ?? '';
  if (/certificate/i.test(message)) return '; check KAFKA_TLS_CA_FILE';
  if (/SASL .*(failed|not supported)/.test(message)) return '; check the KAFKA_SASL_ settings';
  if (/Closed connection|ECONNRESET|before secure TLS|SASL state/.test(message)) {
    return '; check that KAFKA_TLS and KAFKA_SASL_MECHANISM suit this listener';
  }
  return '';
}
