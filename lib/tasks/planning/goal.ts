import { inLanguage, InputError, say, type Language, type Phrase } from '@/lib/core';
import { MOST_STAGES, type TaskStage } from '../stages';

const STAGES_LABEL = /(?:^|[\s.。;；])(?:stages|steps|阶段|步骤)[ \t]*[:：]/i;
const BULLET = /^[ \t]*(?:[-*•]|\d+[.)、])[ \t]*/;
const TRAVEL =
  /\b(?:trip|travel|holiday|vacation|itinerary|honeymoon)\b|旅[行游]|[日天]游|行程|度假/i;

const TRIP_STAGES = [
  say('Theme', '主题'),
  say('Cities', '城市'),
  say('Transport', '交通'),
  say('Lodging', '住宿'),
  say('Sights', '景点'),
  say('Budget', '预算'),
];
const GENERAL_STAGES = [
  say('Aims and constraints', '目标与限制'),
  say('Approach', '总体思路'),
  say('Steps and schedule', '步骤与日程'),
  say('Resources', '所需资源'),
  say('Risks and fallbacks', '风险与备选方案'),
];

export interface Goal {
  goal: string;
  stages: TaskStage[];
}

/** A goal with its stages: after "Stages:", as a list of bullets, or after the goal and a colon. */
export function readGoal(input: string, language: Language): Goal {
  const [goal, listed] = separate(input.trim());
  if (goal === '') throw new InputError(say('say what is to be planned.', '请说明要规划什么。'));
  if (listed === undefined) {
    const named = (name: Phrase): TaskStage => ({ name: inLanguage(name, language) });
    return { goal, stages: (TRAVEL.test(goal) ? TRIP_STAGES : GENERAL_STAGES).map(named) };
  }
  const stages = stagesIn(listed);
  if (stages.length > 0 && stages.length <= MOST_STAGES) return { goal, stages };
  throw new InputError(
    say(
      `list 1 to ${MOST_STAGES} stages, not ${stages.length}.`,
      `请列出 1 到 ${MOST_STAGES} 个阶段，现在有 ${stages.length} 个。`,
    ),
  );
}

function separate(text: string): [goal: string, stages?: string] {
  const label = STAGES_LABEL.exec(text);
  if (label) return [text.slice(0, label.index).trim(), text.slice(label.index + label[0].length)];

  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const firstBullet = lines.findLastIndex((line) => !BULLET.test(line)) + 1;
  if (firstBullet > 0 && lines.length - firstBullet >= 2) {
    return [lines.slice(0, firstBullet).join('\n').trim(), lines.slice(firstBullet).join('\n')];
  }

  // "A trip: theme, cities, budget" names stages. "A trip: 7 days, 2 adults" gives facts.
  const colon = text.search(/[:：]/);
  const rest = text.slice(colon + 1);
  const items = stagesIn(rest);
  const areNames = items.length >= 3 && items.every(({ name }) => /^\D{1,24}$/.test(name));
  return colon > 0 && areNames ? [text.slice(0, colon).trim(), rest] : [text];
}

/** One stage a line, each with any instruction after a colon; or all their names on one line. */
function stagesIn(text: string): TaskStage[] {
  const lines = text.trim().split('\n');
  const items = lines.length > 1 ? lines : lines[0].replace(/[.。]$/, '').split(/[,，;；、→]|->/);
  return items
    .map((item) => item.replace(BULLET, '').trim().replace(/^and /, ''))
    .filter((item) => item !== '')
    .map((item) => {
      const colon = item.search(/[:：](?!\d)/);
      if (colon <= 0) return { name: item };
      return { name: item.slice(0, colon).trim(), instruction: item.slice(colon + 1).trim() };
    });
}
