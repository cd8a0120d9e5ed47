export { chancesAlong, type ChanceCurve, type ChancePoint } from './chance';
export { describeChance, describePoint, titleOfChance } from './sentences';
