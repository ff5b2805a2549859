export interface SavedIndex {
  name: string;
  keyPath: string | string[];
  unique: boolean;
  multiEntry: boolean;
}

export interface SavedObjectStore {
  name: string;
  keyPath: string | string[] | null;
  autoIncrement: boolean;
  indexes: SavedIndex[];
  records: { key: unknown; value: unknown }[];
}

export interface SavedDatabase {
  name: string;
  version: number;
  stores: SavedObjectStore[];
}

export interface SavedCookie {
  name: string;
  value: string;
  path: string;
  domain?: string;
  /** Milliseconds since 1970. Unset for a session cookie, and where the browser does not tell. */
  expires?: number;
  secure?: boolean;
  sameSite?: string;
  partitioned?: boolean;
}

/** What the app keeps in the browser, as far as a script can see it. Never part of a flow file. */
export interface AppState {
  localStorage: Record<string, string>;
  sessionStorage: Record<string, string>;
  cookies: SavedCookie[];
  /** A script sees only the cookies of its own page's folder and those above it. This is the folder they were read in. */
  cookieFolder?: string;
  databases: SavedDatabase[];
}

export const EMPTY_APP_STATE: AppState = { localStorage: {}, sessionStorage: {}, cookies: [], databases: [] };
