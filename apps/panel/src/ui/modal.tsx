import { Dialog } from '@base-ui/react/dialog';
import { type ReactNode, useState } from 'react';
import { useText } from '../i18n/language.js';
import { Action } from './action.js';
import { Failure } from './states.js';

interface ModalProps {
  trigger: string;
  look?: 'primary' | 'danger';
  title: string;
  description: string;
  /** Mounted afresh each time that it opens. */
  children: (close: () => void) => ReactNode;
}

/** A button and the dialog that it opens. */
export function Modal({ trigger, look, title, description, children }: ModalProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Dialog.Root open={isOpen} onOpenChange={setOpen}>
      <Dialog.Trigger className={`button ${look === 'danger' ? 'cautious' : (look ?? '')}`}>
        {trigger}
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Viewport className="backdrop">
          <Dialog.Popup className="modal stack">
            <div className="stack tight">
              <Dialog.Title>{title}</Dialog.Title>
              <Dialog.Description className="muted">{description}</Dialog.Description>
            </div>
            {children(() => setOpen(false))}
          </Dialog.Popup>
        </Dialog.Viewport>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface ModalFormProps {
  action: string;
  look?: 'primary' | 'danger';
  change: { isPending: boolean; isSuccess: boolean; error: Error | null };
  onSubmit: (valueOf: (name: string) => string | undefined) => void;
  children?: ReactNode;
}

/** A dialog's fields and buttons. `onSubmit` reads an empty field as undefined. */
export function ModalForm({ action, look = 'primary', change, onSubmit, children }: ModalFormProps) {
  const t = useText();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        onSubmit((name) => (values.get(name) as string | null) || undefined);
      }}
    >
      {children}
      <Failure error={change.error} />
      <div className="row end">
        <Dialog.Close className="button">{change.isSuccess ? t.close : t.cancel}</Dialog.Close>
        <Action look={look} isBusy={change.isPending}>
          {action}
        </Action>
      </div>
    </form>
  );
}
