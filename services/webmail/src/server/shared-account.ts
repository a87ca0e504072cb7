/** A tab shows one account. Under /shared/ID it is one that another user shares, so links and new tabs stay with it. */
export const SHARED_ID = /^\/shared\/([\w-]+)/.exec(location.pathname)?.[1];

export function basePathOf(sharedId: string | undefined): string {
  return sharedId ? `/shared/${sharedId}/` : '/';
}
