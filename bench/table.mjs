// Prints the rows of the table in docs/performance.md, and marks each missed target.
import { median } from './timing.mjs';

export const shown = (value, unit = 'ms') => `${Number(value.toPrecision(3))} ${unit}`;

export function printHeading() {
  console.log('| Measure | Goalpost | Against | Ratio | At most |\n| --- | --- | --- | --- | --- |');
}

export function printRow(measure, { ours, against = '', ratio = '', target, isMet }) {
  const cells = [measure, ours, against, ratio, isMet ? target : `${target}, **missed**`];
  console.log(`| ${cells.join(' | ')} |`);
}

/** Compares our times with the other side's. With no `most`, the row has no limit. */
export function printRatio(measure, [ourTimes, otherTimes], otherName, most, statistic = median) {
  const ours = statistic(ourTimes);
  const other = statistic(otherTimes);
  printRow(measure, {
    ours: shown(ours),
    against: `${shown(other)}, ${otherName}`,
    ratio: `${(ours / other).toPrecision(2)}×`,
    target: most === undefined ? '' : `${most}×`,
    isMet: ours / other <= (most ?? Infinity),
  });
}

export function printLimit(measure, value, unit, most, against) {
  printRow(measure, { ours: shown(value, unit), against, target: `${most} ${unit}`, isMet: value <= most });
}
