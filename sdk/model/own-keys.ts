/** Storage keys, cookies and databases that belong to Heal, and that isolation leaves alone. */
export const isOwnKey = (key: string): boolean => /^heal[-:]/.test(key);
