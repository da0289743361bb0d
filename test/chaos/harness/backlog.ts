import { eventually } from '../../support/eventually.js';
import type { Installation } from '../../support/installation.js';

const TIERS = ['1s', '10s', '1m', '5m', '15m', '1h'].map((tier) => `retry.${tier}`);
const GROUPS = { router: ['events'], sender: ['commands', 'deliveries', ...TIERS] };
const PROJECTED = ['events', 'attempts', 'webhooks'];
const DEADLINE_MS = 120_000;

/** The end offset of every partition of these topics, by `topic/partition`. */
export async function endsOf(mlnd: Installation, admin, topics: string[]) {
  const ends = new Map<string, number>();
  for (const topic of topics) {
    for (const { partition, high } of await admin.fetchTopicOffsets(mlnd.env.MLND_TOPIC_PREFIX + topic)) {
      ends.set(`${topic}/${partition}`, Number(high));
    }
  }
  return ends;
}

async function commitsOf(mlnd: Installation, admin, group: string) {
  const prefix = mlnd.env.MLND_TOPIC_PREFIX;
  const topics = await admin.fetchOffsets({ groupId: `${prefix}mlnd-${group}` });
  return topics.flatMap(({ topic, partitions }) =>
    partitions.map(({ partition, offset }) => [`${topic.slice(prefix.length)}/${partition}`, Number(offset)]),
  );
}

function assertAtEnd(who: string, positions: [string, number][], ends: Map<string, number>) {
  const reached = new Map(positions);
  const behind = [...ends].filter(([place, end]) => (reached.get(place) ?? 0) < end);
  const gaps = behind.map(([place, end]) => `${place} at ${reached.get(place)} of ${end}`);
  if (gaps.length > 0) throw new Error(`The ${who} has not finished: ${gaps.join(', ')}`);
}

/**
 * Waits until the installation itself holds that nothing is left to do: every commit and checkpoint is at its
 * topic's end. What has not arrived by then is lost, and no repeat can follow.
 */
export async function untilAtRest(mlnd: Installation) {
  await mlnd.kafka.administer(async (admin) => {
    for (const [group, topics] of Object.entries(GROUPS)) {
      await eventually(async () => {
        // Commits first: an end that is read later and still equal shows that nothing was added in between.
        assertAtEnd(group, await commitsOf(mlnd, admin, group), await endsOf(mlnd, admin, topics));
      }, DEADLINE_MS);
    }
    await eventually(async () => {
      const rows = await mlnd.sql('SELECT * FROM mlnd.checkpoints');
      const checkpoints = rows.map((row) => [`${row.topic}/${row.log_partition}`, Number(row.log_offset)]);
      assertAtEnd('projector', checkpoints, await endsOf(mlnd, admin, PROJECTED));
    }, DEADLINE_MS);
  });
}
