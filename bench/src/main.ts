/** `npm run bench -- [SCENARIO…] [FLAGS]`. Each file in scenarios/ is a scenario, named after the file. */
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { serveDns } from './load/dns.ts';
import type { Bench, Flags, Scenario } from './scenario.ts';
import { SERVER_NAMES, startServer, stopServers } from './servers/start-server.ts';
import { trainPostern, usualExamples } from './spam/filters.ts';

const COMMON_FLAGS: Flags = {
  only: { default: SERVER_NAMES.join(','), about: 'the servers to measure' },
  apart: { default: false, about: "runs Postern's roles apart, on PostgreSQL, Valkey and MinIO" },
  trained: { default: false, about: "first trains Postern's classifier on a part of the corpus" },
  seed: { default: 'a', about: 'orders the corpus' },
  seconds: { default: 600, about: 'gives up on a scenario after this long' },
  help: { default: false, about: 'prints this' },
};

const scenarios = await loadScenarios();
const everyFlag = [COMMON_FLAGS, ...scenarios.values().map(({ flags }) => flags)].flatMap((flags) =>
  Object.entries(flags),
);
const options = Object.fromEntries(
  everyFlag.map(([name, flag]) => [name, { type: flag.default === false ? 'boolean' : 'string' } as const]),
);

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void fail('Interrupted.'));
process.on('uncaughtException', (error) => void fail(error));
await main().catch(fail);
process.exit();

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return printHelp();

  const usual = [...scenarios].filter(([, scenario]) => !scenario.onRequest).map(([name]) => name);
  const dnsPort = await serveDns();
  console.log(`${availableParallelism()} cores (${cpus()[0]?.model}), shared with the load; Node ${process.version}`);

  for (const name of positionals.length > 0 ? positionals : usual) {
    const scenario = scenarios.get(name);
    if (!scenario) throw new Error(`There is no scenario "${name}". Choose from ${[...scenarios.keys()].join(', ')}.`);
    const bench = benchFor({ ...COMMON_FLAGS, ...scenario.flags }, values, dnsPort);
    const seconds = bench.number('seconds');
    const deadline = setTimeout(() => void fail(`${name} did not finish in ${seconds} s.`), seconds * 1000);
    console.log(`\n${name}: ${scenario.about}`);
    await scenario.run(bench);
    clearTimeout(deadline);
  }
}

function benchFor(flags: Flags, given: Record<string, unknown>, dnsPort: number): Bench {
  const valueOf = (name: string): unknown => given[name] ?? flags[name]?.default;
  const only = String(valueOf('only')).split(',');
  if (!only.every((name) => SERVER_NAMES.some((known) => known === name))) {
    throw new Error(`--only takes some of ${SERVER_NAMES.join(',')}.`);
  }
  return {
    servers: SERVER_NAMES.filter((name) => only.includes(name)),
    async start(name, users, env = {}) {
      const server = await startServer(name, { users, dnsPort, env, isApart: valueOf('apart') === true });
      if (name === 'postern' && valueOf('trained')) await trainPostern(server, usualExamples(String(valueOf('seed'))));
      return server;
    },
    text: (name) => String(valueOf(name)),
    isOn: (name) => valueOf(name) === true,
    number(name) {
      const value = Number(valueOf(name));
      if (!(value > 0)) throw new Error(`--${name} takes a positive number.`);
      return value;
    },
  };
}

async function loadScenarios(): Promise<Map<string, Scenario>> {
  const found = new Map<string, Scenario>();
  for (const file of readdirSync(join(import.meta.dirname, 'scenarios'))) {
    const { scenario } = (await import(`./scenarios/${file}`)) as { scenario: Scenario };
    found.set(basename(file, '.ts'), scenario);
  }
  return found;
}

function printHelp(): void {
  const printFlags = (flags: Flags): void => {
    for (const [name, flag] of Object.entries(flags)) {
      console.log(`${`  --${name} ${flag.default || ''}`.padEnd(34)}${flag.about}`);
    }
  };
  console.log('npm run bench -- [SCENARIO…] [FLAGS]');
  printFlags(COMMON_FLAGS);
  for (const [name, scenario] of scenarios) {
    console.log(`\n${name}${scenario.onRequest ? ' (only when named)' : ''}: ${scenario.about}`);
    printFlags(scenario.flags);
  }
}

async function fail(reason: unknown): Promise<never> {
  console.error(reason instanceof Error ? reason.stack : reason);
  await stopServers();
  process.exit(1);
}
