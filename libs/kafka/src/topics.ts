import { TIERS } from '@mlnd/domain';

export const TIER_TOPICS = TIERS.map(({ topic }) => topic);

/** The sender's inputs. One dispatcher gets the same partition of each, and so owns its webhooks. */
export const WORK_TOPICS = ['commands', 'deliveries', ...TIER_TOPICS] as const;

export const WEBHOOK_TOPICS = [...WORK_TOPICS, 'attempts', 'webhooks'] as const;
export const TOPICS = [...WEBHOOK_TOPICS, 'events', 'events.dead', 'notifications'] as const;

/** A topic's name without the installation's prefix. */
export type Topic = (typeof TOPICS)[number];

/** How long a topic holds a record back on purpose. */
export const holdOf = (topic: Topic) => TIERS.find((tier) => tier.topic === topic)?.holdMs ?? 0;

/** What Postgres is made from. */
export const PROJECTED_TOPICS = ['webhooks', 'events', 'attempts'] as const;

/** The consumer groups that commit offsets, and what each reads. */
export const GROUPS = { router: ['events'], sender: WORK_TOPICS } as const;
export type Group = keyof typeof GROUPS;

export interface TopicPartition {
  topic: Topic;
  partition: number;
}

/** The offset of the next record to read in a partition. */
export interface Position extends TopicPartition {
  offset: number;
}

export const keyOfPartition = ({ topic, partition }: TopicPartition) => `${topic}/${partition}`;

/** A webhook's id is random hex digits after `wh_`, so it is its own hash. */
export const partitionOfWebhook = (webhookId: string, partitions: number) =>
  parseInt(webhookId.slice(3, 11), 16) % partitions;
