import type { ChangeEvent, ComponentProps } from 'react';
import { useText } from '../i18n/language.js';
import { Field } from '../ui/field.js';
import type { Draft, Editing } from './draft.js';

type TextName = { [Name in keyof Draft]: string extends Draft[Name] ? Name : never }[keyof Draft];

type DraftInputProps = Editing & ComponentProps<'input'> & { name: TextName; isMultiline?: boolean };

/** A field of the draft that is typed, with its label, its hint and the API's objection. */
export function DraftInput({ draft, change, errorOf, name, isMultiline, ...input }: DraftInputProps) {
  const t = useText();
  const bound = {
    dir: 'ltr',
    autoComplete: 'off',
    spellCheck: false,
    value: draft[name],
    onChange: ({ target }: ChangeEvent<{ value: string }>) => change({ [name]: target.value }),
  };
  return (
    <Field label={t.fields[name]} hint={t.hints[name]} error={errorOf(name)}>
      {(control) =>
        isMultiline ? (
          <textarea {...control} {...bound} rows={2} />
        ) : (
          <input {...control} {...bound} {...input} />
        )
      }
    </Field>
  );
}
