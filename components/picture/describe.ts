import { clip, say, type Phrase, type Picture } from '@/lib/core';

const LONGEST = 300;

/** A picture in words, for a screen reader. */
export function describePicture(picture: Picture): Phrase {
  switch (picture.kind) {
    case 'tiles':
      return say(`Numbers: ${list(picture.tiles)}`, `数字：${list(picture.tiles)}`);
    case 'banks': {
      const [left, right] = [list(picture.left), list(picture.right)];
      const side = picture.boat === 'left' ? '左' : '右';
      return say(
        `Left bank: ${left}. Right bank: ${right}. The boat is on the ${picture.boat}.`,
        `左岸：${left}。右岸：${right}。船在${side}岸。`,
      );
    }
    case 'grid': {
      const cells = clip(picture.cells, LONGEST);
      return say(`Grid, row by row: ${cells}`, `方格（逐行）：${cells}`);
    }
    case 'line': {
      const { start, goal, at } = picture;
      return say(`At ${at}, going from ${start} to ${goal}`, `从 ${start} 到 ${goal}，现在 ${at}`);
    }
    case 'bars':
      return say(`List: ${list(picture.values)}`, `列表：${list(picture.values)}`);
    case 'checks': {
      const [done, all] = [picture.passed.filter(Boolean).length, picture.passed.length];
      if (picture.stages) return say(`${done} of ${all} done`, `${all} 项中完成 ${done} 项`);
      return say(`${done} of ${all} passed`, `${all} 项中通过 ${done} 项`);
    }
    case 'diff': {
      const [added, removed, same] = ['added', 'removed', undefined].map((change) =>
        list(picture.parts.filter((it) => it.change === change).map(({ text }) => text)),
      );
      if (!picture.parts.some(({ change }) => change)) return { en: same };
      return say(`Added: ${added}. Removed: ${removed}.`, `新增：${added}。删除：${removed}。`);
    }
    case 'tally': {
      const votes = list(picture.rows.map(({ label, count }) => `${label} (${count})`));
      return say(`Votes: ${votes}`, `票数：${votes}`);
    }
  }
}

function list(items: (string | number)[]): string {
  return clip(items.join(', '), LONGEST) || '–';
}
