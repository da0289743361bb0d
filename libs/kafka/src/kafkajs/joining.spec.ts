import { expect, it, vi } from 'vitest';
import './index.js';
import { internal, prototypeOf } from './internals.js';

const { createErrorFromCode } = internal('protocol/error');
const { isRebalancing, KafkaJSStaleTopicMetadataAssignment } = internal('errors');
const NOT_LEADER_FOR_PARTITION = 6;
const GROUP_LOAD_IN_PROGRESS = 14;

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

const joinWith = (retrier) => prototypeOf('consumer/consumerGroup').joinAndSync.call({ retrier });

it('tries a join again while the coordinator is loading', async () => {
  const join = vi.fn().mockRejectedValueOnce(createErrorFromCode(GROUP_LOAD_IN_PROGRESS));
  await joinWith(join);
  expect(join).toHaveBeenCalledTimes(2);
});

it('ends a join that keeps failing with an error after which the runner does not fetch', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValueOnce(-Infinity);
  const joined = joinWith(vi.fn().mockRejectedValue(createErrorFromCode(GROUP_LOAD_IN_PROGRESS)));
  clock.mockRestore();
  await expect(joined).rejects.toMatchObject({ retriable: false });
});
