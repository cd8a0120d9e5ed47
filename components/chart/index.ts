export { Bars, type Bar } from './bars';
export { ChartFigure } from './figure';
export { Histogram } from './histogram';
export { Plot, type PlotSeries } from './plot';
export { Marker, type ChartTone } from './tones';
