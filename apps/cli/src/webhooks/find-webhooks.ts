import { identifierSchema, instantSchema, isoTime, type Webhook } from '@mlnd/domain';
import { WebhookRow } from '@mlnd/read-model';
import type { DataSource } from 'typeorm';
import { parseOption } from '../option.js';

export interface Selection {
  tenant?: string;
  paused?: boolean;
  pausedSince?: string;
}

/** Checks the options at once, and gives the query that they stand for. */
export function webhooksMatching({ tenant, paused, pausedSince }: Selection) {
  const tenantId = parseOption('--tenant', identifierSchema.optional(), tenant);
  const since = parseOption('--paused-since', instantSchema.optional(), pausedSince) ?? (paused ? 0 : null);

  return async (database: DataSource): Promise<Webhook[]> => {
    const rows = await database.getRepository(WebhookRow).find({
      where: { deleted: false, ...(tenantId && { tenantId }) },
      order: { tenantId: 'ASC', createdAt: 'ASC', id: 'ASC' },
    });
    return rows
      .map(({ state }) => state)
      .filter(({ status }) => since === null || (status.kind === 'paused' && status.at >= since));
  };
}

export const summaryOf = ({ id, tenantId, settings, status, consecutiveFailures }: Webhook) => ({
  id,
  tenantId,
  url: settings.url,
  status: status.kind,
  consecutiveFailures,
  pausedAt: status.kind === 'paused' ? isoTime(status.at) : null,
  pausedReason: status.kind === 'paused' ? status.reason : null,
});
