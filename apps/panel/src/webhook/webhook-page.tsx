import { Link, NavLink, Outlet, useMatch, useParams } from 'react-router';
import { LIVE_MS, useWebhook } from '../api/queries.js';
import type { Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { toWebhook } from '../links.js';
import { PauseNotice } from '../recovery/pause-notice.js';
import { RecoveryNotice } from '../recovery/recovery-notice.js';
import { Writable } from '../session/writable.js';
import { OutcomeChart } from '../stats/outcome-chart.js';
import { RangeSelect } from '../stats/range-select.js';
import { MAX_UNDELIVERED, useRange, useStats } from '../stats/use-stats.js';
import { Copyable } from '../ui/copy.js';
import { PageHeader } from '../ui/page-header.js';
import { Loaded } from '../ui/states.js';
import { Relative } from '../ui/time.js';
import { Health, nameOf } from '../webhooks/health.js';
import { SendTest } from './send-test.js';

function Overview({ webhook }: { webhook: Webhook }) {
  const t = useText();
  const [range, setRange] = useRange([webhook]);
  const stats = useStats(webhook.id, range, { refetchInterval: 2 * LIVE_MS });
  const undelivered = stats.data?.undelivered;
  const { lastRecoveryId } = webhook;

  return (
    <>
      {!webhook.isActive && <PauseNotice webhook={webhook} undelivered={undelivered} />}
      {webhook.isActive && lastRecoveryId && (
        <RecoveryNotice
          key={lastRecoveryId}
          id={webhook.id}
          recoveryId={lastRecoveryId}
          undelivered={undelivered}
        />
      )}
      <section className="card padded overview" aria-label={t.chart.title}>
        <Loaded query={stats}>
          {(data) => (
            <OutcomeChart stats={data} control={<RangeSelect range={range} onChange={setRange} />}>
              <div className="apart">
                <dt>{t.chart.undelivered}</dt>
                <dd>
                  <Link to={`${toWebhook(webhook.id)}/events?status=undelivered`} preventScrollReset>
                    {t.number(data.undelivered)}
                    {data.undelivered >= MAX_UNDELIVERED && '+'}
                  </Link>
                </dd>
              </div>
              <div>
                <dt>{t.chart.lastSuccess}</dt>
                <dd>{data.lastSuccessAt ? <Relative at={data.lastSuccessAt} /> : t.never}</dd>
              </div>
            </OutcomeChart>
          )}
        </Loaded>
      </section>
    </>
  );
}

export function WebhookPage() {
  const t = useText();
  const { webhookId = '' } = useParams();
  const path = toWebhook(webhookId);
  const isOnAttempt = useMatch('/webhooks/:id/attempts/*') !== null;

  return (
    <Loaded key={webhookId} query={useWebhook(webhookId)}>
      {(webhook) => (
        <>
          <PageHeader
            back={{ to: '/webhooks', label: t.nav.webhooks }}
            title={nameOf(webhook)}
            badge={<Health webhook={webhook} />}
            intro={<Copyable text={webhook.url} what={t.fields.url} />}
          >
            <Writable>
              <Link className="button" to={`${path}/edit`}>
                {t.webhook.edit}
              </Link>
              <SendTest webhook={webhook} />
            </Writable>
          </PageHeader>
          <Overview webhook={webhook} />
          <nav className="tabs ruled" aria-label={t.webhook.views}>
            <NavLink to={path} end={!isOnAttempt} preventScrollReset>
              {t.webhook.attempts}
            </NavLink>
            <NavLink to={`${path}/events`} preventScrollReset>
              {t.webhook.events}
            </NavLink>
            <NavLink to={`${path}/settings`} preventScrollReset>
              {t.webhook.settings}
            </NavLink>
          </nav>
          <Outlet context={webhook} />
        </>
      )}
    </Loaded>
  );
}
