import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { api, bodyOf } from '../api/client.js';
import { SLOW_MS } from '../api/queries.js';
import type { Schemas } from '../api/types.js';
import { CodeBlock } from '../code/code-block.js';
import { useQueryState } from '../filters/query-state.js';
import { useText } from '../i18n/language.js';
import { Writable } from '../session/writable.js';
import { NotFound } from '../shell/dead-ends.js';
import { Copyable } from '../ui/copy.js';
import { Chips, Facts } from '../ui/facts.js';
import { PageHeader } from '../ui/page-header.js';
import { Loaded } from '../ui/states.js';
import { Moment } from '../ui/time.js';
import { Deliveries } from './deliveries.js';
import { Replay } from './replay.js';

/** A producer may write `null`, `0` or Go's zero time for a part that is absent. */
const textIn = (value: unknown) =>
  typeof value === 'string' && value !== '0001-01-01T00:00:00Z' ? value : '';

function Mail({ mail }: { mail: Schemas['MailDetail'] }) {
  const t = useText();
  const [text, html] = [textIn(mail.data.text), textIn(mail.data.html)];
  const attachments = Array.isArray(mail.data.attachments) ? mail.data.attachments : [];

  return (
    <div className="narrow stack">
      <PageHeader back={{ to: '/inbound', label: t.nav.inbound }} title={mail.subject || t.inbound.noSubject}>
        <Writable>
          <Replay messageId={mail.messageId} />
        </Writable>
      </PageHeader>
      <div className="card padded stack">
        <Facts
          of={{
            [t.inbound.from]: mail.from && <code>{mail.from}</code>,
            [t.inbound.to]: <Chips values={mail.data.to} />,
            [t.inbound.received]: <Moment at={mail.receivedAt} />,
            [t.terms.messageId]: <Copyable text={mail.messageId} what={t.terms.messageId} />,
            [t.inbound.attachments]: attachments.length > 0 && (
              <ul>
                {attachments.map(({ id, filename, size, download_url }, index) => (
                  <li key={index} className="row">
                    <a className="download" href={download_url} download>
                      <Download /> <bdi>{textIn(filename) || id}</bdi>
                    </a>
                    {Number(size) > 0 && <span className="muted small">{t.bytes(Number(size))}</span>}
                  </li>
                ))}
              </ul>
            ),
          }}
        />
        {text && <CodeBlock title={t.inbound.text} text={text} format="prose" />}
        {html && <CodeBlock title={t.inbound.html} text={html} format="plain" />}
      </div>
      <section className="card padded stack">
        <h2>{t.inbound.deliveries}</h2>
        <Deliveries attempts={mail.deliveries} />
      </section>
    </div>
  );
}

export function MailPage() {
  const { id: messageId = '' } = useQueryState(['id']).values;
  const query = useQuery({
    queryKey: ['mail', messageId],
    queryFn: () => bodyOf(api.GET('/v1/inbound/{messageId}', { params: { path: { messageId } } })),
    enabled: messageId !== '',
    // It also renews the download links, which last 15 minutes.
    refetchInterval: SLOW_MS,
  });
  return messageId ? <Loaded query={query}>{(mail) => <Mail mail={mail} />}</Loaded> : <NotFound />;
}
