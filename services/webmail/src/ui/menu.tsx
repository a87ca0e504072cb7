/** A button that opens a list of choices. The browser's popover brings Escape, clicking outside and the return of focus. */
import type { LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type Ref, useId, useLayoutEffect, useRef, useState } from 'react';

const GAP = 6;

interface MenuProps {
  label: string;
  /** What the button shows. */
  face: ReactNode;
  className?: string;
  ref?: Ref<HTMLButtonElement>;
  children: ReactNode;
}

export function Menu({ label, face, className = 'icon-button', ref, children }: MenuProps) {
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);

  useLayoutEffect(() => {
    const menu = popover.current;
    if (!isOpen || !menu?.previousElementSibling) return;
    place(menu, menu.previousElementSibling.getBoundingClientRect());
    itemsOf(menu)[0]?.focus();
  }, [isOpen]);

  return (
    <>
      <button
        type="button"
        ref={ref}
        className={className}
        aria-label={label}
        title={label}
        aria-haspopup="menu"
        popoverTarget={id}
      >
        {face}
      </button>
      <div
        id={id}
        ref={popover}
        popover="auto"
        className="menu"
        onToggle={({ newState }) => setOpen(newState === 'open')}
        onKeyDown={moveFocus}
      >
        {isOpen && (
          <div role="menu" aria-label={label}>
            {children}
          </div>
        )}
      </div>
    </>
  );
}

interface ItemProps {
  icon?: LucideIcon;
  isChecked?: boolean | 'mixed';
  onSelect: () => unknown;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, isChecked, onSelect, children }: ItemProps) {
  return (
    <button
      type="button"
      role={isChecked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={isChecked}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        onSelect();
      }}
    >
      {Icon && <Icon size={17} />}
      {children}
    </button>
  );
}

function place(menu: HTMLElement, button: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const left = button.left + width + GAP < innerWidth ? button.left : button.right - width;
  const top = button.bottom + height + 2 * GAP < innerHeight ? button.bottom + GAP : button.top - height - GAP;
  menu.style.left = `${Math.max(GAP, left)}px`;
  menu.style.top = `${Math.max(GAP, top)}px`;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = itemsOf(event.currentTarget);
  const at = items.findIndex((item) => item === document.activeElement);
  items.at((at + step) % items.length)?.focus();
}

function itemsOf(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>('[role^=menuitem]')];
}
