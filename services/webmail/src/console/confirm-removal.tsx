import { request } from '../server/http.ts';
import { ask } from '../ui/dialog.tsx';

export function confirmRemoval(collection: string, name: string, consequence: string, onDone: () => void): void {
  const onSubmit = () => request('DELETE', `${collection}/${encodeURIComponent(name)}`).then(onDone);
  ask({ title: `Remove ${name}?`, action: 'Remove', isDangerous: true, content: <p>{consequence}</p>, onSubmit });
}
