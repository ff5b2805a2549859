const PARTS = ['common', 'compiler', 'compiler-cli', 'core', 'forms', 'platform-browser', 'router'];
const options = {
  browser: 'src/main.ts',
  index: 'src/index.html',
  tsConfig: 'tsconfig.json',
  polyfills: ['zone.js'],
  optimization: false,
};
const architect = {
  build: { builder: '@angular/build:application', options },
  serve: { builder: '@angular/build:dev-server', options: { buildTarget: 'notes:build', proxyConfig: 'proxy.mjs' } },
};

export default {
  npm: [
    ...PARTS.map((part) => `@angular/${part}@20.3.36`),
    ...['@angular/build@20.3.43', '@angular/cli@20.3.43', 'rxjs@7.8.2', 'typescript@5.9.3', 'zone.js@0.15.1'],
  ],
  dev: (port) => ['@angular/cli/bin/ng.js', 'serve', '--host', '127.0.0.1', '--port', port],
  files: () => ({
    'angular.json': JSON.stringify({
      version: 1,
      cli: { analytics: false },
      projects: { notes: { projectType: 'application', root: '', architect } },
    }),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { target: 'ES2022', module: 'preserve', experimentalDecorators: true, skipLibCheck: true },
      files: ['src/main.ts'],
    }),
    'proxy.mjs': `export default { '/api': { target: process.env.NOTES_URL } };`,
    'src/index.html':
      '<!doctype html><html lang="en"><head><base href="/"></head><body><app-root></app-root></body></html>',
    'src/main.ts': `import { HttpClient, provideHttpClient } from '@angular/common/http';
      import { Component, inject, provideZoneChangeDetection } from '@angular/core';
      import { FormsModule } from '@angular/forms';
      import { bootstrapApplication } from '@angular/platform-browser';
      import { provideRouter, RouterLink, RouterOutlet } from '@angular/router';

      @Component({
        imports: [FormsModule, RouterLink],
        template: \`<form (ngSubmit)="save()"><label>Title <input name="title" [(ngModel)]="title"></label><button>Add</button></form>
          <ul>@for (note of notes; track $index) { <li>{{ note }}</li> }</ul><a routerLink="/about">About</a>\`,
      })
      export class Notes {
        http = inject(HttpClient);
        notes: string[] = [];
        title = '';
        constructor() { this.http.get<string[]>('/api/notes').subscribe((notes) => (this.notes = notes)); }
        save() { this.http.post<string[]>('/api/notes', { title: this.title }).subscribe((notes) => (this.notes = notes)); }
      }
      @Component({ template: '<h1>About the notes</h1>' })
      export class About {}
      @Component({ selector: 'app-root', imports: [RouterOutlet], template: '<router-outlet />' })
      export class App {}

      const routes = [{ path: '', component: Notes }, { path: 'about', component: About }];
      bootstrapApplication(App, { providers: [provideZoneChangeDetection(), provideHttpClient(), provideRouter(routes)] });`,
  }),
};
