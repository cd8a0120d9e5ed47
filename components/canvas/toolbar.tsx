import { Funnel, Info, ListTree, Search } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button, IconButton, Popover } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { formatCount } from '@/lib/core';
import { showsVisits } from './card-size';
import type { FaceContext } from './face';
import { FilterForm } from './filter-form';
import { Legend } from './legend';
import { isFiltering, NO_FILTER } from './narrowing';
import { Phases } from './phases';
import type { SceneControls } from './use-scene';

interface ToolbarProps {
  stage: FaceContext;
  controls: SceneControls;
  /** Takes the place of the Find button while it is open. */
  findBox: ReactNode;
  outlined: boolean;
  onFind(): void;
  onOutline(shown: boolean): void;
}

export function Toolbar(props: ToolbarProps): ReactElement {
  const { stage, controls, findBox, outlined, onFind, onOutline } = props;
  const { tree, scene, emphasis, overlay } = stage;
  const t = useT();
  const filtering = isFiltering(controls.narrowing.filter);
  const [filter, legend] = [t('Filter', '筛选'), t('Legend', '图例')];
  const passing = filtering ? formatCount(scene.wanted.reduce((sum, one) => sum + one, 0)) : '';
  const all = formatCount(tree.thoughts.length);
  return (
    <div className="pointer-events-none absolute inset-x-2 top-2 flex flex-wrap items-start gap-2">
      {showsVisits(tree) && <Phases tree={tree} />}
      {filtering && (
        <div className="canvas-panel flex items-center gap-1 p-0.5 pl-2.5 text-xs">
          <span role="status">
            {t(`${passing} of ${all} shown`, `显示 ${passing} 个，共 ${all} 个`)}
          </span>
          <Button size="sm" variant="ghost" onClick={() => controls.narrow({ filter: NO_FILTER })}>
            {t('Clear', '清除')}
          </Button>
        </div>
      )}
      <div className="canvas-panel ml-auto flex max-w-full p-0.5">
        {findBox || (
          <IconButton size="sm" icon={Search} label={t('Find', '查找')} onClick={onFind} />
        )}
        <Popover label={filter} trigger={<IconButton size="sm" icon={Funnel} label={filter} />}>
          <FilterForm controls={controls} selected={emphasis.selected} />
        </Popover>
        <IconButton
          size="sm"
          icon={ListTree}
          label={t('Outline', '大纲')}
          aria-pressed={outlined}
          onClick={() => onOutline(!outlined)}
        />
        <Popover label={legend} trigger={<IconButton size="sm" icon={Info} label={legend} />}>
          <Legend withTruth={overlay?.notes !== undefined} />
        </Popover>
      </div>
    </div>
  );
}
