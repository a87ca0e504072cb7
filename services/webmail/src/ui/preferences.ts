/** Choices that belong to this browser. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Preferences {
  /** `system`, `light` or `dark`. */
  theme: string;
  undoSeconds: number;
  hasShortcuts: boolean;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'system', undoSeconds: 10, hasShortcuts: true }), { name: 'postern' }),
);

function applyTheme({ theme }: Preferences): void {
  document.documentElement.dataset.theme = theme;
}

applyTheme(usePreferences.getState());
usePreferences.subscribe(applyTheme);
