import clsx from 'clsx';
import { Download } from 'lucide-react';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { IconButton, Menu, MenuItem, toastError } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { rasteriseInBrowser } from '@/lib/client/rasterise';
import { saveFile } from '@/lib/client/save-file';
import { standAlone } from './stand-alone';

const PNG_SCALE = 3;

interface FigureProps {
  title: string;
  caption?: string;
  /** The downloaded file's name, without its extension. */
  file?: string;
  /** The figures came from the practice model. A download says so, as it leaves the page's label. */
  simulated?: boolean;
  className?: string;
  children: ReactNode;
}

/** A chart with its title and caption, which can be downloaded as an SVG or a PNG. */
export function ChartFigure(props: FigureProps): ReactElement {
  const { title, caption, file = 'figure', simulated, className, children } = props;
  const t = useT();
  const figure = useRef<HTMLElement>(null);
  const download = async (format: 'svg' | 'png'): Promise<void> => {
    const chart = figure.current?.querySelector<SVGSVGElement>('svg[data-chart]');
    const source =
      simulated && t('From the practice model, a simulator.', '来自练习模型（模拟器）。');
    const note = [caption, source].filter(Boolean).join(' ');
    if (!chart) return;
    const svg = standAlone(chart, title, note);
    saveFile(
      `${file}.${format}`,
      format === 'svg' ? svg : await rasteriseInBrowser(svg, PNG_SCALE),
    );
  };
  return (
    <figure ref={figure} aria-label={title} className={clsx('min-w-0', className)}>
      <div className="mb-1.5 flex items-center justify-between gap-2">
        <p className="text-sm font-semibold">{title}</p>
        <Menu
          trigger={
            <IconButton
              icon={Download}
              size="sm"
              label={t(`Download “${title}”`, `下载“${title}”`)}
            />
          }
        >
          {(['svg', 'png'] as const).map((format) => (
            <MenuItem key={format} onSelect={() => void download(format).catch(toastError)}>
              {format.toUpperCase()}
            </MenuItem>
          ))}
        </Menu>
      </div>
      {children}
      {caption && (
        <figcaption className="mt-2 text-xs leading-relaxed text-muted">{caption}</figcaption>
      )}
    </figure>
  );
}
