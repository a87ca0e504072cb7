import { useState } from 'react';
import { request, withQuery } from '../server/http.ts';
import { duration } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { useLoad } from '../ui/use-load.ts';
import { Plot } from './plot.tsx';

const COUNTS = [
  ['accepted', 'Accepted'],
  ['delivered', 'Delivered'],
  ['sent', 'Sent'],
  ['refused', 'Refused'],
  ['deferred', 'Deferred'],
  ['bounced', 'Bounced'],
] as const;

type Measure = (typeof COUNTS)[number][0] | 'medianDelayMs' | 'p95DelayMs';
type Interval = { start: string } & Record<Measure, number | null>;

export function Overview() {
  const [period, setPeriod] = useState('hour');
  const load = useLoad(
    () => request<{ intervals: Interval[] }>('GET', withQuery('/v1/admin/activity', { period })),
    period,
    10_000,
  );
  return (
    <Section title="Mail flow" hint="Across every node of this server." isFull>
      <select
        className="input choice"
        aria-label="Period"
        value={period}
        onChange={({ target }) => setPeriod(target.value)}
      >
        <option value="hour">The last hour</option>
        <option value="day">The last day</option>
      </select>
      <Loaded load={load}>
        {({ intervals }) => <Figures intervals={intervals} step={period === 'hour' ? 'minute' : 'half hour'} />}
      </Loaded>
    </Section>
  );
}

function Figures({ intervals, step }: { intervals: Interval[]; step: string }) {
  const times = intervals.map(({ start }) => start);
  const series = (name: string, measure: Measure, color: string) => ({
    name,
    color,
    values: intervals.map((each) => each[measure]),
  });
  const total = (measure: Measure) => intervals.reduce((sum, each) => sum + (each[measure] ?? 0), 0);
  return (
    <>
      <dl className="tiles">
        {COUNTS.map(([measure, name]) => (
          <div key={measure}>
            <dt>{name}</dt>
            <dd>{total(measure).toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      <div className="plots">
        <Plot
          title={`Messages a ${step}`}
          times={times}
          format={(count) => count.toLocaleString()}
          series={[
            series('Refused', 'refused', '#dc3f4a'),
            series('Sent', 'sent', '#2f9e55'),
            series('Delivered', 'delivered', '#3b74e8'),
          ]}
        />
        <Plot
          title="Delay after acceptance"
          times={times}
          format={duration}
          series={[series('95th percentile', 'p95DelayMs', '#e8742c'), series('Median', 'medianDelayMs', '#3b74e8')]}
        />
      </div>
    </>
  );
}
