import { tinted } from '../mail/label-chips.tsx';
import { timeOfDay } from '../ui/format.ts';

const BOX = { width: 460, height: 200, left: 50, right: 452, top: 10, bottom: 176 };

interface Props {
  title: string;
  times: string[];
  /** A null leaves a gap. */
  series: { name: string; color: string; values: (number | null)[] }[];
  format: (value: number) => string;
}

export function Plot({ title, times, series, format }: Props) {
  const peakOf = (values: (number | null)[]) => Math.max(0, ...values.map((value) => value ?? 0));
  const ceiling = roundUp(peakOf(series.flatMap(({ values }) => values)));
  const x = (index: number) => BOX.left + (index / (times.length - 1)) * (BOX.right - BOX.left);
  const y = (value: number) => BOX.bottom - (value / ceiling) * (BOX.bottom - BOX.top);
  const pathOf = (values: (number | null)[]) =>
    values
      .map((value, index) => (value === null ? '' : `${values[index - 1] == null ? 'M' : 'L'}${x(index)} ${y(value)}`))
      .join('');
  const summary = series.map(({ name, values }) => `${name}: at most ${format(peakOf(values))}`).join('. ');
  const ticks = [
    [0, 'start'],
    [Math.floor(times.length / 2), 'middle'],
    [times.length - 1, 'end'],
  ] as const;

  return (
    <figure className="plot">
      <figcaption>
        <strong>{title}</strong>
        {series.toReversed().map(({ name, color }) => (
          <small key={name}>
            <span className="dot" style={tinted(color)} /> {name}
          </small>
        ))}
      </figcaption>
      <svg viewBox={`0 0 ${BOX.width} ${BOX.height}`} role="img" aria-label={summary}>
        {[0, ceiling / 2, ceiling].map((value) => (
          <g key={value}>
            <line x1={BOX.left} x2={BOX.right} y1={y(value)} y2={y(value)} />
            <text x={BOX.left - 8} y={y(value) + 4} textAnchor="end">
              {format(value)}
            </text>
          </g>
        ))}
        {ticks.map(([index, anchor]) => (
          <text key={anchor} x={x(index)} y={BOX.height - 4} textAnchor={anchor}>
            {timeOfDay(times[index] ?? 0)}
          </text>
        ))}
        {series.map(({ name, color, values }) => (
          <g key={name} style={tinted(color)}>
            <path d={pathOf(values)} />
            {values.map(
              (value, index) =>
                value !== null &&
                values[index - 1] == null &&
                values[index + 1] == null && <circle key={index} cx={x(index)} cy={y(value)} r={3} fill={color} />,
            )}
          </g>
        ))}
      </svg>
    </figure>
  );
}

/** To a round number whose half is whole. */
function roundUp(value: number): number {
  const step = 2 * 10 ** Math.floor(Math.log10(Math.max(1, value / 2)));
  return Math.max(step, Math.ceil(value / step) * step);
}
