import type { KafkaClient } from '../kafka-client.js';
import { commitsOf, lostPosition, offsetIn } from '../positions.js';
import { type Group, GROUPS, type Position } from '../topics.js';

/** Where to go on when Kafka has forgotten a position: at either end, or at a time in epoch milliseconds. */
export type MissingOffsets = 'earliest' | 'latest' | number;

/** Commits a position wherever a group has none. It guesses only where no guess can lose or resend anything. */
export async function seedOffsets(kafka: KafkaClient, choice: MissingOffsets | undefined): Promise<void> {
  const hasWebhooks = (await kafka.offsets(['webhooks'], 'latest')).some(({ offset }) => offset > 0);

  for (const group of ['router', 'sender'] as const) {
    const missing = (await commitsOf(kafka, group)).filter(({ offset }) => offset === undefined);
    if (missing.length === 0) continue;

    // Before the first webhook no event is owed to anyone, but a command may be waiting to create it.
    const where = choice ?? (group === 'router' && !hasWebhooks ? 'latest' : 'earliest');
    const doubtful = missing.find(({ high }) => high > 0);
    if (choice === undefined && hasWebhooks && doubtful) throw lostPosition(kafka, group, doubtful);

    const chosen = await kafka.offsets(GROUPS[group], where);
    await commitWithoutJoining(
      kafka,
      group,
      missing.map((place) => {
        const offset = offsetIn(chosen, place);
        return { ...place, offset: offset < 0 ? place.high : offset };
      }),
    );
  }
}

/** Kafka takes such a commit only while the group has no members. */
function commitWithoutJoining(kafka: KafkaClient, group: Group, positions: Position[]): Promise<unknown> {
  const groupId = kafka.groupIdOf(group);
  return kafka.ask(GROUPS[group], async (cluster) =>
    (await cluster.findGroupCoordinator({ groupId })).offsetCommit({
      groupId,
      groupGenerationId: -1,
      memberId: '',
      topics: positions.map(({ topic, partition, offset }) => ({
        topic: kafka.nameOf(topic),
        partitions: [{ partition, offset: String(offset) }],
      })),
    }),
  );
}
