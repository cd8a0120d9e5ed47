import { strToU8, zipSync } from 'fflate';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const escaped = (text) => text.replace(/[<&"]/g, (it) => `&#${it.charCodeAt(0)};`);
const relationships = (targets) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([type, to], i) => `<Relationship Id="r${i}" Type="${OFFICE}/${type}" Target="${to}"/>`)
    .join('')}</Relationships>`;

/** An .xlsx file of these sheets. A cell is text, a number, or `{value, format, formula}`. */
export function workbook(sheets, { hidden = [], from1904 = false } = {}) {
  const formats = ['General'];
  function cellAt(address, cell) {
    if (typeof cell === 'string') {
      return `<c r="${address}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
    }
    const { value, format, formula } = typeof cell === 'number' ? { value: cell } : cell;
    const style = format ? formats.push(format) - 1 : 0;
    return `<c r="${address}" s="${style}">${formula ? `<f>${formula}</f>` : ''}${value === undefined ? '' : `<v>${value}</v>`}</c>`;
  }
  const rowAt = (cells, i) =>
    `<row r="${i + 1}">${cells.map((it, j) => cellAt(String.fromCharCode(65 + j) + (i + 1), it)).join('')}</row>`;
  const names = Object.keys(sheets);
  const parts = {
    ...Object.fromEntries(
      names.map((name, i) => [
        `xl/sheet${i}.xml`,
        `<worksheet xmlns="${MAIN}"><sheetData>${sheets[name].map(rowAt).join('')}</sheetData></worksheet>`,
      ]),
    ),
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relationships([
      ...names.map((_, i) => ['worksheet', `sheet${i}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${OFFICE}"><workbookPr date1904="${+from1904}"/><sheets>${names
      .map(
        (name, i) =>
          `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}" state="${hidden.includes(name) ? 'hidden' : 'visible'}"/>`,
      )
      .join('')}</sheets></workbook>`,
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><numFmts>${formats
      .map((code, i) => `<numFmt numFmtId="${200 + i}" formatCode="${escaped(code)}"/>`)
      .join(
        '',
      )}</numFmts><cellXfs>${formats.map((_, i) => `<xf numFmtId="${200 + i}"/>`).join('')}</cellXfs></styleSheet>`,
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}
