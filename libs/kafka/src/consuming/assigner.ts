import type { Assigner, Cluster } from 'kafkajs';
import { kafkajs } from '../kafkajs/index.js';

const NAME = 'MlndCoPartitioned';

/** Deals the partition numbers out evenly, and moves as few as it can from the members that `held` them. */
export function deal(partitionCount: number, held: Map<string, number[]>): Map<string, number[]> {
  const free = new Set(Array.from({ length: partitionCount }, (_, partition) => partition));
  // Those who hold the most get the shares that are one larger.
  const members = [...held].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.localeCompare(b));
  const hands = members.map(([memberId, partitions], rank) => {
    const share =
      Math.floor(partitionCount / members.length) + (rank < partitionCount % members.length ? 1 : 0);
    const kept = partitions.filter((partition) => free.has(partition)).slice(0, share);
    for (const partition of kept) free.delete(partition);
    return { memberId, share, kept };
  });
  const rest = [...free];
  return new Map(
    hands.map(({ memberId, share, kept }) => [memberId, [...kept, ...rest.splice(0, share - kept.length)]]),
  );
}

/** Gives a member the same partition numbers of every topic. kafkajs's own assigner would split them up. */
export function coPartitionedAssigner(cluster: Cluster, held: () => number[]): Assigner {
  const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;
  const countOf = (topic: string) => cluster.findTopicPartitionMetadata(topic).length;
  const heldBy = (metadata: Buffer) =>
    JSON.parse(String(MemberMetadata.decode(metadata)?.userData)) as number[];

  return {
    name: NAME,
    version: 0,
    protocol: ({ topics }) => ({
      name: NAME,
      metadata: MemberMetadata.encode({ version: 0, topics, userData: Buffer.from(JSON.stringify(held())) }),
    }),
    assign: async ({ members, topics }) => {
      const hands = deal(
        Math.max(...topics.map(countOf)),
        new Map(members.map(({ memberId, memberMetadata }) => [memberId, heldBy(memberMetadata)])),
      );
      return Array.from(hands, ([memberId, partitions]) => ({
        memberId,
        memberAssignment: MemberAssignment.encode({
          version: 0,
          assignment: Object.fromEntries(
            topics.map((topic) => [topic, partitions.filter((partition) => partition < countOf(topic))]),
          ),
          userData: Buffer.alloc(0),
        }),
      }));
    },
  };
}
