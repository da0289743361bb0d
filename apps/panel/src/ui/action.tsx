import type { ComponentProps } from 'react';

type ActionProps = ComponentProps<'button'> & { isBusy: boolean; look?: 'primary' | 'danger' };

/** A button that ignores presses while its work goes on. A disabled one would drop the keyboard's focus. */
export function Action({ isBusy, look, onClick, ...button }: ActionProps) {
  return (
    <button
      {...button}
      className={`button ${look ?? ''}`}
      aria-busy={isBusy}
      aria-disabled={isBusy}
      onClick={isBusy ? (event) => event.preventDefault() : onClick}
    />
  );
}
