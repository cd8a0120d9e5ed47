import { wasClicked } from './presses';

const TYPING = 'textarea, select, input:not([type=range]), [role=dialog], [role=menu]';
const PRESSABLE = 'button, summary, [role=tab]';
const STEERABLE = 'input[type=range], [role=tablist], [role=tree], pre';
/** A presenter's remote sends the page keys, which a slider or a one-line field has no need of. */
const PAGEABLE = 'textarea, select, pre, [role=dialog], [role=menu], [role=tree], [role=tabpanel]';

/** Where a key already means something to the element that has the focus. */
function ownersOf(key: string): string {
  if (key === ' ') return `${TYPING}, ${PRESSABLE}`;
  if (key.startsWith('Arrow')) return `${TYPING}, ${STEERABLE}`;
  if (key.startsWith('Page')) return PAGEABLE;
  return /^(Home|End)/.test(key) ? `${TYPING}, ${STEERABLE}, ${PAGEABLE}` : TYPING;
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
