import { OperatorError } from '@mlnd/runtime';
import type { KafkaClient } from './kafka-client.js';
import { isDenied } from './security.js';
import type { Group } from './topics.js';

/** kafkajs reports a denied group as a missing coordinator, which would be retried for ever. */
export async function checkGroupAccess(kafka: KafkaClient): Promise<void> {
  for (const groupId of (['router', 'sender', 'reader-'] as const).map(kafka.groupIdOf)) {
    const asked = kafka.ask([], async (cluster) => {
      const broker = (await cluster.findControllerBroker()) as unknown as {
        findGroupCoordinator(request: object): Promise<unknown>;
      };
      return broker.findGroupCoordinator({ groupId });
    });
    // Any other failure passes, such as a coordinator that is being elected.
    if (await asked.then(() => false, isDenied)) {
      await kafka.close();
      const prefix = kafka.groupIdOf('reader-').replace(/reader-$/, '');
      throw new OperatorError(`Kafka denies this account the group ${groupId}: allow Read on ${prefix}*`);
    }
  }
}

export async function membersOf(kafka: KafkaClient, group: Group): Promise<number> {
  const { groups } = await kafka.administer((admin) => admin.describeGroups([kafka.groupIdOf(group)]));
  return groups[0]?.members.length ?? 0;
}
