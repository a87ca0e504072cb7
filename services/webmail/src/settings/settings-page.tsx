import { getRouteApi } from '@tanstack/react-router';
import { useSession } from '../session/session.ts';
import { Page } from '../ui/page.tsx';
import { Deliveries } from './deliveries.tsx';
import { Filters } from './filters.tsx';
import { General } from './general.tsx';
import { Identities } from './identities.tsx';
import { Security } from './security.tsx';
import { Vacation } from './vacation.tsx';

const route = getRouteApi('/settings/$section');

/** A shared account has only the settings that belong to its mail. */
export function SettingsPage() {
  const { isPersonal } = useSession((session) => session.account);
  return (
    <Page
      title="Settings"
      to="/settings/$section"
      section={route.useParams().section}
      tabs={{
        ...(isPersonal && { general: ['General', General] }),
        identities: ['Identities', Identities],
        filters: ['Filters', Filters],
        vacation: ['Vacation', Vacation],
        ...(isPersonal && { security: ['Security', Security], deliveries: ['Where is my mail?', Deliveries] }),
      }}
    />
  );
}
