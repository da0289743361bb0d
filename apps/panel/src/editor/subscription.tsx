import { useCatalogue } from '../api/queries.js';
import { type EventType, PRODUCTS } from '../api/types.js';
import { useText } from '../i18n/language.js';
import { Badge } from '../ui/badge.js';
import { Choice, FieldGroup } from '../ui/field.js';
import { Loaded } from '../ui/states.js';
import type { Editing } from './draft.js';
import { DraftInput } from './draft-input.js';

const toggled = <Item,>(items: Item[], item: Item) =>
  items.includes(item) ? items.filter((each) => each !== item) : [...items, item];

const familyOf = ({ type }: EventType) => type.replace(/\..*/, '.*');

function Family({ family, types, draft, change }: Editing & { family: string; types: EventType[] }) {
  const t = useText();
  const isWhole = draft.eventTypes.includes(family);
  const bound = (pattern: string, isAvailable: boolean) => ({
    checked: draft.eventTypes.includes(pattern),
    // What was chosen while it was available can still be taken off.
    disabled: !isAvailable && !draft.eventTypes.includes(pattern),
    onChange: () => change({ eventTypes: toggled(draft.eventTypes, pattern) }),
  });

  return (
    <div className="family">
      <Choice
        {...bound(
          family,
          types.some(({ available }) => available),
        )}
        hint={t.editor.family}
      >
        <code>{family}</code>
      </Choice>
      {types.map((entry) => (
        <Choice
          key={entry.type}
          {...bound(entry.type, entry.available)}
          {...(isWhole && entry.available && { checked: true, disabled: true })}
          hint={t.meaningOf(entry)}
        >
          <code>{entry.type}</code>{' '}
          {!entry.available && <Badge tone="neutral">{t.catalogue.unavailable}</Badge>}
        </Choice>
      ))}
    </div>
  );
}

export function EventTypes(editing: Editing) {
  const t = useText();
  const catalogue = useCatalogue();
  const { draft, change, errorOf } = editing;
  const isAll = draft.eventTypes.includes('*');

  return (
    <FieldGroup label={t.fields.eventTypes} error={errorOf('eventTypes')}>
      <Choice
        type="radio"
        name="types"
        checked={isAll}
        onChange={() => change({ eventTypes: toggled(draft.eventTypes, '*') })}
      >
        {t.editor.allTypes}
      </Choice>
      <Choice
        type="radio"
        name="types"
        checked={!isAll}
        onChange={() => change({ eventTypes: toggled(draft.eventTypes, '*') })}
      >
        {t.editor.chosenTypes}
      </Choice>
      {!isAll && (
        <Loaded query={catalogue}>
          {(types) => (
            <div className="families">
              {[...new Set(types.map(familyOf))].map((family) => (
                <Family
                  key={family}
                  {...editing}
                  family={family}
                  types={types.filter((type) => familyOf(type) === family)}
                />
              ))}
            </div>
          )}
        </Loaded>
      )}
    </FieldGroup>
  );
}

export function Products({ draft, change, errorOf }: Editing) {
  const t = useText();
  return (
    <FieldGroup label={t.fields.products} error={errorOf('products')}>
      <div className="row spaced">
        {PRODUCTS.map((product) => (
          <Choice
            key={product}
            checked={draft.products.includes(product)}
            onChange={() => change({ products: toggled(draft.products, product) })}
          >
            {t.products[product]}
          </Choice>
        ))}
      </div>
    </FieldGroup>
  );
}

export function Domains(editing: Editing) {
  const t = useText();
  const { draft, change, errorOf } = editing;
  return (
    <FieldGroup label={t.fields.domainScope} error={errorOf('domainScope')}>
      <div className="row spaced">
        {(['all', 'selected'] as const).map((domainScope) => (
          <Choice
            key={domainScope}
            type="radio"
            name="scope"
            checked={draft.domainScope === domainScope}
            onChange={() => change({ domainScope })}
          >
            {domainScope === 'all' ? t.editor.allDomains : t.editor.chosenDomains}
          </Choice>
        ))}
      </div>
      {(draft.domainScope === 'selected' || errorOf('domains')) && (
        <DraftInput {...editing} name="domains" isMultiline />
      )}
    </FieldGroup>
  );
}
