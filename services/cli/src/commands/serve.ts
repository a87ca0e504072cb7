import { Argument, type Command } from 'commander';
import { ROLE_NAMES, type RoleName } from '../serve/roles.ts';
import { serve } from '../serve/serve.ts';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server until Ctrl-C')
    .addArgument(new Argument('[role...]', 'run only these roles').choices(ROLE_NAMES))
    .action((roles: RoleName[]) => serve(roles.length > 0 ? [...new Set(roles)] : ROLE_NAMES));
}
