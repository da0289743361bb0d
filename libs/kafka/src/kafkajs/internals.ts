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

interface Api<Fields> {
  protocol: (choice: { version: number }) => (fields: Fields) => { request: { encode: unknown } };
}

/** Has `encode` write the body of an API's requests. Where it returns nothing, kafkajs still does. */
export function replaceEncoder<Fields>(
  apiName: string,
  encode: (fields: Fields, version: number) => Buffer | undefined,
): void {
  const api = internal<Api<Fields>>(`protocol/requests/${apiName}`);
  const { protocol } = api;
  api.protocol = (choice) => (fields) => {
    const call = protocol(choice)(fields);
    const body = encode(fields, choice.version);
    // As much of kafkajs's Encoder as its callers look at.
    if (body) call.request.encode = () => ({ buf: body, buffer: body });
    return call;
  };
}
