import { Paperclip } from 'lucide-react';
import { Link } from 'react-router';
import { api, bodyOf } from '../api/client.js';
import { usePages } from '../api/queries.js';
import type { Schemas } from '../api/types.js';
import { Filters, NoRows, usePeriodFilters } from '../filters/filters.js';
import { useQueryState } from '../filters/query-state.js';
import { useText } from '../i18n/language.js';
import { toMail } from '../links.js';
import { PageHeader } from '../ui/page-header.js';
import { Loaded, LoadOlder } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Moment } from '../ui/time.js';

function Row({ messageId, subject, from, to, attachmentCount, receivedAt }: Schemas['Mail']) {
  const t = useText();
  return (
    <tr>
      <td>
        <div className="subject">
          <Link className="row-link clipped" dir="auto" to={toMail(messageId)}>
            {subject || t.inbound.noSubject}
          </Link>
          {attachmentCount > 0 && <Paperclip aria-label={t.inbound.attachments} />}
        </div>
      </td>
      <td>
        <code className="clipped">{from}</code>
      </td>
      <td className="muted minor">
        <code className="clipped">{to.join(', ')}</code>
      </td>
      <td className="muted">
        <Moment at={receivedAt} />
      </td>
    </tr>
  );
}

export function InboundPage() {
  const t = useText();
  const filters = useQueryState(['domain', 'since', 'until']);
  const query = usePages(['inbound', filters.values], (paging) =>
    bodyOf(api.GET('/v1/inbound', { params: { query: { ...filters.values, ...paging } } })),
  );

  return (
    <>
      <PageHeader title={t.nav.inbound} intro={t.inbound.intro} />
      <Filters
        state={filters}
        fields={{ domain: { label: t.terms.domain, takes: 'text' }, ...usePeriodFilters() }}
      />
      <div className="card">
        <Loaded query={query}>
          {(mails) =>
            mails.length === 0 ? (
              <NoRows isFiltered={filters.isSet} title={t.inbound.empty} />
            ) : (
              <Table
                kind="mails"
                columns={[t.inbound.subject, t.inbound.from, t.inbound.to, t.inbound.received]}
              >
                {mails.map((mail, index) => (
                  <Row key={index} {...mail} />
                ))}
              </Table>
            )
          }
        </Loaded>
        <LoadOlder query={query} />
      </div>
    </>
  );
}
