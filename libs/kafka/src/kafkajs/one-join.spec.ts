import { expect, it, vi } from 'vitest';
import './index.js';
import { internal, prototypeOf } from './internals.js';

const { createErrorFromCode } = internal('protocol/error');
const { isRebalancing, KafkaJSStaleTopicMetadataAssignment } = internal('errors');
const NOT_LEADER_FOR_PARTITION = 6;

const groupWhoseFetchFailed = (error) => {
  const group = { cluster: { refreshMetadata: vi.fn() }, joinAndSync: vi.fn() };
  return { ...group, recovery: prototypeOf('consumer/consumerGroup').recoverFromFetch.call(group, error) };
};

it('finds a moved leader without joining again', async () => {
  const { recovery, cluster, joinAndSync } = groupWhoseFetchFailed(
    createErrorFromCode(NOT_LEADER_FOR_PARTITION),
  );
  await recovery;
  expect(cluster.refreshMetadata).toHaveBeenCalledOnce();
  expect(joinAndSync).not.toHaveBeenCalled();
});

it('has the runner join again when a topic has grown', async () => {
  const { recovery, joinAndSync } = groupWhoseFetchFailed(new KafkaJSStaleTopicMetadataAssignment('grown'));
  await expect(recovery).rejects.toSatisfy(isRebalancing);
  expect(joinAndSync).not.toHaveBeenCalled();
});
