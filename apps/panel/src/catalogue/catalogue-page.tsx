import { Link, useParams } from 'react-router';
import { useCatalogue } from '../api/queries.js';
import type { EventType } from '../api/types.js';
import { CodeBlock } from '../code/code-block.js';
import { useText } from '../i18n/language.js';
import { NotFound } from '../shell/dead-ends.js';
import { Badge } from '../ui/badge.js';
import { PageHeader } from '../ui/page-header.js';
import { Pane } from '../ui/pane.js';
import { Loaded } from '../ui/states.js';

function Entry({ entry }: { entry: EventType }) {
  const t = useText();
  return (
    <>
      <div className="stack tight">
        <div className="row">
          <h2>
            <code>{entry.type}</code>
          </h2>
          <Badge tone="neutral">{t.catalogue.version(entry.schemaVersion)}</Badge>
          {!entry.available && <Badge tone="warning">{t.catalogue.unavailable}</Badge>}
        </div>
        <p className="muted">{t.meaningOf(entry)}</p>
      </div>
      <CodeBlock title={t.catalogue.example} text={JSON.stringify(entry.example, null, 2)} format="json" />
      <CodeBlock title={t.catalogue.schema} text={JSON.stringify(entry.schema, null, 2)} format="json" />
    </>
  );
}

function Catalogue({ entries }: { entries: EventType[] }) {
  const t = useText();
  const { type } = useParams();
  const shown = type ? entries.find((entry) => entry.type === type) : entries[0];
  if (!shown) return <NotFound />;

  return (
    <div className="split" data-open={type !== undefined}>
      <ul className="card">
        {entries.map((entry) => (
          <li key={entry.type} className="entry compact">
            <div>
              <Link
                className="row-link"
                to={`/event-types/${entry.type}`}
                aria-current={entry === shown}
                preventScrollReset
              >
                <code>{entry.type}</code>
              </Link>
              <p className="muted small">{t.meaningOf(entry)}</p>
            </div>
            {!entry.available && <Badge tone="neutral">{t.catalogue.unavailable}</Badge>}
          </li>
        ))}
      </ul>
      <Pane key={shown.type} label={shown.type} closeTo={type && '/event-types'}>
        <Entry entry={shown} />
      </Pane>
    </div>
  );
}

export function CataloguePage() {
  const t = useText();
  return (
    <>
      <PageHeader title={t.nav.catalogue} intro={t.catalogue.intro} />
      <Loaded query={useCatalogue()}>{(entries) => <Catalogue entries={entries} />}</Loaded>
    </>
  );
}
