import { type ComponentProps, type ReactNode, useId } from 'react';

interface Described {
  label: string;
  hint?: string;
  error?: string;
}

type Control = { id: string; 'aria-describedby': string; 'aria-invalid': boolean };

const Notes = ({ id, hint, error }: Omit<Described, 'label'> & { id: string }) => (
  <div id={id} className="notes">
    {error && (
      <p className="field-error" role="alert">
        <bdi>{error}</bdi>
      </p>
    )}
    {hint && <p className="muted small">{hint}</p>}
  </div>
);

/** One control with its label, hint and error. */
export function Field({
  label,
  children,
  ...notes
}: Described & { children: (control: Control) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': `${id}-notes`, 'aria-invalid': notes.error !== undefined })}
      <Notes id={`${id}-notes`} {...notes} />
    </div>
  );
}

/** Several controls that make up one value. */
export function FieldGroup({ label, children, ...notes }: Described & { children: ReactNode }) {
  const id = useId();
  return (
    <fieldset className="field" aria-describedby={id}>
      <legend>{label}</legend>
      {children}
      <Notes id={id} {...notes} />
    </fieldset>
  );
}

export function Choice({
  children,
  hint,
  type = 'checkbox',
  ...input
}: ComponentProps<'input'> & { hint?: string }) {
  return (
    <label className="choice">
      <input type={type} {...input} />
      <span>
        {children} {hint && <span className="muted small choice-hint">{hint}</span>}
      </span>
    </label>
  );
}

/** Takes the labels by value. */
export const Options = ({ labels }: { labels: Record<string, string> }) =>
  Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

export const selfLabelled = (values: string[]) => Object.fromEntries(values.map((value) => [value, value]));
