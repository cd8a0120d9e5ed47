import 'katex/dist/katex.min.css';
import { useLayoutEffect, useRef, type ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { isShort, type Formula } from '@/lib/core/markup';
import { typeset } from './typeset';

const MOST_KEPT = 3000;
/** Cards come and go as the view pans, and samples repeat each other's formulas. */
const kept = new Map<string, Element | null>();

function elementOf(formula: Formula, compact: boolean): Element | null {
  const key = `${compact} ${formula.source}`;
  let element = kept.get(key);
  if (element === undefined) {
    const html = typeset(formula, compact);
    element = html === null ? null : parsed(html);
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(key, element);
  }
  return element;
}

/** An exported page's policy refuses style attributes in markup, but lets a script set them. */
function parsed(html: string): Element | null {
  const template = document.createElement('template');
  template.innerHTML = html.replaceAll(' style="', ' data-style="');
  const root = document.importNode(template.content, true);
  for (const part of root.querySelectorAll<HTMLElement>('[data-style]')) {
    part.style.cssText = part.dataset.style ?? '';
    delete part.dataset.style;
  }
  return root.firstElementChild;
}

export function FormulaView(props: { formula: Formula; compact: boolean }): ReactElement {
  const { formula, compact } = props;
  const t = useT();
  const holder = useRef<HTMLSpanElement>(null);
  const element = elementOf(formula, compact);
  useLayoutEffect(() => {
    if (element) holder.current?.replaceChildren(element.cloneNode(true));
  }, [element]);
  if (!element) {
    const title = t('This formula could not be rendered', '无法渲染这个公式');
    return (
      <code key="source" title={title} data-unrendered>
        {formula.source}
      </code>
    );
  }
  return (
    <span
      ref={holder}
      data-short={isShort(formula) || undefined}
      className={formula.display ? 'rich-display' : undefined}
    />
  );
}
