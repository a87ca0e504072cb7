import { RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { router } from './router.tsx';
import { resumeSession, useSession } from './session/session.ts';
import { SignIn } from './session/sign-in.tsx';
import './styles/index.css';
import { Failure, Loading } from './ui/states.tsx';

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
void resumeSession();

function App() {
  const { status, failure } = useSession();
  if (status === 'signedIn') return <RouterProvider router={router} />;
  if (status === 'signedOut') return <SignIn />;
  return <main className="splash">{failure ? <Failure message={failure} retry={resumeSession} /> : <Loading />}</main>;
}
