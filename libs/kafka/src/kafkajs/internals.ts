import { createRequire } from 'node:module';

const load = createRequire(import.meta.url);

/** One of kafkajs's own modules, which ship without types: the caller declares what it uses. */
export function internal<Exports>(path: string): Exports {
  return load(`kafkajs/src/${path}`) as Exports;
}

/** The prototype of a class that one of kafkajs's modules exports. */
export function prototypeOf<Instance>(path: string): Instance {
  return internal<{ prototype: Instance }>(path).prototype;
}
