import { clip, InputError, LogBuilder, say, seal, type Draft, type EventBody } from '@/lib/core';
import type { Birth, Phrase, Thought, Tree } from '@/lib/core';
import type { Amendment } from '@/lib/core/amendment';
import { narrateAgentStep } from '../agents/narrate';

const FILLED_IN = say(
  'A later span says more about an earlier step.',
  '后到的跨度补充了先前的一步。',
);
const OTHER_VERSION = say(
  'another version of thoughtscope began this trace, so it cannot grow. Delete its run to send it again.',
  '这条追踪由另一个版本的 thoughtscope 开始记录，无法继续增长。删除对应的运行后可以重新发送。',
);

/** A question is a span's input, a first prompt, or part of a history that is older than its span. */
type Asker = 'span' | 'prompt' | 'history';

/** A trace's log. A thought cannot move once it is drawn, but a later span may say more about it. */
export class TraceLog extends LogBuilder {
  /** When the span that is being drawn ended. */
  now = 0;
  private amends: Amendment[] = [];
  private asked: { at: number; from: Asker } | undefined;

  override add(body: EventBody): void {
    this.addSealed(seal({ ...body, by: 'strategy' }, this.tree.seq + 1, Math.round(this.now)));
  }

  /** Takes the stored tree for its own, unless the same spans were drawn otherwise there. */
  goOnFrom(stored: Tree): void {
    if (stored.thoughts.length !== this.nextId) throw new InputError(OTHER_VERSION, 'conflict');
    Object.assign(this.tree, stored);
  }

  thought(id: number): Thought {
    return this.tree.thoughts[id];
  }

  draw(parents: number[], draft: Draft): number {
    const birth: Birth = { id: this.nextId, ...draft, parents };
    this.add({ type: 'expand', node: parents[0], thoughts: [birth] });
    this.step(
      draft.kind,
      draft.kind === 'step' ? { en: clip(draft.text, 200) } : narrateAgentStep(draft),
      birth.id,
    );
    return birth.id;
  }

  /** It takes effect with the next step. */
  amend(amendment: Amendment): void {
    this.amends.push(amendment);
  }

  flush(): void {
    if (this.amends.length > 0) this.step('amend', FILLED_IN);
  }

  step(line: string, why: Phrase, focus?: number): void {
    const amends = this.amends.length > 0 ? this.amends.splice(0) : undefined;
    this.add({ type: 'step', line, why, focus, amends, actions: [] });
  }

  /** The root is the earliest question. Gives whether it now says this one. */
  offerQuestion(text: string, at: number, from: Asker): boolean {
    const { asked } = this;
    const shown = this.thought(0).text;
    const isSame = shown.trim() === text.trim();
    const isLater = asked && (asked.at <= at || (asked.from === 'history' && from !== 'span'));
    if (isLater && !isSame) return false;
    const stays = asked && isSame && from === 'span';
    this.asked = { at: Math.min(at, asked?.at ?? at), from: stays ? asked.from : from };
    if (isSame && asked) return true;
    this.amend({ node: 0, text, speaker: { role: 'user' } });
    // What a model was sent must not be lost when an earlier question takes its place.
    if (asked && asked.from !== 'span')
      this.draw([0], { kind: 'message', text: shown, speaker: { role: 'user' } });
    this.flush();
    return true;
  }

  wouldAsk(at: number): boolean {
    return !this.asked || at < this.asked.at;
  }

  get hasQuestion(): boolean {
    return this.asked !== undefined;
  }
}
