import { ChevronDown, ChevronUp, X } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import { IconButton } from '@/components/ui';
import { useT } from '@/lib/client/language';

interface FindBoxProps {
  query: string;
  matches: number[];
  selected: number | null;
  onQuery(query: string): void;
  onSelect(id: number): void;
  onClose(): void;
}

export function FindBox(props: FindBoxProps): ReactElement {
  const { query, matches, selected, onQuery, onSelect, onClose } = props;
  const t = useT();
  const place = selected === null ? -1 : matches.indexOf(selected);
  const go = (step: 1 | -1): void => {
    const next = matches.at((Math.max(place, step < 0 ? 0 : -1) + step) % matches.length);
    if (next !== undefined) onSelect(next);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // Enter and Escape also end a word in a Chinese input method.
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') go(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape') onClose();
    else return;
    event.preventDefault();
  };
  const count = place >= 0 ? `${place + 1}/${matches.length}` : String(matches.length);
  const none = matches.length === 0;
  return (
    <div role="search" className="flex min-w-0 items-center">
      <input
        autoFocus
        data-find
        value={query}
        maxLength={200}
        aria-label={t('Find a thought', '查找想法')}
        placeholder={t('Find a thought', '查找想法')}
        className="h-7 w-36 min-w-0 rounded-md px-2 text-sm placeholder:text-muted"
        onChange={({ target }) => onQuery(target.value)}
        onKeyDown={onKeyDown}
      />
      <span role="status" className="px-1.5 text-xs whitespace-nowrap text-muted tabular-nums">
        {query.trim() && (none ? t('No match', '无匹配') : count)}
      </span>
      <IconButton
        size="sm"
        icon={ChevronUp}
        data-repeats
        label={t('Previous match', '上一个匹配')}
        disabled={none}
        onClick={() => go(-1)}
      />
      <IconButton
        size="sm"
        icon={ChevronDown}
        data-repeats
        label={t('Next match', '下一个匹配')}
        disabled={none}
        onClick={() => go(1)}
      />
      <IconButton size="sm" icon={X} label={t('Close find', '关闭查找')} onClick={onClose} />
    </div>
  );
}
