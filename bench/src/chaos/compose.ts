/** The services of the cluster's compose file, as Compose itself reads it. */
import { resolve } from 'node:path';
import { sh } from './shell.ts';

export const ROOT = resolve(import.meta.dirname, '../../..');

export interface Service {
  name: string;
  entrypoint: string[];
  command?: string[] | null;
  environment?: Record<string, string>;
  user?: string;
  restart?: string;
  volumes: { type: 'bind' | 'volume'; source: string; target: string }[];
  networks: { default: { ipv4_address?: string } | null };
}

export async function readServices(): Promise<Service[]> {
  const file = `${ROOT}/infra/cluster/compose.yml`;
  const model = await sh('docker-compose --file "$1" --profile commands config --format json', file);
  const { services } = JSON.parse(model) as { services: Record<string, Omit<Service, 'name'>> };
  return Object.entries(services).map(([name, service]) => ({ ...service, name }));
}
