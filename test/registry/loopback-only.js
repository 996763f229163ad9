// Preloaded where a policy gives no address, so that a fault in the product cannot send a test's request to AWS.
const { fetch } = globalThis;
globalThis.fetch = async (request, options) => {
  if (new URL(request.url).hostname !== '127.0.0.1') throw new Error('Tests stay on loopback.');
  return fetch(request, options);
};
