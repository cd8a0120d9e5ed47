import { wasClicked } from './presses';

const TYPING = 'textarea, select, input:not([type=range]), [role=dialog], [role=menu]';
const PRESSABLE = 'button, summary, [role=tab]';
const STEERABLE = 'input[type=range], [role=tablist], [role=tree], pre';
const PAGEABLE = `${STEERABLE}, [role=tabpanel]`;

/** Where a key already means something to the element that has the focus. */
function ownersOf(key: string): string {
  if (key === ' ') return `${TYPING}, ${PRESSABLE}`;
  if (key.startsWith('Arrow')) return `${TYPING}, ${STEERABLE}`;
  return /^(Page|Home|End)/.test(key) ? `${TYPING}, ${PAGEABLE}` : TYPING;
}

/** Binds keys for the whole page, by `event.key`. Returns a way to unbind them. */
export function onKeys(bindings: Record<string, () => void>): () => void {
  const listener = (event: KeyboardEvent): void => {
    const { key, target } = event;
    if (!Object.hasOwn(bindings, key) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const owner = target instanceof Element ? target.closest(ownersOf(key)) : null;
    // Space does not press a button again that the mouse has just pressed.
    const spare = key === ' ' && owner && wasClicked(owner) && !owner.closest(TYPING);
    if (owner && !spare) return;
    event.preventDefault();
    bindings[key]();
  };
  window.addEventListener('keydown', listener);
  return () => window.removeEventListener('keydown', listener);
}
