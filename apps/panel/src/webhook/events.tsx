import { Link, useOutletContext } from 'react-router';
import { api, bodyOf } from '../api/client.js';
import { useAvailableTypes, usePages } from '../api/queries.js';
import type { Webhook } from '../api/types.js';
import { Filters, NoRows, usePeriodFilters } from '../filters/filters.js';
import { useQueryState } from '../filters/query-state.js';
import { useText } from '../i18n/language.js';
import { toDelivery } from '../links.js';
import { MessageLink } from '../mail/message-link.js';
import { StartRecovery } from '../recovery/start-recovery.js';
import { Writable } from '../session/writable.js';
import { Badge } from '../ui/badge.js';
import { selfLabelled } from '../ui/field.js';
import { Loaded, LoadOlder } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Moment } from '../ui/time.js';

const TONES = { delivered: 'good', pending: 'warning', failed: 'bad', missed: 'neutral' } as const;

export function Events() {
  const t = useText();
  const { id, isActive } = useOutletContext<Webhook>();
  const filters = useQueryState(['status', 'eventType', 'since', 'until']);
  const query = usePages(['events', id, filters.values], (paging) =>
    bodyOf(
      api.GET('/v1/webhooks/{id}/events', {
        params: { path: { id }, query: { ...(filters.values as object), ...paging } },
      }),
    ),
  );
  const fields = {
    status: { label: t.terms.status, takes: t.events.statuses },
    eventType: { label: t.terms.eventType, takes: selfLabelled(useAvailableTypes()) },
    ...usePeriodFilters(),
  };

  return (
    <>
      <div className="toolbar">
        <Filters state={filters} fields={fields} />
        <Writable>{isActive && <StartRecovery id={id} />}</Writable>
      </div>
      <div className="card">
        <Loaded query={query}>
          {(events) =>
            events.length === 0 ? (
              <NoRows isFiltered={filters.isSet} title={t.events.empty} />
            ) : (
              <Table
                kind="events"
                columns={[
                  t.terms.eventType,
                  t.terms.status,
                  t.terms.messageId,
                  t.terms.eventId,
                  t.terms.time,
                ]}
              >
                {events.map(({ eventId, eventType, status, messageId, createdAt }) => (
                  <tr key={eventId}>
                    <td>
                      {/* A missed event has no attempts to show. */}
                      {status === 'missed' ? (
                        <code>{eventType}</code>
                      ) : (
                        <Link className="row-link" to={toDelivery(id, eventId)} preventScrollReset>
                          <code>{eventType}</code>
                        </Link>
                      )}
                    </td>
                    <td>
                      <Badge tone={TONES[status]}>{t.events.statuses[status]}</Badge>
                    </td>
                    <td>{messageId && <MessageLink type={eventType} id={messageId} />}</td>
                    <td className="muted minor">
                      <code className="clipped">{eventId}</code>
                    </td>
                    <td className="muted">
                      <Moment at={createdAt} />
                    </td>
                  </tr>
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
