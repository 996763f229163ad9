// Loaded into the action's process, to set the machine's clock as faketime would.
const offset = Number(new URL(import.meta.url).searchParams.get('offset'));
const realNow = Date.now;
Date.now = () => realNow() + offset;
