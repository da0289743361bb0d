import { randomBytes, randomInt } from 'node:crypto';
import { type EventType, INBOUND, type Product, sampleEvent } from '@mlnd/domain';

const PEOPLE = ['kim@example.org', 'amir@example.net', 'sofia@example.com', 'wei@example.org'];
const SUBJECTS = ['Where is my order?', 'Re: Your invoice for March', 'سلام، یک سؤال دارم', 'Thanks! 🎉'];

type Step = [type: EventType, data?: object];

const DELIVERED: Step = ['message.delivered', { smtp_response: '250 2.0.0 OK' }];

/** What can become of a message, in order. */
const STORIES: [Product, ...Step[]][] = [
  ['transactional', DELIVERED],
  [
    'transactional',
    ['message.deferred', { smtp_response: '451 4.7.1 greylisted, try again later' }],
    DELIVERED,
  ],
  ['marketing', ['message.bounced', { bounce_type: 'hard', smtp_response: '550 5.1.1 no such user' }]],
  ['inbound', [INBOUND]],
  [
    'transactional',
    ['message.bounced', { bounce_type: 'soft', smtp_response: '552 5.2.2 mailbox full' }],
    ['message.retried'],
    DELIVERED,
  ],
  ['marketing', DELIVERED, ['message.complained']],
];

const anyOf = (choices: string[]) => choices[randomInt(choices.length)];
const newId = () => randomBytes(6).toString('hex');

/** An endless day at a mail platform. */
export function* sampleTraffic(tenantId: string, attachment: object): Generator<object> {
  for (;;) {
    for (const [product, ...steps] of STORIES) {
      const [messageId, person] = [`${product[0]}_${newId()}`, anyOf(PEOPLE)];
      for (const [index, [type, data]] of steps.entries()) {
        const event = sampleEvent(type, { id: newId(), tenantId, product });
        const own =
          type === INBOUND
            ? { from: person, subject: anyOf(SUBJECTS), attachments: [attachment] }
            : { recipient: person, state_version: index + 1 };
        yield { ...event, data: { ...event.data, ...data, ...own, message_id: messageId } };
      }
    }
  }
}
