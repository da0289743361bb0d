import { createRequire } from 'node:module';

/** Loads a package at the moment of the call, and from outside the bundle. */
export const load = createRequire(import.meta.url);

/** One of kafkajs's own modules, which ship without types: the caller declares what it uses. */
export function internal<Exports>(path: string): Exports {
  return load(`kafkajs/src/${path}`) as Exports;
}

/** The prototype of a class that one of kafkajs's modules exports. */
export function prototypeOf<Instance>(path: string): Instance {
  return internal<{ prototype: Instance }>(path).prototype;
}

/** Takes the place of a module that exports one function. It counts only until kafkajs has loaded. */
export function replaceModule(path: string, replacement: (input: never) => unknown): void {
  internal(path);
  (load.cache[load.resolve(`kafkajs/src/${path}`)] as NodeJS.Module).exports = replacement;
}

/** A request, and how to read the answer to it. */
export interface Call {
  request: { apiKey: number; apiName: string; apiVersion: number; encode: () => unknown };
  response: unknown;
  requestTimeout?: number;
}

/** Each API turns the version agreed with the broker, and then a request's fields, into a call. */
export interface Api<Fields> {
  protocol: (agreed: { version: number }) => (fields: Fields) => Call;
}

/** As much of kafkajs's Encoder as its users look at. */
export const asEncoder = (bytes: Buffer) => ({ buf: bytes, buffer: bytes });
