export { isDollarFormula, proseWordsIn } from './dollars';
export { asFormula, isShort, splitFormulas, type Formula } from './formulas';
export { BOLD, excerpt, isHeading, mayHaveMarkup, plainText } from './plain-text';
export { excerptOf, hasProse } from './prose';
