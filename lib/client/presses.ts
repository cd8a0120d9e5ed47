/** The usual longest gap within a double click. */
const DOUBLE_MS = 500;
const NEAR_PX = { mouse: 5, touch: 30 };

const CONTROL = 'button, a[href], summary, [role=button], [role^=menuitem]';
const DIALOG = '[role=dialog]';
/** Every press of such a control is meant, as with Step. */
const REPEATS = '[data-repeats]';
/** By keyboard, a second press of these only turns back the first, or finds the next match. */
const HARMLESS = `${REPEATS}, summary, [aria-expanded], [aria-pressed], [role=search] input`;

interface Press {
  on: Element | null;
  at: number;
}

let listening = false;
let clicked: Element | null = null;

/** Whether an element has the focus only because it was clicked, and so has no claim on Space. */
export function wasClicked(element: Element): boolean {
  return element === clicked;
}

/**
 * Keeps the second half of a double click, or of a doubled Enter, from the whole page. A control
 * cannot do this for itself: by then another may stand in its place.
 */
export function ignoreSecondPresses(): void {
  if (listening) return;
  listening = true;
  let click: (Press & { x: number; y: number }) | null = null;
  let key: (Press & { name: string }) | null = null;
  let submit: Press | null = null;
  let doubleTap = false;
  let droppedKey = false;
  let focusMoves = 0;
  const soonAfter = (press: Press | null, { timeStamp }: Event): boolean =>
    press !== null && timeStamp - press.at < DOUBLE_MS;
  const isUnwanted = (event: Event): boolean => {
    const on = closest(event, CONTROL);
    return on === click?.on ? Boolean(on && !on.matches(REPEATS)) : true;
  };

  // Menus and dialogs act on the pointer, before the browser has counted the clicks.
  const onPointer = (event: PointerEvent): void => {
    const touch = event.pointerType === 'touch';
    const distance = click ? Math.hypot(event.x - click.x, event.y - click.y) : Infinity;
    const second = soonAfter(click, event) && distance <= NEAR_PX[touch ? 'touch' : 'mouse'];
    doubleTap = second && touch && isInPlace(event, click!.on);
    key = null;
    if (!second) submit = null;
    else if (click?.on && isUnwanted(event)) event.stopPropagation();
  };

  const onMouse = (event: MouseEvent): void => {
    // A key or a script made this click.
    if (event.detail === 0) return;
    const second = click !== null && (event.detail > 1 || doubleTap);
    if (second && isUnwanted(event)) return drop(event);
    if (event.type !== 'click') return;
    clicked = closest(event, CONTROL);
    click = { on: clicked, at: event.timeStamp, x: event.x, y: event.y };
  };

  const onKey = (event: KeyboardEvent): void => {
    const name = event.key;
    const on = closest(event, name === 'Enter' ? `${CONTROL}, input` : CONTROL);
    const second = key?.name === name && (event.repeat || soonAfter(key, event));
    droppedKey = second && followsFrom(key!.on!, event, focusMoves);
    if (droppedKey) return drop(event);
    const presses = name === 'Enter' || (name === ' ' && on !== clicked);
    key = on && presses && !event.isComposing ? { name, on, at: event.timeStamp } : null;
    click = null;
    focusMoves = 0;
    if (name === 'Tab') clicked = null;
  };

  const onSubmit = (event: Event): void => {
    const on = closest(event, 'form');
    if (on === submit?.on && soonAfter(submit, event)) drop(event);
    else submit = { on, at: event.timeStamp };
  };

  const options = { capture: true };
  addEventListener('pointerdown', onPointer, options);
  addEventListener('pointerup', onPointer, options);
  addEventListener('mousedown', onMouse, options);
  addEventListener('click', onMouse, options);
  addEventListener('keydown', onKey, options);
  addEventListener('keyup', (event) => droppedKey && drop(event), options);
  addEventListener('focusin', () => (focusMoves += 1), options);
  addEventListener('submit', onSubmit, options);
  addEventListener('input', () => (submit = key = null), options);
}

/**
 * Whether a key lands on the control just pressed, or where that press sent the focus: into a
 * dialog, back out of one, or to the next box to write in.
 */
function followsFrom(first: Element, event: Event, focusMoves: number): boolean {
  if (first === event.target) return !first.matches(HARMLESS);
  if (focusMoves > 1) return false;
  const nextBox = !first.isConnected && closest(event, 'textarea') !== null;
  return nextBox || first.closest(DIALOG) !== closest(event, DIALOG);
}

/** A finger is not exact, so a quick tap on a control's neighbour is a new press. */
function isInPlace({ target }: Event, first: Element | null): boolean {
  if (!first?.isConnected || !(target instanceof Element)) return true;
  return first.contains(target) || target.closest(CONTROL) === null;
}

function closest({ target }: Event, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
