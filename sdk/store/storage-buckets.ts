/** A bucket shares the origin's quota, and is out of sight of the app's other tabs. */
export interface StorageBuckets {
  open(name: string): Promise<{ caches: CacheStorage; getDirectory(): Promise<FileSystemDirectoryHandle> }>;
  keys(): Promise<string[]>;
  delete(name: string): Promise<void>;
}

/** Only Chromium has them. */
export const storageBuckets = (): StorageBuckets | undefined =>
  (navigator as { storageBuckets?: StorageBuckets }).storageBuckets;
