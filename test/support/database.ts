/** Works on the stored records directly. Gives the result of the request that `use` returns. */
export async function inDatabase(use) {
  const request = indexedDB.open('agent-ui-elements');
  const database = await new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const transaction = database.transaction(['threads', 'messages', 'branches'], 'readwrite');
  const result = use((name) => transaction.objectStore(name));
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
  return result?.result;
}
