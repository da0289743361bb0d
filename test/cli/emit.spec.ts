import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { install } from '../support/installation.js';

const event = (id, data = '"state_version":1') =>
  `{"id":"${id}","type":"message.delivered","tenant_id":"acme","product":"marketing","domain":"acme.example",` +
  `"data":{"message_id":"m",${data}}}`;

async function emptyTopic() {
  const mlnd = await install({ roles: [] });
  onTestFinished(() => mlnd.close());
  const published = async () => (await mlnd.kafka.read('events')).map(({ value }) => value.toString()).sort();
  return { mlnd, published };
}

it("publishes each event's bytes untouched, from a file with a BOM, CRLF and blank lines", async () => {
  const { mlnd, published } = await emptyTopic();
  const events = [
    event('a', '"state_version":1,"n":9007199254740993,"f":1.0,"10":2,"2":3,"s":"سلام \\u0000"'),
    event('b', '\n  "state_version" : 2\n'),
  ];
  const file = join(mlnd.env.MLND_DATA_DIR, 'my events.jsonl');
  await writeFile(file, `\uFEFF${events.join('\r\n\r\n')}\r\n`);

  expect(await mlnd.run(['emit', file])).toEqual({ code: 0, stdout: 'Published 2 events\n', stderr: '' });
  expect(await published()).toEqual(events);
});

it('publishes all of an array on standard input that takes many batches', async () => {
  const { mlnd, published } = await emptyTopic();
  const events = Array.from({ length: 3000 }, (_, id) =>
    event(id, `"state_version":1,"text":"${'x'.repeat(4000)}"`),
  );

  expect((await mlnd.run(['emit', '-'], {}, `[${events.join()}]`)).stdout).toBe('Published 3000 events\n');
  expect((await published()).join() === events.sort().join()).toBe(true);
});

it('publishes nothing of an invalid file or under --check, and a new message for each sample', async () => {
  const { mlnd, published } = await emptyTopic();
  const invalid = await mlnd.run(
    ['emit', '-'],
    {},
    `${event('a')}\n\n${event('b', '"state_version":"2"')}\n`,
  );
  expect(invalid).toEqual({
    code: 1,
    stdout: '',
    stderr:
      'mlnd: standard input, line 3: data.state_version must be a safe integer from 0. Nothing was published\n',
  });
  const checked = await mlnd.run(['emit', '-', '--check'], { KAFKA_BROKERS: undefined }, event('a'));
  expect(checked).toMatchObject({ code: 0, stdout: 'Checked 1 event: valid\n' });
  expect(await published()).toEqual([]);

  const sample = () => mlnd.run(['emit', '--sample', 'inbound.received', '--tenant', 'acme']);
  await Promise.all([sample(), sample()]);
  const [first, second] = (await published()).map((text) => JSON.parse(text));
  expect([first, second]).toMatchObject(Array(2).fill({ type: 'inbound.received', tenant_id: 'acme' }));
  expect(first.data.message_id).not.toBe(second.data.message_id);
});
