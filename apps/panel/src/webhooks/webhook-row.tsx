import { useEffect, useRef, useState } from 'react';
import { Link } from 'react-router';
import { SLOW_MS } from '../api/queries.js';
import type { Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { toWebhook } from '../links.js';
import { Bars, totalOf } from '../stats/bars.js';
import { type Range, useStats } from '../stats/use-stats.js';
import { Relative } from '../ui/time.js';
import { Health, nameOf } from './health.js';

function useIsInSight() {
  const row = useRef<HTMLTableRowElement>(null);
  const [isInSight, setInSight] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setInSight(entries.at(-1)?.isIntersecting === true),
    );
    if (row.current) observer.observe(row.current);
    return () => observer.disconnect();
  }, []);
  return [row, isInSight] as const;
}

export function WebhookRow({ webhook, range }: { webhook: Webhook; range: Range }) {
  const t = useText();
  const [row, isInSight] = useIsInSight();
  // Charts for all 100 webhooks would spend a whole second of the tenant's requests.
  const { data: stats, isError } = useStats(webhook.id, range, {
    refetchInterval: SLOW_MS,
    enabled: isInSight,
  });

  return (
    <tr ref={row}>
      <td>
        <Link className="row-link clipped" dir="auto" to={toWebhook(webhook.id)}>
          {nameOf(webhook)}
        </Link>
        <code className="muted clipped">{webhook.url}</code>
      </td>
      <td>
        <Health webhook={webhook} />
      </td>
      <td className="muted">
        <span className="cell-name">{t.chart.lastSuccess}</span>
        {stats && (stats.lastSuccessAt ? <Relative at={stats.lastSuccessAt} /> : t.never)}
        {!stats && isError && t.states.failed}
      </td>
      <td>
        <div className="sparkline">
          <div>{stats && <Bars stats={stats} />}</div>
          <span className="muted">{stats && t.number(totalOf(stats))}</span>
        </div>
      </td>
    </tr>
  );
}
