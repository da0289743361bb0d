import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import type { Installation } from '../support/installation.js';
import type { Tenant } from '../support/tenant.js';
import { testsOn } from '../support/tests-on.js';

/** The running API's own description of itself. */
export async function referenceOf(mlnd: Installation) {
  const document = await (await fetch(`${mlnd.url}/openapi.json`)).json();
  const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
      pattern: new RegExp(`^${path.replaceAll(/\{\w+\}/g, '[^/?]+')}(\\?|$)`),
      scopes: operation.security?.flatMap(({ token }) => token) ?? [],
    })),
  );
  return { document, routes };
}

/** Makes each of a tenant's requests fail unless its status, type and body are as the reference says. */
export async function heldToReference(mlnd: Installation, tenant: Tenant) {
  const { document, routes } = await referenceOf(mlnd);
  const ajv = new Ajv2020({ strict: false, formats: { uri: /^https?:/, 'date-time': /^\d{4}-.+\.\d{3}Z$/ } });
  const send = tenant.request.bind(tenant);

  tenant.request = async (method, path, ...more) => {
    const answer = await send(method, path, ...more);
    const route = routes.find((each) => each.method === method && each.pattern.test(path));
    if (!route) return answer;

    const label = `${method} ${route.path} answered ${answer.status} ${answer.text}`;
    expect(Object.keys(route.responses), label).toContain(String(answer.status));
    const { content = {} } = route.responses[answer.status];
    const type = answer.headers.get('content-type')?.split(';')[0];
    expect(Object.keys(content)[0], label).toBe(type);
    if (!type) return answer;

    const key = `${route.operationId}-${answer.status}`;
    if (!ajv.getSchema(key)) ajv.addSchema({ ...content[type].schema, components: document.components }, key);
    ajv.validate(key, answer.body);
    expect(ajv.errors, label).toBeNull();
    return answer;
  };
  return tenant;
}

/** An `it` with one retry and no rate limit to speak of, whose `tenant` is held to the reference. */
export const it = testsOn({
  settings: { MLND_TENANT_RATE_LIMIT: '100000', MLND_RETRY_SCHEDULE: '0s' },
}).extend({
  tenant: async ({ mlnd }, use) => use(await heldToReference(mlnd, await mlnd.tenant())),
});

/** What a refusal comes down to. */
export const refusalIn = ({ status, body }) => ({ status, field: body.field });
