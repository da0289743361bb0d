import { Plus } from 'lucide-react';
import { Link } from 'react-router';
import { useWebhooks } from '../api/queries.js';
import type { Webhook } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { Writable } from '../session/writable.js';
import { RangeSelect } from '../stats/range-select.js';
import { useRange } from '../stats/use-stats.js';
import { PageHeader } from '../ui/page-header.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { WebhookRow } from './webhook-row.js';

const AddLink = ({ label }: { label: string }) => (
  <Writable>
    <Link className="button primary" to="/webhooks/new">
      <Plus /> {label}
    </Link>
  </Writable>
);

function WebhookTable({ webhooks }: { webhooks: Webhook[] }) {
  const t = useText();
  const [range, setRange] = useRange(webhooks);
  return (
    <>
      <div className="card-head">
        <h2>{t.list.count(webhooks.length)}</h2>
        <RangeSelect range={range} onChange={setRange} />
      </div>
      <Table
        kind="webhooks"
        columns={[t.list.endpoint, t.terms.status, t.chart.lastSuccess, t.list.attempts]}
      >
        {webhooks.map((webhook) => (
          <WebhookRow key={webhook.id} webhook={webhook} range={range} />
        ))}
      </Table>
    </>
  );
}

export function WebhooksPage() {
  const t = useText();
  const query = useWebhooks();
  return (
    <>
      <PageHeader title={t.nav.webhooks} intro={t.list.intro}>
        {query.data?.length !== 0 && <AddLink label={t.list.add} />}
      </PageHeader>
      <div className="card">
        <Loaded query={query}>
          {(webhooks) =>
            webhooks.length > 0 ? (
              <WebhookTable webhooks={webhooks} />
            ) : (
              <Empty title={t.list.empty} hint={t.list.emptyHint}>
                <AddLink label={t.list.first} />
              </Empty>
            )
          }
        </Loaded>
      </div>
    </>
  );
}
