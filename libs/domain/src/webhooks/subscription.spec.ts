import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from './settings.js';
import { contradictionIn, filterOf } from './subscription.js';

const bounce = { type: 'message.bounced', product: 'marketing', domain: 'acme.example', recipients: null };
const suspension = { type: 'account.suspended', product: null, domain: null, recipients: null };
const mailTo = (...recipients) => ({ ...bounce, type: 'inbound.received', product: 'inbound', recipients });
const only = (...domains) => ({ domainScope: 'selected', domains });
const refuser = (filters, event) => filterOf({ ...DEFAULT_SETTINGS, ...filters })(event);

describe('a subscription', () => {
  it.each([
    [{}, bounce],
    [{}, mailTo('kim@acme.example')],
    [{ eventTypes: ['message.*'] }, bounce],
    [{ eventTypes: ['message.failed', 'message.bounced'], products: ['marketing'] }, bounce],
    [{ domains: ['other.example'] }, bounce],
    [only('bücher.example'), { ...bounce, domain: 'xn--bcher-kva.example' }],
    [only('xn--bcher-kva.example'), { ...bounce, domain: 'bücher.example' }],
    [{ ...only('other.example'), products: ['inbound'] }, suspension],
    [{ inboundRoutes: ['sales@*'] }, bounce],
    [{ inboundRoutes: ['x', 'Ticket+*@acme.example'] }, mailTo('a@b', 'ticket+7@ACME.example')],
  ])('of %j wants %j', (filters, event) => expect(refuser(filters, event)).toBeUndefined());

  it.each([
    ['eventTypes', { eventTypes: ['message.failed', 'inbound.*'] }, bounce],
    ['products', { products: ['transactional', 'inbound'] }, bounce],
    ['domains', only('other.example'), bounce],
    ['domains', only('acme.example'), { ...bounce, domain: 'mail.acme.example' }],
    ['inboundRoutes', { inboundRoutes: ['kim@acme.example'] }, mailTo('hakim@acme.example')],
    [
      'inboundRoutes',
      { inboundRoutes: ['*@acme.example'] },
      mailTo('kim@acme.example.org', 'kim@acme-example'),
    ],
  ])('turns an event away by %s: %j', (filter, filters, event) =>
    expect(refuser(filters, event)).toBe(filter),
  );

  it('matches a route as an anchored regular expression would', () => {
    const textOf = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
    fc.assert(
      fc.property(textOf('a', 'b', '*', '*'), textOf('a', 'b', 'A'), (route, address) => {
        const matches = new RegExp(`^${route.replaceAll('*', '.*')}$`, 'i').test(address);
        expect(refuser({ inboundRoutes: [route] }, mailTo(address)) === undefined).toBe(matches);
      }),
      { numRuns: 3000 },
    );
  });

  it('answers for a route on which a regular expression would never end', () =>
    expect(refuser({ inboundRoutes: [`${'*a'.repeat(100)}b`] }, mailTo('a'.repeat(1000)))).toBe(
      'inboundRoutes',
    ));
});

it.each([
  [only(), 'domains'],
  [{ eventTypes: ['message.*'], products: ['inbound'] }, 'products'],
  [{ eventTypes: ['inbound.received'], products: ['marketing'] }, 'products'],
  [{ eventTypes: ['account.*'], products: ['marketing'] }, undefined],
  [{ products: ['inbound'] }, undefined],
])('finds in %j a field that lets nothing match: %s', (filters, field) =>
  expect(contradictionIn({ ...DEFAULT_SETTINGS, ...filters })?.field).toBe(field),
);
