import { getRouteApi } from '@tanstack/react-router';
import { Lock } from 'lucide-react';
import { useSession } from '../session/session.ts';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';
import { Aliases } from './aliases.tsx';
import { Domains } from './domains.tsx';
import { Overview } from './overview.tsx';
import { Queue } from './queue.tsx';
import { Timeline } from './timeline.tsx';
import { Users } from './users.tsx';

const route = getRouteApi('/console/$section');

export function ConsolePage() {
  const { section } = route.useParams();
  const isAdmin = useSession((session) => session.user.isAdmin);
  if (!isAdmin) return <Empty icon={Lock} title="The console is for admins" />;
  return (
    <Page
      title="Console"
      to="/console/$section"
      section={section}
      tabs={{
        overview: ['Overview', Overview],
        queue: ['Queue', Queue],
        timeline: ['Timeline', Timeline],
        domains: ['Domains', Domains],
        users: ['Users', Users],
        aliases: ['Aliases', Aliases],
      }}
    />
  );
}
