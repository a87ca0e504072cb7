import { Argument, type Command } from 'commander';
import { ROLE_NAMES, type RoleName } from '../serve/roles.ts';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server until Ctrl-C')
    .addArgument(new Argument('[role...]', 'run only these roles').choices(ROLE_NAMES))
    .action(async (roles: RoleName[]) => {
      const { serve } = await import('../serve/serve.ts');
      await serve(roles.length > 0 ? [...new Set(roles)] : ROLE_NAMES);
    });
}
