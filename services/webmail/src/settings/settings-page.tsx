import { getRouteApi } from '@tanstack/react-router';
import { Page } from '../ui/page.tsx';
import { Deliveries } from './deliveries.tsx';
import { Filters } from './filters.tsx';
import { General } from './general.tsx';
import { Identities } from './identities.tsx';
import { Security } from './security.tsx';
import { Vacation } from './vacation.tsx';

const route = getRouteApi('/settings/$section');

export function SettingsPage() {
  return (
    <Page
      title="Settings"
      to="/settings/$section"
      section={route.useParams().section}
      tabs={{
        general: ['General', General],
        identities: ['Identities', Identities],
        filters: ['Filters', Filters],
        vacation: ['Vacation', Vacation],
        security: ['Security', Security],
        deliveries: ['Where is my mail?', Deliveries],
      }}
    />
  );
}
