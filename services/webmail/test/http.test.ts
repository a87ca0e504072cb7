import { expect, onTestFinished, test, vi } from 'vitest';

test('a request that is refused while the cookie is being replaced is sent again, and signs nobody out', async () => {
  const changed = Promise.withResolvers();
  let isRenewed = false;
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('location', { pathname: '/' });
  vi.stubGlobal('fetch', async (path) => {
    if (path === '/password') return changed.promise;
    return Response.json({ path }, { status: isRenewed && path === '/mail' ? 200 : 401 });
  });
  const { request, requestRenewing, serverEvents } = await import('../src/server/http.ts');
  const signedOut = vi.fn();
  serverEvents.addEventListener('signedOut', signedOut);

  const [changing, reading] = [requestRenewing('PUT', '/password', {}), request('GET', '/mail')];
  isRenewed = true;
  changed.resolve(new Response(null, { status: 204 }));
  expect(await Promise.all([changing, reading])).toEqual([null, { path: '/mail' }]);
  expect(signedOut).not.toHaveBeenCalled();

  await expect(request('GET', '/other')).rejects.toMatchObject({ status: 401 });
  expect(signedOut).toHaveBeenCalledOnce();
});
