import { ListFilter } from 'lucide-react';
import { useState } from 'react';
import { useText } from '../i18n/language.js';
import { Field, Options } from '../ui/field.js';
import { Empty } from '../ui/states.js';
import { fromLocalInput, toLocalInput } from './local-time.js';
import type { QueryState } from './query-state.js';

interface Filter {
  label: string;
  /** What is typed, or the choices' labels by value. */
  takes: 'text' | 'number' | 'time' | Record<string, string>;
}

function FilterField({
  label,
  takes,
  value,
  onChange,
}: Filter & { value: string; onChange(this: void, value: string): void }) {
  const t = useText();
  const [draft, setDraft] = useState<string>();

  function apply() {
    if (draft === undefined) return;
    onChange(takes === 'time' ? fromLocalInput(draft) : draft.trim());
    setDraft(undefined);
  }

  return (
    <Field label={label}>
      {(control) =>
        typeof takes === 'object' ? (
          <select {...control} value={value} onChange={(event) => onChange(event.target.value)}>
            <Options labels={{ '': t.filters.any, ...(value && { [value]: value }), ...takes }} />
          </select>
        ) : (
          <input
            {...control}
            type={takes === 'time' ? 'datetime-local' : takes}
            dir="ltr"
            spellCheck={false}
            value={draft ?? (takes === 'time' ? toLocalInput(value) : value)}
            onChange={(event) => setDraft(event.target.value)}
            onBlur={apply}
            onKeyDown={(event) => event.key === 'Enter' && apply()}
          />
        )
      }
    </Field>
  );
}

/** A choice applies at once, and typed text on Enter or on leaving it. At phone width they fold away. */
export function Filters<Name extends string>({
  state,
  fields,
}: {
  state: QueryState<Name>;
  fields: Record<Name, Filter>;
}) {
  const t = useText();
  const [isOpen, setOpen] = useState(state.isSet);
  return (
    <search className="filters" aria-label={t.filters.title}>
      <button className="button filters-toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ListFilter /> {t.filters.title}
      </button>
      <div className="filter-fields">
        {(Object.keys(fields) as Name[]).map((name) => (
          <FilterField
            key={name}
            {...fields[name]}
            value={state.values[name] ?? ''}
            onChange={(value) => state.set({ [name]: value } as Record<Name, string>)}
          />
        ))}
        {state.isSet && (
          <button className="button quiet" onClick={state.clear}>
            {t.filters.clear}
          </button>
        )}
      </div>
    </search>
  );
}

export function usePeriodFilters() {
  const { since, until } = useText().terms;
  return { since: { label: since, takes: 'time' }, until: { label: until, takes: 'time' } } as const;
}

/** An empty list, which is another matter when it is filtered. */
export function NoRows({ isFiltered, title, hint }: { isFiltered: boolean; title: string; hint?: string }) {
  const t = useText();
  return isFiltered ? <Empty title={t.filters.noMatch} /> : <Empty title={title} hint={hint} />;
}
