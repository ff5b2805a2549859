import { LIST } from './list.mjs';

export default {
  npm: ['next@15.5.31', 'react@19.3.1', 'react-dom@19.3.1'],
  dev: (port) => ['next/dist/bin/next', 'dev', '--hostname', '127.0.0.1', '--port', port],
  signsIn: true,
  files: () => ({
    // The usual guard, which sends every other path to the sign-in page.
    'middleware.js': `import { NextResponse } from 'next/server';
      export const config = { matcher: '/((?!_next|login).*)' };
      export const middleware = (request) =>
        request.cookies.has('session') ? undefined : NextResponse.redirect(new URL('/login', request.url));`,
    'app/layout.js':
      'export default function Layout({ children }) { return <html lang="en"><body>{children}</body></html>; }',
    'app/login/page.js': `import { cookies } from 'next/headers';
      import { redirect } from 'next/navigation';
      async function signIn() { 'use server'; (await cookies()).set('session', 'yes'); redirect('/'); }
      export default function Login() { return <form action={signIn}><button>Sign in</button></form>; }`,
    'app/page.js': `import { revalidatePath } from 'next/cache';
      import Link from 'next/link';
      ${LIST}
      async function save(form) { 'use server'; await add(form.get('title')); revalidatePath('/'); }
      export default async function Notes() {
        return <main><form action={save}><label>Title <input name="title" /></label><button>Add</button></form>
          <ul>{(await list()).map((note) => <li key={note}>{note}</li>)}</ul><Link href="/about">About</Link></main>;
      }`,
    'app/about/page.js': 'export default function About() { return <h1>About the notes</h1>; }',
  }),
};
