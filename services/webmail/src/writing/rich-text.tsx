import { type Editor, EditorContent, useEditor } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import {
  Bold,
  Italic,
  Link,
  List,
  ListOrdered,
  type LucideIcon,
  Quote,
  RemoveFormatting,
  Underline,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ask } from '../ui/dialog.tsx';
import { Field } from '../ui/form.tsx';
import { IconButton } from '../ui/icon-button.tsx';

const EXTENSIONS = [
  StarterKit.configure({ trailingNode: false, link: { openOnClick: false, defaultProtocol: 'https' } }),
];
const EDITOR_PROPS = { attributes: { role: 'textbox', 'aria-label': 'Message body', 'aria-multiline': 'true' } };

const TOOLS: [label: string, icon: LucideIcon, mark: string, apply: (editor: Editor) => unknown][] = [
  ['Bold', Bold, 'bold', (editor) => editor.chain().focus().toggleBold().run()],
  ['Italic', Italic, 'italic', (editor) => editor.chain().focus().toggleItalic().run()],
  ['Underline', Underline, 'underline', (editor) => editor.chain().focus().toggleUnderline().run()],
  ['Bulleted list', List, 'bulletList', (editor) => editor.chain().focus().toggleBulletList().run()],
  ['Numbered list', ListOrdered, 'orderedList', (editor) => editor.chain().focus().toggleOrderedList().run()],
  ['Quotation', Quote, 'blockquote', (editor) => editor.chain().focus().toggleBlockquote().run()],
  ['Link', Link, 'link', editLink],
];

interface Props {
  /** Read once. The editor keeps only the markup that it knows, so pasted or stored HTML cannot bring in more. */
  html: string;
  takesFocus: boolean;
  onChange: (html: string) => void;
  /** Shown under the text. */
  children: ReactNode;
}

export function RichText({ html, takesFocus, onChange, children }: Props) {
  const [content] = useState(html);
  const editor = useEditor({
    content,
    extensions: EXTENSIONS,
    editorProps: EDITOR_PROPS,
    autofocus: takesFocus && 'start',
    shouldRerenderOnTransaction: true,
    onUpdate: (update) => onChange(update.editor.getHTML()),
  });
  return (
    <>
      <div className="composer-body">
        <EditorContent editor={editor} className="editor" />
        {children}
      </div>
      <div className="formatting" role="group" aria-label="Formatting" onMouseDown={(event) => event.preventDefault()}>
        {TOOLS.map(([label, icon, mark, apply]) => (
          <IconButton
            key={label}
            label={label}
            icon={icon}
            aria-pressed={editor.isActive(mark)}
            onClick={() => apply(editor)}
          />
        ))}
        <IconButton
          label="Remove formatting"
          icon={RemoveFormatting}
          onClick={() => editor.chain().focus().unsetAllMarks().clearNodes().run()}
        />
      </div>
    </>
  );
}

function editLink(editor: Editor): void {
  if (editor.isActive('link')) return void editor.chain().focus().unsetLink().run();
  ask({
    title: 'Add a link',
    action: 'Add',
    content: <Field label="Web address" name="url" inputMode="url" required />,
    async onSubmit({ text }) {
      const href = text('url')
        .trim()
        .replace(/^(?!https?:|mailto:)/i, 'https://');
      const linked = { type: 'text', text: href, marks: [{ type: 'link', attrs: { href } }] };
      const chain = editor.chain().focus();
      (editor.state.selection.empty ? chain.insertContent(linked) : chain.setLink({ href })).run();
    },
  });
}
