import type { MarkedToken, Token, Tokens } from 'marked';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { FormulaView } from './formula';
import { parse, SLOT, type Parsed } from './markdown';
import './rich-text.css';

interface Context {
  slots: Parsed['slots'];
  /** Only what may stand inside a line, a button or a link. */
  inline: boolean;
}

/** Every token becomes an element of ours or stays as it was written, so no text becomes markup. */
export function Rendered({ text, inline }: { text: string; inline: boolean }): ReactElement {
  const { tokens, slots } = parse(text);
  return <>{inline ? lines(tokens, { slots, inline }) : blocks(tokens, { slots, inline })}</>;
}

function each<T>(items: T[], show: (item: T, index: number) => ReactNode): ReactNode {
  return items.map((item, index) => <Fragment key={index}>{show(item, index)}</Fragment>);
}

function blocks(tokens: Token[], context: Context): ReactNode {
  return each(tokens as MarkedToken[], (token) => {
    switch (token.type) {
      case 'space':
        return null;
      case 'hr':
        return <hr />;
      case 'code':
        return <pre>{written(token.text, context)}</pre>;
      // A model's headings are no part of the page's outline.
      case 'heading':
        return (
          <p className={isTitle(token) ? 'rich-heading' : undefined}>
            {spans(token.tokens, context)}
          </p>
        );
      case 'blockquote':
        return <blockquote>{blocks(token.tokens, context)}</blockquote>;
      case 'list':
        return list(token, context);
      case 'table':
        return table(token, context);
      default:
        return <p>{spans([token], context)}</p>;
    }
  });
}

/** Small models put a whole paragraph after "## Step 1:". */
function isTitle({ text }: Tokens.Heading): boolean {
  return text.length <= 100;
}

/** The same blocks, a line each. */
function lines(tokens: Token[], context: Context): ReactNode {
  const shown = (tokens as MarkedToken[]).filter(
    ({ type }) => type !== 'space' && type !== 'hr' && type !== 'checkbox',
  );
  const line = (token: MarkedToken): ReactNode => {
    switch (token.type) {
      case 'code':
        return <code>{written(token.text, context)}</code>;
      case 'heading':
        return isTitle(token) ? (
          <strong>{spans(token.tokens, context)}</strong>
        ) : (
          spans(token.tokens, context)
        );
      case 'blockquote':
        return lines(token.tokens, context);
      case 'list':
        return each(token.items, (item, index) => (
          <>
            {index > 0 && '\n'}
            {markerOf(item)} {lines(item.tokens, context)}
          </>
        ));
      case 'table':
        return each([token.header, ...token.rows], (row, index) => (
          <>
            {index > 0 && '\n'}
            {each(row, (cell, column) => (
              <>
                {column > 0 && ' | '}
                {spans(cell.tokens, context)}
              </>
            ))}
          </>
        ));
      default:
        return spans([token], context);
    }
  };
  return each(shown, (token, index) => (
    <>
      {index > 0 && '\n'}
      {line(token)}
    </>
  ));
}

/** Numbers are kept as written, because later steps refer to them. So is what may be a minus. */
function markerOf({ raw, task, checked }: Tokens.ListItem): string {
  if (task) return checked ? '☑' : '☐';
  return /^\s*(\d+[.)]|\+|[-*](?= +[^\p{L}\n\uE000]*(\n|$)))/u.exec(raw)?.[1] ?? '•';
}

function list({ ordered, items }: Tokens.List, context: Context): ReactElement {
  const List = ordered ? 'ol' : 'ul';
  return (
    <List>
      {each(items, (item) => (
        <li>
          <span>{markerOf(item)} </span>
          <div>
            {blocks(
              item.tokens.filter(({ type }) => type !== 'checkbox'),
              context,
            )}
          </div>
        </li>
      ))}
    </List>
  );
}

function table({ header, rows }: Tokens.Table, context: Context): ReactElement {
  return (
    <table>
      <thead>
        <tr>
          {each(header, (cell) => (
            <th>{spans(cell.tokens, context)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {each(rows, (row) => (
          <tr>
            {each(row, (cell) => (
              <td>{spans(cell.tokens, context)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function spans(tokens: Token[], context: Context): ReactNode {
  return each(tokens as MarkedToken[], (token) => {
    switch (token.type) {
      case 'paragraph':
      case 'text':
        return token.tokens ? spans(token.tokens, context) : written(token.raw, context);
      case 'strong':
        return <strong>{spans(token.tokens, context)}</strong>;
      case 'em':
        return <em>{spans(token.tokens, context)}</em>;
      case 'codespan':
        return <code>{written(token.text, context)}</code>;
      case 'checkbox':
        return null;
      case 'link':
        if (!/^https?:\/\//i.test(token.href)) return written(token.raw, context);
        if (context.inline) return spans(token.tokens, context);
        return (
          <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
            {spans(token.tokens, context)}
          </a>
        );
      default:
        return written(token.raw, context);
    }
  });
}

/** Text as it was written, with its formulas back in their slots. */
function written(text: string, { slots, inline }: Context): ReactNode {
  const parts = text.split(SLOT);
  const isBlock = (index: number): boolean => {
    const held = slots[Number(parts[index])];
    return !inline && typeof held === 'object' && held.display;
  };
  return each(parts, (part, index) => {
    if (index % 2 === 0) {
      const start = isBlock(index - 1) ? part.trimStart() : part;
      return isBlock(index + 1) ? start.trimEnd() : start;
    }
    const held = slots[Number(part)];
    return typeof held === 'object' ? <FormulaView formula={held} compact={inline} /> : held;
  });
}
