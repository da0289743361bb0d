export const STORED_SECRET = `whsec_${'stored'.repeat(6)}`;
/** Stands for the receiver's origin, whose port differs on each run. */
export const STORED_ORIGIN = 'https://receiver.example';

export const STORED_SETTINGS = {
  MLND_MASTER_KEY: Buffer.alloc(32, 1).toString('base64'),
  MLND_PARTITIONS: '1',
  // So that the stored rows do not expire as the years pass.
  MLND_RETENTION: '36500d',
};

export const workGroupsOf = ({ env }) =>
  ['router', 'sender'].map((group) => `${env.MLND_TOPIC_PREFIX}mlnd-${group}`);
