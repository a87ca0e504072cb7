import { createRequire } from 'node:module';
import type * as Client from '@prometheus-io/client';
import type { Counter, Gauge, Histogram, Registry } from '@prometheus-io/client';

/** Loaded on first use: it is 90 files, and no command but `serve` needs it. */
const client = () => createRequire(import.meta.url)('@prometheus-io/client') as typeof Client;

export type MetricsSnapshot = Awaited<ReturnType<Registry['getMetricsAsJSON']>>;

const SECONDS = [0.005, 0.025, 0.1, 0.5, 2, 10, 60, 600];

/** One thread's Prometheus metrics. Every name gets the prefix `postern_`. */
export class Metrics {
  readonly #registry = new (client().Registry)();

  counter<Label extends string>(name: string, help: string, labelNames: Label[] = []): Counter<Label> {
    return new (client().Counter)({ ...this.#describe(name, help), labelNames });
  }

  /** A histogram of seconds. */
  timer<Label extends string>(name: string, help: string, labelNames: Label[] = []): Histogram<Label> {
    return new (client().Histogram)({ ...this.#describe(name, help), labelNames, buckets: SECONDS });
  }

  /** A value that is read at each scrape. It is NaN when the reading fails, so that an outage hides no other metric. */
  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    const gauge: Gauge = new (client().Gauge)({
      ...this.#describe(name, help),
      collect: async () => gauge.set(await Promise.try(read).catch(() => Number.NaN)),
    });
  }

  /** A list of values that is read at each scrape. Each has its index as the label. */
  gauges(name: string, help: string, label: string, read: () => number[]): void {
    const gauge: Gauge = new (client().Gauge)({
      ...this.#describe(name, help),
      labelNames: [label],
      collect: () => read().forEach((value, index) => gauge.labels(String(index)).set(value)),
    });
  }

  snapshot(): Promise<MetricsSnapshot> {
    return this.#registry.getMetricsAsJSON();
  }

  #describe(name: string, help: string) {
    return { name: `postern_${name}`, help, registers: [this.#registry] };
  }
}

/** The sum of several threads' metrics, in Prometheus's text format. */
export function formatMetrics(snapshots: MetricsSnapshot[]): Promise<string> {
  return client().Registry.aggregate(snapshots).metrics();
}
